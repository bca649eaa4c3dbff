#include "server/lines/line_mode.h"

#include "protocol/key.h"
#include "protocol/text.h"
#include "server/base/line_guard.h"
#include "server/base/memory.h"
#include "server/lines/describe.h"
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
    int automatic_key; /* To send for the player, such as a space at --More--; or 0. */
    char line[LINE_SIZE], last_command[LINE_SIZE], told_notice[LINE_SIZE];
    struct line_guard guard;
    struct entries told_page;
    struct plan plan;
    struct described described;
    struct message_log messages;
    struct known_map map;
};

struct line_mode *line_mode_new(void)
{
    struct line_mode *mode = allocate(sizeof *mode);

    mode->guard.most = LINE_SIZE - 1;
    return mode;
}

void line_mode_free(struct line_mode *mode)
{
    if (mode)
        sodium_memzero(mode, sizeof *mode);
    free(mode);
}

void line_mode_set_at_once(struct line_mode *mode, bool at_once)
{
    mode->at_once = at_once;
}

void line_mode_set_spectating(struct line_mode *mode, bool spectating)
{
    mode->spectating = spectating;
}

void line_mode_set_manner(struct line_mode *mode, bool echo, int width)
{
    mode->width = width;
    mode->echo = echo;
}

bool line_mode_is_secret(const struct line_mode *mode)
{
    return mode->secret;
}

bool line_mode_is_busy(const struct line_mode *mode)
{
    return mode->automatic_key || !plan_is_done(&mode->plan);
}

static void tell_entry(const struct entry *entry, struct transcript *out)
{
    char name[KEY_NAME_SIZE];

    if (entry_is_choice(entry))
        transcript_add(out, "%s) %s\n", entry_key_name(entry, name), entry->text);
    else if (entry->key != ENTRY_ART && entry->text[0])
        transcript_add(out, "%s%s\n", entry->text, entry->key == ENTRY_HIGHLIGHT ? " <" : "");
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
static void tell_page(struct line_mode *mode, const struct view *view, struct transcript *out)
{
    const struct entry *changed = NULL;
    int changes = compare(&mode->told_page, &view->entries, &changed);
    bool being_answered = line_mode_is_busy(mode) && mode->automatic_key != ' ';

    if (being_answered || (changes == 0 && mode->page_is_told))
        return;
    if (view->layout == LAYOUT_CHART)
        describe_chart(view, out);
    FOR_EACH_ENTRY (entry, &view->entries)
        if (view->layout != LAYOUT_MENU || changes != 1 || entry == changed)
            tell_entry(entry, out);
    mode->told_page = view->entries;
    mode->page_is_told = true;
}

/* Returns whether a game has been entered or left. That resets the plan and all that was told. */
static bool follow_page(struct line_mode *mode, const struct view *view, struct transcript *out)
{
    bool in_game = view->layout != LAYOUT_MENU;

    if (in_game == mode->in_game)
        return false;
    mode->in_game = in_game;
    mode->plan = (struct plan){0};
    mode->described = (struct described){0};
    mode->messages.count = 0;
    mode->map = (struct known_map){0};
    if (in_game && !mode->welcomed && !mode->spectating) {
        transcript_add(out, "Type a command, such as look, north, explore or help.\n");
        mode->welcomed = true;
    }
    return true;
}

/* Where no item suits, the only choice on offer is the list, which says so. */
static int find_automatic_key(const struct view *view)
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

static void tell_frame(struct line_mode *mode, const struct view *view, unsigned events, struct transcript *out)
{
    if (events & EVENT_MESSAGE && view->message[0] && view->wait != WAIT_ANSWER && mode->in_game) {
        auto_move_interrupt(&mode->plan.auto_move, view, out);
        message_log_add(&mode->messages, view->message);
        message_log_tell(&mode->messages, 1, out);
    }
    if (events & EVENT_FLUSH)
        mode->plan.keys[0] = '\0';
    mode->described.hurt |= (events & EVENT_HURT) != 0;
    known_map_follow(&mode->map, view, events);
    mode->automatic_key = find_automatic_key(view);
}

static const char *question_of(const struct view *view)
{
    if (view->wait != WAIT_COMMAND && view->message[0])
        return view->message;
    return view->prompt == PROMPT_DIRECTION ? "Which way?" : ">";
}

static void prompt(struct line_mode *mode, const struct view *view, struct transcript *out)
{
    mode->secret = view->prompt == PROMPT_SECRET;
    transcript_add(out, "%s %s", question_of(view), mode->echo && !mode->secret ? mode->line : "");
    mode->prompted = true;
}

void line_mode_tell(struct line_mode *mode, const struct view *view, unsigned events, const char *notice,
                    struct transcript *out)
{
    size_t start;
    bool moved;

    if (mode->prompted)
        transcript_add(out, "\n");
    start = out->length;
    moved = follow_page(mode, view, out);
    tell_frame(mode, view, events, out);
    if (known_map_can_learn(view) && !line_mode_is_busy(mode))
        describe_changes(&mode->described, &mode->map, &view->status, out);
    tell_page(mode, view, out);
    if (notice[0] && strcmp(notice, mode->told_notice) != 0)
        transcript_add(out, "%s\n", notice);
    text_copy(mode->told_notice, sizeof mode->told_notice, notice);
    if (out->length == start && mode->prompted && !moved) { /* The prompt stands: take back the newline. */
        transcript_clear(out);
        return;
    }
    mode->prompted = false;
    if (!line_mode_is_busy(mode) && view->wait != WAIT_NOTHING)
        prompt(mode, view, out);
}

int line_mode_next(struct line_mode *mode, const struct view *view, struct transcript *out)
{
    int key = mode->automatic_key ? mode->automatic_key : plan_next(&mode->plan, view, &mode->map, out);

    if (key == NO_KEY)
        return key;
    mode->automatic_key = 0;
    mode->page_is_told = false;
    if (!mode->in_game)
        mode->told_notice[0] = '\0';
    return key | KEY_CHOSEN;
}

/* Returns whether the line is complete. At an empty command line, an arrow types the name of its direction. */
static bool edit(struct line_mode *mode, const struct view *view, int typed, struct transcript *out)
{
    size_t before = strlen(mode->line), after;
    bool steers = typed >= KEY_WEST && before == 0 && (view->wait == WAIT_COMMAND || view->prompt == PROMPT_DIRECTION);

    typed = line_guard_take(&mode->guard, mode->line, typed == KEY_WEST && !steers ? '\b' : typed);
    if (steers)
        text_append(mode->line, sizeof mode->line, "%s%s",
                    typed > KEY_SOUTHEAST && view->wait == WAIT_COMMAND ? "run " : "", direction_of_arrow(typed)->name);
    else
        text_edit(mode->line, sizeof mode->line, typed);
    after = strlen(mode->line);
    if (mode->echo && !mode->secret) {
        transcript_add(out, "%s", mode->line + MIN(before, after));
        for (; after < before; after++)
            transcript_add(out, "\b \b");
    }
    return steers || typed == KEY_ENTER || (mode->at_once && view->prompt == PROMPT_CHOICE && mode->line[0]);
}

static void run_line(struct line_mode *mode, const struct view *view, struct transcript *out)
{
    struct verb_call call = {.status = &view->status,
                             .map = &mode->map,
                             .messages = &mode->messages,
                             .width = mode->width,
                             .plan = &mode->plan,
                             .out = out};
    char first[LINE_SIZE];

    words_next(mode->line, first);
    if (!first[0])
        return;
    if (!words_include("again g", first))
        text_copy(mode->last_command, sizeof mode->last_command, mode->line);
    if (mode->last_command[0])
        verbs_run(mode->last_command, call);
    else
        transcript_add(out, "There is nothing to repeat yet.\n");
}

void line_mode_take(struct line_mode *mode, const struct view *view, int typed, struct transcript *out)
{
    bool cancels = typed == ESCAPE || typed == CONTROL('C');
    bool complete = cancels ? true : edit(mode, view, typed, out);
    char objection[OBJECTION_SIZE];

    if (!complete)
        return;
    if (mode->echo || mode->secret || cancels)
        transcript_add(out, "\n");
    if (!cancels && line_guard_objects(&mode->guard, mode->line, objection))
        transcript_add(out, "%s\n", objection);
    else if (cancels && view->wait != WAIT_COMMAND)
        mode->plan = (struct plan){.keys = {mode->in_game ? ESCAPE : (char)typed}};
    else if (view->wait != WAIT_COMMAND)
        plan_answer(&mode->plan, mode->line);
    else if (!cancels)
        run_line(mode, view, out);
    sodium_memzero(mode->line, sizeof mode->line);
    mode->prompted = mode->secret = false;
}
