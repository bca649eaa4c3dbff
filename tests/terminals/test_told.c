/* Seeded games, played through line mode: at every prompt, whatever is new on the screen has been told. */
#include "protocol/key.h"
#include "protocol/view/commands.h"
#include "protocol/view/glyph.h"
#include "server/lines/line_mode.h"
#include "tests/game/harness.h"
#include "tests/support/unit.h"
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

enum { PROMPTS_A_GAME = 400 };

struct listener {
    struct harness harness;
    struct line_mode *mode;
    unsigned seed, dice;
    int prompts, steps; /* The second is since the last prompt. */
    bool is_fighting;
    char line[64];
    char heard[16 * TRANSCRIPT_SIZE]; /* Since the last prompt, with a newline first. */

    struct screen at_prompt, at_step;
    struct status status;
    bool familiar[SCREEN_ROWS][SCREEN_COLUMNS]; /* The hero has stood there, or a prompt has shown a thing there. */
    char things[SCREEN_ROWS][SCREEN_COLUMNS];   /* As last seen, under any monster that has come since; or 0. */
    int depth;
    int monsters_checked, things_checked;
};

static void hear(struct listener *listener, const struct transcript *out)
{
    text_append(listener->heard, sizeof listener->heard, "%s", out->text);
}

static void expect_told(const struct listener *listener, const char *text)
{
    char row[SCREEN_COLUMNS + 1];

    if (strcasestr(listener->heard, text))
        return;
    for (int y = 0; y < SCREEN_ROWS; y++) {
        screen_row_text(&listener->harness.host.view.screen, y, row);
        print_error("%s\n", row);
    }
    fail_msg("in dungeon %u, at prompt %d, \"%s\" was answered without \"%s\":%s", listener->seed, listener->prompts,
             listener->line, text, listener->heard);
}

static int distance(struct point from, struct point to)
{
    return MAX(abs(from.y - to.y), abs(from.x - to.x));
}

static void expect_located(const struct listener *listener, const char *name, struct point at)
{
    struct point hero = listener->harness.host.view.hero;
    int down = at.y - hero.y, right = at.x - hero.x;
    const char *way = direction_of_step((struct point){down, right})->name;
    char text[2 * SCREEN_COLUMNS];

    if (distance(hero, at) == 1)
        snprintf(text, sizeof text, "%s: next to you, %s", name, way);
    else if (down == 0 || right == 0 || abs(down) == abs(right))
        snprintf(text, sizeof text, "%s: %d %s", name, distance(hero, at), way);
    else
        snprintf(text, sizeof text, "%s: %d %s, %d %s", name, abs(down), down < 0 ? "north" : "south", abs(right),
                 right < 0 ? "west" : "east");
    expect_told(listener, text);
}

static int count_monsters(const struct screen *screen)
{
    int count = 0;

    FOR_EACH_MAP_POINT (at)
        count += (screen_get(screen, at).style & STYLE_ROLE) == ROLE_MONSTER;
    return count;
}

/* Of a crowd that was there before, the far ones need only be named. */
static void check_monster(struct listener *listener, const struct view *view, struct point at)
{
    char glyph = screen_get(&view->screen, at).glyph;

    if (glyph == screen_get(&listener->at_prompt, at).glyph)
        return;
    if (distance(at, view->hero) == 1 || count_monsters(&view->screen) <= 3 ||
        count_monsters(&listener->at_prompt) == 0)
        expect_located(listener, glyph_name(glyph), at);
    expect_told(listener, glyph_name(glyph));
    listener->monsters_checked++;
}

static void check_thing(struct listener *listener, struct point at)
{
    char glyph = listener->things[at.y][at.x];

    if (!glyph || listener->familiar[at.y][at.x])
        return;
    if (glyph == GLYPH_DOOR)
        expect_told(listener, "\nDoor ");
    expect_located(listener, glyph == GLYPH_DOOR ? "" : glyph_name(glyph), at);
    listener->familiar[at.y][at.x] = true;
    listener->things_checked++;
}

static void check_status(const struct listener *listener, const struct status *now)
{
    const struct status *old = &listener->status;
    char text[SCREEN_COLUMNS];

    snprintf(text, sizeof text, "Hit points: %d of %d.", now->hit_points, now->max_hit_points);
    if (now->hit_points < old->hit_points || now->max_hit_points != old->max_hit_points)
        expect_told(listener, text);
    if (now->depth != old->depth)
        expect_told(listener, "of the dungeon.");
    if (old->depth > 0 && now->strength != old->strength)
        expect_told(listener, "Strength: ");
    if (old->depth > 0 && now->armor != old->armor)
        expect_told(listener, "Armor: ");
    if (now->hunger > old->hunger)
        expect_told(listener, status_hunger_name(now));
}

static void check_prompt(struct listener *listener, const struct view *view)
{
    FOR_EACH_MAP_POINT (at) {
        if ((screen_get(&view->screen, at).style & STYLE_ROLE) == ROLE_MONSTER)
            check_monster(listener, view, at);
        if (!point_equal(at, view->hero))
            check_thing(listener, at);
    }
    check_status(listener, &view->status);
    listener->at_prompt = view->screen;
    listener->status = view->status;
}

/* A monster that is beside the hero now, and was not in that place a turn ago, must end the command. */
static void check_step(struct listener *listener, const struct view *view)
{
    for (int i = 0; i < DIRECTION_COUNT && listener->steps > 0 && !listener->is_fighting; i++) {
        struct point at = point_add(view->hero, directions[i].step);

        if ((screen_get(&view->screen, at).style & STYLE_ROLE) == ROLE_MONSTER &&
            !glyph_is_monster(screen_get(&listener->at_step, at).glyph))
            fail_msg("in dungeon %u, \"%s\" went on beside a monster", listener->seed, listener->line);
    }
    listener->at_step = view->screen;
    listener->steps++;
}

static void tell(struct listener *listener, unsigned events)
{
    struct transcript out;

    transcript_clear(&out);
    line_mode_tell(listener->mode, &listener->harness.host.view, events, "", &out);
    hear(listener, &out);
}

static void note_things(struct listener *listener, const struct view *view)
{
    FOR_EACH_MAP_POINT (at) {
        struct cell cell = screen_get(&view->screen, at);
        int role = cell.style & STYLE_ROLE;

        if (role != ROLE_MONSTER)
            listener->things[at.y][at.x] = role > ROLE_PASSAGE && role != ROLE_HERO ? cell.glyph : 0;
    }
    listener->familiar[view->hero.y][view->hero.x] = true;
}

static void on_frame(struct harness *harness)
{
    struct listener *listener = CONTAINER_OF(harness, struct listener, harness);
    const struct view *view = &harness->host.view;

    tell(listener, view->events);
    if (view->events & EVENT_MESSAGE)
        expect_told(listener, view->wait == WAIT_ANSWER ? "" : view->message);
    if (view->status.depth > 0 && view->status.depth != listener->depth) {
        listener->depth = view->status.depth;
        memset(listener->familiar, 0, sizeof listener->familiar);
        memset(listener->things, 0, sizeof listener->things);
        screen_clear(&listener->at_prompt);
    }
    if (view->layout == LAYOUT_MAP && (view->wait == WAIT_COMMAND || view->wait == WAIT_ANSWER))
        note_things(listener, view);
}

static int roll(struct listener *listener, int sides)
{
    return rand_r(&listener->dice) % sides;
}

static void choose_line(struct listener *listener, const struct view *view)
{
    static const char *const lines[] = {
        "x",     "x",       "x",      "x",       "x",      "x",       "x",         "x",      "fight",  "fight",
        "fight", "fight",   "attack", "rest",    "hunt",   "down",    "go end",    "run e",  "w 5",    "search 9",
        "eat a", "quaff f", "read f", "quaff g", "read g", "zap f e", "throw e n", "drop g", "look f", "wait 5"};
    const char *line = lines[roll(listener, COUNT_OF(lines))];

    if (view->wait != WAIT_COMMAND)
        line = "cancel";
    text_copy(listener->line, sizeof listener->line, line);
    if (view->wait == WAIT_COMMAND && view->wizard && roll(listener, 8) == 0) /* Makes a magic item. */
        snprintf(listener->line, sizeof listener->line, "keys C%c%c", "!?/"[roll(listener, 3)],
                 "0123456789abcd"[roll(listener, 14)]);
    listener->is_fighting = strcmp(listener->line, "fight") == 0;
}

static void type_line(struct listener *listener, const struct view *view)
{
    struct transcript out;

    choose_line(listener, view);
    transcript_clear(&out);
    for (const char *typed = listener->line; *typed; typed++)
        line_mode_take(listener->mode, view, *typed, &out);
    line_mode_take(listener->mode, view, KEY_ENTER, &out);
    hear(listener, &out);
}

/* The next key for the game, or NO_KEY. */
static int take_planned_key(struct listener *listener, const struct view *view)
{
    struct transcript out;
    int key;

    transcript_clear(&out);
    key = line_mode_next(listener->mode, view, &out);
    hear(listener, &out);
    if (key == NO_KEY)
        return key;
    if (view->wait == WAIT_COMMAND)
        check_step(listener, view);
    key &= ~KEY_CHOSEN;
    return key == KEY_ENTER ? '\n' : key;
}

/* A wizard also grows strong, drops down levels, and turns monster detection on and off. */
static int answer_prompt(struct listener *listener, const struct view *view)
{
    static const char magic[] = {CONTROL('I'), CONTROL('D'), CONTROL('D'), CONTROL('X'), CONTROL('T')};

    if (view->layout == LAYOUT_MAP)
        check_prompt(listener, view);
    listener->prompts++;
    listener->steps = 0;
    text_copy(listener->heard, sizeof listener->heard, "\n");
    if (view->wizard && view->wait == WAIT_COMMAND && roll(listener, 12) == 0)
        return magic[roll(listener, sizeof magic)];
    type_line(listener, view);
    return NO_KEY;
}

static bool generate_input(struct harness *harness, struct input *input)
{
    struct listener *listener = CONTAINER_OF(harness, struct listener, harness);
    const struct view *view = &harness->host.view;

    while (listener->prompts < PROMPTS_A_GAME) {
        int key = line_mode_is_busy(listener->mode) ? take_planned_key(listener, view) : answer_prompt(listener, view);

        if (key != NO_KEY) {
            input->key = (uint8_t)key;
            return true;
        }
        tell(listener, 0);
    }
    return false;
}

TEST(whatever_appears_is_told_by_the_next_prompt)
{
    struct listener *listener = malloc(sizeof *listener);
    int monsters = 0, things = 0;

    for (unsigned seed = 1; seed <= (full_size() ? 600 : 30); seed++) {
        *listener = (struct listener){.mode = line_mode_new(), .seed = seed, .dice = seed};
        harness_init(&listener->harness, numbered_origin(seed, seed % 2 == 0));
        listener->harness.auto_dismiss = false;
        listener->harness.on_frame = on_frame;
        listener->harness.generate_input = generate_input;
        harness_play_bytes(&listener->harness, "", 0);
        monsters += listener->monsters_checked;
        things += listener->things_checked;
        line_mode_free(listener->mode);
    }
    free(listener);
    assert_in_range(monsters, 500, INT_MAX);
    assert_in_range(things, 500, INT_MAX);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whatever_appears_is_told_by_the_next_prompt),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
