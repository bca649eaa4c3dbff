#include "server/lines/dialogue.h"

#include "protocol/key.h"
#include "protocol/text.h"
#include "server/core/log.h"
#include "server/lines/narrator.h"
#include "server/lines/verbs.h"
#include "server/present/picker.h"
#include <ctype.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

struct dialogue {
    bool plain, at_once, echo, secret;
    bool in_game, welcomed;
    bool prompted;                   /* The last line is a prompt, and unfinished. */
    bool must_go_on;                 /* The game waits for a space, which no reader needs. */
    uint32_t told_page, told_notice; /* Digests. */
    char line[LINE_SIZE];
    struct plan plan;
    struct narrator narrator;
    struct atlas atlas;
};

struct dialogue *dialogue_new(void)
{
    return allocate(sizeof(struct dialogue));
}

void dialogue_free(struct dialogue *dialogue)
{
    if (dialogue)
        sodium_memzero(dialogue, sizeof *dialogue);
    free(dialogue);
}

void dialogue_set_plain(struct dialogue *dialogue, bool plain, bool at_once)
{
    dialogue->plain = plain;
    dialogue->at_once = at_once;
}

void dialogue_set_echo(struct dialogue *dialogue, bool echo)
{
    dialogue->echo = echo;
}

bool dialogue_is_secret(const struct dialogue *dialogue)
{
    return dialogue->secret;
}

bool dialogue_is_busy(const struct dialogue *dialogue)
{
    return dialogue->must_go_on || !plan_is_done(&dialogue->plan);
}

/* Whether these bytes differ from those of the last call with the same `told`. */
static bool is_news(uint32_t *told, const char *bytes, size_t size)
{
    uint32_t before = *told;

    *told = 1;
    for (size_t i = 0; i < size; i++)
        *told = *told * 16777619 ^ (uint8_t)bytes[i];
    return *told != before;
}

static void tell_entries(const struct view *view, struct transcript *said)
{
    char name[KEY_NAME_SIZE];

    FOR_EACH_ENTRY (entry, &view->entries)
        if (entry_is_choice(entry))
            transcript_add(said, "%s) %s\n", entry->key == '\n' ? "Enter" : text_key_name(entry->key, name),
                           entry->text);
        else if (entry->key != ENTRY_ART && entry->text[0])
            transcript_add(said, "%s%s\n", entry->text, entry->key == ENTRY_HIGHLIGHT ? " <" : "");
}

/* A game that has just been opened is told from the start, and nothing that was planned outlives a game. */
static void follow_page(struct dialogue *dialogue, const struct view *view, struct transcript *said)
{
    bool in_game = view->layout != LAYOUT_MENU;

    if (in_game == dialogue->in_game)
        return;
    dialogue->in_game = in_game;
    dialogue->plan = (struct plan){0};
    dialogue->narrator = (struct narrator){0};
    dialogue->atlas = (struct atlas){0};
    if (in_game && !dialogue->welcomed)
        transcript_add(said, "Type a command, such as look, north, explore or help.\n");
    dialogue->welcomed |= in_game;
}

static void tell_frame(struct dialogue *dialogue, const struct view *view, unsigned events, struct transcript *said)
{
    if (events & EVENT_MESSAGE && view->message[0] && view->wait != WAIT_ANSWER) {
        transcript_add(said, "%s\n", view->message);
        dialogue->plan.interrupted = true;
    }
    if (events & EVENT_FLUSH)
        dialogue->plan.keys[0] = '\0';
    if (view->layout == LAYOUT_MAP && view->wait == WAIT_COMMAND)
        atlas_update(&dialogue->atlas, view);
    dialogue->must_go_on = dialogue->in_game && (view->wait == WAIT_MORE || view->wait == WAIT_PAGE);
}

static void tell_page(struct dialogue *dialogue, const struct view *view, struct transcript *said)
{
    bool being_answered = !plan_is_done(&dialogue->plan) && !dialogue->must_go_on;

    if (being_answered || !is_news(&dialogue->told_page, view->entries.packed, view->entries.used))
        return;
    if (view->layout == LAYOUT_CHART)
        narrator_tell_chart(view, said);
    tell_entries(view, said);
}

static void prompt(struct dialogue *dialogue, const struct view *view, struct transcript *said)
{
    dialogue->secret = view->prompt == PROMPT_SECRET;
    if (view->wait == WAIT_COMMAND)
        narrator_tell_news(&dialogue->narrator, &dialogue->atlas, &view->status, said);
    transcript_add(said, "%s %s", view->wait == WAIT_COMMAND || !view->message[0] ? ">" : view->message,
                   dialogue->echo && !dialogue->secret ? dialogue->line : "");
    dialogue->prompted = true;
}

void dialogue_tell(struct dialogue *dialogue, const struct view *view, unsigned events, const char *notice,
                   struct transcript *said)
{
    size_t start;

    if (dialogue->prompted)
        transcript_add(said, "\n");
    start = said->length;
    follow_page(dialogue, view, said);
    tell_frame(dialogue, view, events, said);
    tell_page(dialogue, view, said);
    if (is_news(&dialogue->told_notice, notice, strlen(notice)) && notice[0])
        transcript_add(said, "%s\n", notice);
    if (said->length == start && dialogue->prompted) {
        transcript_clear(said);
        return;
    }
    dialogue->prompted = false;
    if (!dialogue_is_busy(dialogue) && view->wait != WAIT_NOTHING)
        prompt(dialogue, view, said);
    for (char *letter = said->text; dialogue->plain && *letter; letter++)
        *letter = (char)toupper((unsigned char)*letter);
}

int dialogue_next(struct dialogue *dialogue, const struct view *view, struct transcript *said)
{
    int key = dialogue->must_go_on ? ' ' : plan_next(&dialogue->plan, view, &dialogue->atlas, said);

    if (key == NO_KEY)
        return key;
    dialogue->must_go_on = false;
    dialogue->told_page = 0;
    if (!dialogue->in_game)
        dialogue->told_notice = 0;
    return key | KEY_CHOSEN;
}

static void echo_edit(const struct dialogue *dialogue, size_t length_before, struct transcript *said)
{
    size_t length = strlen(dialogue->line);

    if (!dialogue->echo || dialogue->secret)
        return;
    if (length > length_before)
        transcript_add(said, "%s", dialogue->line + length_before);
    for (; length < length_before; length++)
        transcript_add(said, "\b \b");
}

int dialogue_take(struct dialogue *dialogue, const struct view *view, int typed, struct transcript *said)
{
    size_t length = strlen(dialogue->line);
    bool at_once = dialogue->at_once && view->prompt == PROMPT_CHOICE;

    if (typed == ESCAPE && view->wait != WAIT_COMMAND) {
        dialogue->plan = (struct plan){.keys = {ESCAPE}};
    } else {
        text_edit(dialogue->line, sizeof dialogue->line, typed);
        echo_edit(dialogue, length, said);
        if (typed != KEY_ENTER && !(at_once && dialogue->line[0]))
            return NO_KEY;
        dialogue->plan = (struct plan){.must_answer = true};
        text_copy(dialogue->plan.words, sizeof dialogue->plan.words, dialogue->line);
    }
    if (dialogue->echo || dialogue->secret)
        transcript_add(said, "\n");
    if (view->wait == WAIT_COMMAND)
        verbs_obey(dialogue->line, view, &dialogue->atlas, &dialogue->plan, said);
    sodium_memzero(dialogue->line, sizeof dialogue->line);
    dialogue->prompted = dialogue->secret = false;
    return NO_KEY;
}
