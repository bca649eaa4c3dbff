#include "server/lines/dialogue.h"

#include "protocol/key.h"
#include "protocol/text.h"
#include "server/core/memory.h"
#include "server/lines/narrator.h"
#include "server/lines/verbs.h"
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

struct dialogue {
    bool at_once, spectating, echo, secret;
    int width;
    bool in_game, welcomed;
    bool prompted; /* The last line is a prompt, and unfinished. */
    bool page_is_told;
    int formality; /* A key that the game waits for and no reader needs to press, or 0. */
    char line[LINE_SIZE], last_command[LINE_SIZE], told_notice[LINE_SIZE];
    struct entries told_page;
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

void dialogue_set_at_once(struct dialogue *dialogue, bool at_once)
{
    dialogue->at_once = at_once;
}

void dialogue_set_spectating(struct dialogue *dialogue, bool spectating)
{
    dialogue->spectating = spectating;
}

void dialogue_set_manner(struct dialogue *dialogue, bool echo, int width)
{
    dialogue->width = width;
    dialogue->echo = echo;
}

bool dialogue_is_secret(const struct dialogue *dialogue)
{
    return dialogue->secret;
}

bool dialogue_is_busy(const struct dialogue *dialogue)
{
    return dialogue->formality || !plan_is_done(&dialogue->plan);
}

static void tell_entry(const struct entry *entry, struct transcript *said)
{
    char name[KEY_NAME_SIZE];

    if (entry_is_choice(entry))
        transcript_add(said, "%s) %s\n", entry_key_name(entry, name), entry->text);
    else if (entry->key != ENTRY_ART && entry->text[0])
        transcript_add(said, "%s%s\n", entry->text, entry->key == ENTRY_HIGHLIGHT ? " <" : "");
}

/* Returns how many entries differ, and gives the last of them. A list that has shrunk counts as several. */
static int compare(const struct entries *old, const struct entries *now, const struct entry **changed)
{
    const struct entry *before = entries_next(old, NULL);
    int count = 0;

    FOR_EACH_ENTRY (entry, now) {
        if (!before || before->key != entry->key || strcmp(before->text, entry->text) != 0) {
            *changed = entry;
            count++;
        }
        before = before ? entries_next(old, before) : NULL;
    }
    return count + (before ? 2 : 0);
}

/* Of a menu in which one line has changed, such as an option, only that line is told again. */
static void tell_page(struct dialogue *dialogue, const struct view *view, struct transcript *said)
{
    const struct entry *changed = NULL;
    int changes = compare(&dialogue->told_page, &view->entries, &changed);
    bool being_answered = dialogue_is_busy(dialogue) && dialogue->formality != ' ';

    if (being_answered || (changes == 0 && dialogue->page_is_told))
        return;
    if (view->layout == LAYOUT_CHART)
        narrator_tell_chart(view, said);
    FOR_EACH_ENTRY (entry, &view->entries)
        if (view->layout != LAYOUT_MENU || changes != 1 || entry == changed)
            tell_entry(entry, said);
    dialogue->told_page = view->entries;
    dialogue->page_is_told = true;
}

/* Returns whether a game has been entered or left. It is told from the start, and no plan outlives it. */
static bool follow_page(struct dialogue *dialogue, const struct view *view, struct transcript *said)
{
    bool in_game = view->layout != LAYOUT_MENU;

    if (in_game == dialogue->in_game)
        return false;
    dialogue->in_game = in_game;
    dialogue->plan = (struct plan){0};
    dialogue->narrator = (struct narrator){0};
    dialogue->atlas = (struct atlas){0};
    if (in_game && !dialogue->welcomed && !dialogue->spectating) {
        transcript_add(said, "Type a command, such as look, north, explore or help.\n");
        dialogue->welcomed = true;
    }
    return true;
}

/* Where no item suits, the only choice on offer is the list, which says so. */
static int find_formality(const struct view *view)
{
    const struct entry *first = entries_next(&view->entries, NULL);

    if (view->layout == LAYOUT_MENU)
        return 0;
    if (view->wait == WAIT_MORE || view->wait == WAIT_PAGE)
        return ' ';
    if (view->prompt == PROMPT_CHOICE && first && first->key == '*' && !entries_next(&view->entries, first))
        return '*';
    return 0;
}

/* Speech pauses at a full stop, but not always at the end of a line. */
static void tell_sentence(const char *text, struct transcript *said)
{
    int length = (int)strlen(text);

    while (length > 1 && text[length - 1] == ' ')
        length--;
    transcript_add(said, "%.*s%s\n", length, text, strchr(".!?", text[length - 1]) ? "" : ".");
}

static void tell_frame(struct dialogue *dialogue, const struct view *view, unsigned events, struct transcript *said)
{
    if (events & EVENT_MESSAGE && view->message[0] && view->wait != WAIT_ANSWER && dialogue->in_game) {
        journey_interrupt(&dialogue->plan.journey, view, said);
        tell_sentence(view->message, said);
    }
    if (events & EVENT_FLUSH)
        dialogue->plan.keys[0] = '\0';
    dialogue->narrator.hurt |= (events & EVENT_HURT) != 0;
    if (view->layout == LAYOUT_MAP && view->wait == WAIT_COMMAND)
        atlas_update(&dialogue->atlas, view);
    dialogue->formality = find_formality(view);
}

static const char *word_question(const struct view *view)
{
    if (view->wait != WAIT_COMMAND && view->message[0])
        return view->message;
    return view->prompt == PROMPT_DIRECTION ? "Which way?" : ">";
}

static void prompt(struct dialogue *dialogue, const struct view *view, struct transcript *said)
{
    dialogue->secret = view->prompt == PROMPT_SECRET;
    transcript_add(said, "%s %s", word_question(view), dialogue->echo && !dialogue->secret ? dialogue->line : "");
    dialogue->prompted = true;
}

void dialogue_tell(struct dialogue *dialogue, const struct view *view, unsigned events, const char *notice,
                   struct transcript *said)
{
    size_t start;
    bool moved;

    if (dialogue->prompted)
        transcript_add(said, "\n");
    start = said->length;
    moved = follow_page(dialogue, view, said);
    tell_frame(dialogue, view, events, said);
    tell_page(dialogue, view, said);
    if (notice[0] && strcmp(notice, dialogue->told_notice) != 0)
        transcript_add(said, "%s\n", notice);
    text_copy(dialogue->told_notice, sizeof dialogue->told_notice, notice);
    if (view->wait == WAIT_COMMAND && !dialogue_is_busy(dialogue))
        narrator_tell_news(&dialogue->narrator, &dialogue->atlas, &view->status, said);
    if (said->length == start && dialogue->prompted && !moved) { /* The prompt stands: take back the newline. */
        transcript_clear(said);
        return;
    }
    dialogue->prompted = false;
    if (!dialogue_is_busy(dialogue) && view->wait != WAIT_NOTHING)
        prompt(dialogue, view, said);
}

int dialogue_next(struct dialogue *dialogue, const struct view *view, struct transcript *said)
{
    int key = dialogue->formality ? dialogue->formality : plan_next(&dialogue->plan, view, &dialogue->atlas, said);

    if (key == NO_KEY)
        return key;
    dialogue->formality = 0;
    dialogue->page_is_told = false;
    if (!dialogue->in_game)
        dialogue->told_notice[0] = '\0';
    return key | KEY_CHOSEN;
}

/* Returns whether the line is complete. At an empty command line, an arrow types the name of its direction. */
static bool edit(struct dialogue *dialogue, const struct view *view, int typed, struct transcript *said)
{
    size_t before = strlen(dialogue->line), after;
    bool steers = typed >= KEY_WEST && before == 0 && (view->wait == WAIT_COMMAND || view->prompt == PROMPT_DIRECTION);

    if (steers)
        text_append(dialogue->line, sizeof dialogue->line, "%s%s",
                    typed > KEY_SOUTHEAST && view->wait == WAIT_COMMAND ? "run " : "", direction_of_arrow(typed)->name);
    else
        text_edit(dialogue->line, sizeof dialogue->line, typed == KEY_WEST ? '\b' : typed);
    after = strlen(dialogue->line);
    if (dialogue->echo && !dialogue->secret) {
        transcript_add(said, "%s", dialogue->line + MIN(before, after));
        for (; after < before; after++)
            transcript_add(said, "\b \b");
    }
    return steers || typed == KEY_ENTER || (dialogue->at_once && view->prompt == PROMPT_CHOICE && dialogue->line[0]);
}

static void obey(struct dialogue *dialogue, const struct view *view, struct transcript *said)
{
    struct order order = {.status = &view->status,
                          .atlas = &dialogue->atlas,
                          .width = dialogue->width,
                          .plan = &dialogue->plan,
                          .said = said};
    char first[LINE_SIZE];

    words_next(dialogue->line, first);
    if (!first[0])
        return;
    if (!words_include("again g", first))
        text_copy(dialogue->last_command, sizeof dialogue->last_command, dialogue->line);
    if (dialogue->last_command[0])
        verbs_obey(dialogue->last_command, order);
    else
        transcript_add(said, "There is nothing to repeat yet.\n");
}

void dialogue_take(struct dialogue *dialogue, const struct view *view, int typed, struct transcript *said)
{
    bool cancels = typed == ESCAPE || typed == CONTROL('C');

    if (!cancels && !edit(dialogue, view, typed, said))
        return;
    if (dialogue->echo || dialogue->secret || cancels)
        transcript_add(said, "\n");
    if (cancels && view->wait != WAIT_COMMAND)
        dialogue->plan = (struct plan){.keys = {dialogue->in_game ? ESCAPE : (char)typed}};
    else if (view->wait != WAIT_COMMAND)
        plan_answer(&dialogue->plan, dialogue->line);
    else if (!cancels)
        obey(dialogue, view, said);
    sodium_memzero(dialogue->line, sizeof dialogue->line);
    dialogue->prompted = dialogue->secret = false;
}
