#include "server/lines/line_mode.h"

#include "protocol/key.h"
#include "protocol/text.h"
#include "server/base/memory.h"
#include "server/lines/narrator.h"
#include "server/lines/verbs.h"
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

struct line_mode {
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
    struct known_map known_map;
};

struct line_mode *line_mode_new(void)
{
    return allocate(sizeof(struct line_mode));
}

void line_mode_free(struct line_mode *line_mode)
{
    if (line_mode)
        sodium_memzero(line_mode, sizeof *line_mode);
    free(line_mode);
}

void line_mode_set_at_once(struct line_mode *line_mode, bool at_once)
{
    line_mode->at_once = at_once;
}

void line_mode_set_spectating(struct line_mode *line_mode, bool spectating)
{
    line_mode->spectating = spectating;
}

void line_mode_set_manner(struct line_mode *line_mode, bool echo, int width)
{
    line_mode->width = width;
    line_mode->echo = echo;
}

bool line_mode_is_secret(const struct line_mode *line_mode)
{
    return line_mode->secret;
}

bool line_mode_is_busy(const struct line_mode *line_mode)
{
    return line_mode->formality || !plan_is_done(&line_mode->plan);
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
static void tell_page(struct line_mode *line_mode, const struct view *view, struct transcript *said)
{
    const struct entry *changed = NULL;
    int changes = compare(&line_mode->told_page, &view->entries, &changed);
    bool being_answered = line_mode_is_busy(line_mode) && line_mode->formality != ' ';

    if (being_answered || (changes == 0 && line_mode->page_is_told))
        return;
    if (view->layout == LAYOUT_CHART)
        narrator_tell_chart(view, said);
    FOR_EACH_ENTRY (entry, &view->entries)
        if (view->layout != LAYOUT_MENU || changes != 1 || entry == changed)
            tell_entry(entry, said);
    line_mode->told_page = view->entries;
    line_mode->page_is_told = true;
}

/* Returns whether a game has been entered or left. It is told from the start, and no plan outlives it. */
static bool follow_page(struct line_mode *line_mode, const struct view *view, struct transcript *said)
{
    bool in_game = view->layout != LAYOUT_MENU;

    if (in_game == line_mode->in_game)
        return false;
    line_mode->in_game = in_game;
    line_mode->plan = (struct plan){0};
    line_mode->narrator = (struct narrator){0};
    line_mode->known_map = (struct known_map){0};
    if (in_game && !line_mode->welcomed && !line_mode->spectating) {
        transcript_add(said, "Type a command, such as look, north, explore or help.\n");
        line_mode->welcomed = true;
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

static void tell_frame(struct line_mode *line_mode, const struct view *view, unsigned events, struct transcript *said)
{
    if (events & EVENT_MESSAGE && view->message[0] && view->wait != WAIT_ANSWER && line_mode->in_game) {
        journey_interrupt(&line_mode->plan.journey, view, said);
        tell_sentence(view->message, said);
    }
    if (events & EVENT_FLUSH)
        line_mode->plan.keys[0] = '\0';
    line_mode->narrator.hurt |= (events & EVENT_HURT) != 0;
    if (view->layout == LAYOUT_MAP && view->wait == WAIT_COMMAND)
        known_map_update(&line_mode->known_map, view);
    line_mode->formality = find_formality(view);
}

static const char *word_question(const struct view *view)
{
    if (view->wait != WAIT_COMMAND && view->message[0])
        return view->message;
    return view->prompt == PROMPT_DIRECTION ? "Which way?" : ">";
}

static void prompt(struct line_mode *line_mode, const struct view *view, struct transcript *said)
{
    line_mode->secret = view->prompt == PROMPT_SECRET;
    transcript_add(said, "%s %s", word_question(view), line_mode->echo && !line_mode->secret ? line_mode->line : "");
    line_mode->prompted = true;
}

void line_mode_tell(struct line_mode *line_mode, const struct view *view, unsigned events, const char *notice,
                    struct transcript *said)
{
    size_t start;
    bool moved;

    if (line_mode->prompted)
        transcript_add(said, "\n");
    start = said->length;
    moved = follow_page(line_mode, view, said);
    tell_frame(line_mode, view, events, said);
    tell_page(line_mode, view, said);
    if (notice[0] && strcmp(notice, line_mode->told_notice) != 0)
        transcript_add(said, "%s\n", notice);
    text_copy(line_mode->told_notice, sizeof line_mode->told_notice, notice);
    if (view->wait == WAIT_COMMAND && !line_mode_is_busy(line_mode))
        narrator_tell_news(&line_mode->narrator, &line_mode->known_map, &view->status, said);
    if (said->length == start && line_mode->prompted && !moved) { /* The prompt stands: take back the newline. */
        transcript_clear(said);
        return;
    }
    line_mode->prompted = false;
    if (!line_mode_is_busy(line_mode) && view->wait != WAIT_NOTHING)
        prompt(line_mode, view, said);
}

int line_mode_next(struct line_mode *line_mode, const struct view *view, struct transcript *said)
{
    int key =
        line_mode->formality ? line_mode->formality : plan_next(&line_mode->plan, view, &line_mode->known_map, said);

    if (key == NO_KEY)
        return key;
    line_mode->formality = 0;
    line_mode->page_is_told = false;
    if (!line_mode->in_game)
        line_mode->told_notice[0] = '\0';
    return key | KEY_CHOSEN;
}

/* Returns whether the line is complete. At an empty command line, an arrow types the name of its direction. */
static bool edit(struct line_mode *line_mode, const struct view *view, int typed, struct transcript *said)
{
    size_t before = strlen(line_mode->line), after;
    bool steers = typed >= KEY_WEST && before == 0 && (view->wait == WAIT_COMMAND || view->prompt == PROMPT_DIRECTION);

    if (steers)
        text_append(line_mode->line, sizeof line_mode->line, "%s%s",
                    typed > KEY_SOUTHEAST && view->wait == WAIT_COMMAND ? "run " : "", direction_of_arrow(typed)->name);
    else
        text_edit(line_mode->line, sizeof line_mode->line, typed == KEY_WEST ? '\b' : typed);
    after = strlen(line_mode->line);
    if (line_mode->echo && !line_mode->secret) {
        transcript_add(said, "%s", line_mode->line + MIN(before, after));
        for (; after < before; after++)
            transcript_add(said, "\b \b");
    }
    return steers || typed == KEY_ENTER || (line_mode->at_once && view->prompt == PROMPT_CHOICE && line_mode->line[0]);
}

static void obey(struct line_mode *line_mode, const struct view *view, struct transcript *said)
{
    struct order order = {.status = &view->status,
                          .known_map = &line_mode->known_map,
                          .width = line_mode->width,
                          .plan = &line_mode->plan,
                          .said = said};
    char first[LINE_SIZE];

    words_next(line_mode->line, first);
    if (!first[0])
        return;
    if (!words_include("again g", first))
        text_copy(line_mode->last_command, sizeof line_mode->last_command, line_mode->line);
    if (line_mode->last_command[0])
        verbs_obey(line_mode->last_command, order);
    else
        transcript_add(said, "There is nothing to repeat yet.\n");
}

void line_mode_take(struct line_mode *line_mode, const struct view *view, int typed, struct transcript *said)
{
    bool cancels = typed == ESCAPE || typed == CONTROL('C');

    if (!cancels && !edit(line_mode, view, typed, said))
        return;
    if (line_mode->echo || line_mode->secret || cancels)
        transcript_add(said, "\n");
    if (cancels && view->wait != WAIT_COMMAND)
        line_mode->plan = (struct plan){.keys = {line_mode->in_game ? ESCAPE : (char)typed}};
    else if (view->wait != WAIT_COMMAND)
        plan_answer(&line_mode->plan, line_mode->line);
    else if (!cancels)
        obey(line_mode, view, said);
    sodium_memzero(line_mode->line, sizeof line_mode->line);
    line_mode->prompted = line_mode->secret = false;
}
