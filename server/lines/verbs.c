#include "server/lines/verbs.h"

#include "protocol/text.h"
#include "server/lines/narrator.h"
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_STEPS = 500, MOST_REPEATS = 255 };

struct order {
    const struct view *view;
    const struct atlas *atlas;
    struct plan *plan; /* Its words are what followed the verb. */
    struct transcript *said;
    char key;
};

static const char help[] =
    "Moving: north, south, east, west, ne, nw, se, sw, with a count if you like: east 5.\n"
    "go stairs, go door 2, go gold (or any thing), go end (of a passage), explore, run east, down, up.\n"
    "Knowing: look, status, map, inventory, discoveries.\n"
    "Fighting: attack, attack bat, fight north, throw d east, zap f west.\n"
    "Things, by letter or by a word of their name: quaff, read, eat, wield, wear, drop, put (on a ring), call.\n"
    "Also: takeoff (armor), remove (a ring), get, search 10, rest 10, again, options, save, quit.\n"
    "keys sends what follows it as Rogue's own keys. cancel, or an empty line, answers no question.\n";

static int count_in(const char *words, int most)
{
    return (int)CLAMP(strtol(words, NULL, 10), 1, most);
}

static void press(const struct order *order)
{
    order->plan->keys[0] = order->key;
}

static void repeat(const struct order *order)
{
    snprintf(order->plan->keys, sizeof order->plan->keys, "%d%c", count_in(order->plan->words, MOST_REPEATS),
             order->key);
    order->plan->words[0] = '\0';
}

static void send_keys(const struct order *order)
{
    text_copy(order->plan->keys, sizeof order->plan->keys, order->plan->words);
    order->plan->words[0] = '\0';
}

static void report(const struct order *order)
{
    if (order->key == 'l')
        narrator_look(order->atlas, order->said);
    else if (order->key == 's')
        narrator_tell_status(&order->view->status, order->said);
    else if (order->key == 'm')
        narrator_print_map(order->atlas, order->said);
    else
        transcript_add(order->said, "%s", help);
}

static void explore(const struct order *order)
{
    *order->plan = (struct plan){.steps_left = MOST_STEPS, .goal = {.kind = GOAL_UNEXPLORED}};
}

/* Of all that is known on this level and has such a name, the nearest. False if there is none. */
static bool find_named(const struct atlas *atlas, const char *name, bool monsters_only, struct point *nearest)
{
    int least = SCREEN_COLUMNS;

    FOR_EACH_MAP_POINT (at) {
        struct place place = atlas_at(atlas, at);
        bool monster = glyph_is_monster(place.shown);
        const char *called = monster ? glyph_name(place.shown) : monsters_only ? NULL : glyph_name(place.feature);
        int away = MAX(abs(at.y - atlas->hero.y), abs(at.x - atlas->hero.x));

        if (!called || !strcasestr(called, name))
            called = monsters_only ? NULL : glyph_name(place.feature);
        if (called && strcasestr(called, name) && away < least && (away > 0 || place.feature == GLYPH_STAIRS)) {
            least = away;
            *nearest = at;
        }
    }
    return least < SCREEN_COLUMNS;
}

static void go(const struct order *order)
{
    struct plan plan = {.steps_left = MOST_STEPS, .goal = {.kind = GOAL_POINT}};
    const char *place = order->plan->words + (strncasecmp(order->plan->words, "to ", 3) == 0 ? 3 : 0);
    long door = strncasecmp(place, "door", 4) == 0 ? strtol(place + 4, NULL, 10) : 0;

    if (door > 0 && door <= order->atlas->door_count) {
        plan.goal.point = order->atlas->doors[door - 1];
    } else if (strcasecmp(place, "end") == 0) {
        plan.goal.kind = GOAL_DEAD_END;
    } else if (!(plan.way = plan_direction(place)) &&
               (!place[0] || !find_named(order->atlas, place, false, &plan.goal.point))) {
        transcript_add(order->said, place[0] ? "You know of no such thing on this level.\n"
                                             : "Go where? Try: go stairs, go door 1, go north.\n");
        plan.steps_left = 0;
    }
    *order->plan = plan;
}

/* One blow, or one step nearer. */
static void attack(const struct order *order)
{
    struct goal target = {.kind = GOAL_POINT};
    const struct direction *way = plan_direction(order->plan->words);

    if (!way && !find_named(order->atlas, order->plan->words, true, &target.point))
        transcript_add(order->said, "You see no such monster.\n");
    else if (!way && !(way = atlas_route(order->atlas, &target, &target.point)))
        transcript_add(order->said, "You know of no way to it.\n");
    *order->plan = (struct plan){.keys = {way ? way->key : '\0'}};
}

static const struct verb {
    const char *names;
    void (*obey)(const struct order *);
    char key;
} verbs[] = {
    {"look l", report, 'l'},
    {"status stats", report, 's'},
    {"map", report, 'm'},
    {"help ?", report, '?'},
    {"go run walk goto", go, 0},
    {"explore x", explore, 0},
    {"attack hit kill k", attack, 0},
    {"keys key", send_keys, 0},
    {"search", repeat, 's'},
    {"rest wait .", repeat, '.'},
    {"down descend >", press, '>'},
    {"up climb <", press, '<'},
    {"inventory inv i pack", press, 'i'},
    {"quaff drink", press, 'q'},
    {"read", press, 'r'},
    {"eat", press, 'e'},
    {"wield", press, 'w'},
    {"wear", press, 'W'},
    {"takeoff", press, 'T'},
    {"put puton", press, 'P'},
    {"remove", press, 'R'},
    {"throw fire shoot", press, 't'},
    {"zap", press, 'z'},
    {"fight", press, 'f'},
    {"drop", press, 'd'},
    {"get take pickup", press, ','},
    {"again", press, 'a'},
    {"call name", press, 'c'},
    {"discoveries", press, 'D'},
    {"options", press, 'o'},
    {"save", press, 'S'},
    {"quit", press, 'Q'},
};

static const struct verb *find_verb(const char *word)
{
    for (const struct verb *verb = verbs; verb < verbs + COUNT_OF(verbs); verb++) {
        char names[LINE_SIZE], name[LINE_SIZE];

        text_copy(names, sizeof names, verb->names);
        for (plan_take_word(names, name); name[0]; plan_take_word(names, name))
            if (strcasecmp(name, word) == 0)
                return verb;
    }
    return NULL;
}

/* "take off", "put on" and "pick up" are one verb each. */
static void join_particle(char verb[static LINE_SIZE], char *words)
{
    char rest[LINE_SIZE], particle[LINE_SIZE], joined[2 * LINE_SIZE];

    text_copy(rest, sizeof rest, words);
    plan_take_word(rest, particle);
    snprintf(joined, sizeof joined, "%s%s", verb, particle);
    if (strlen(particle) > 1 && find_verb(joined)) {
        text_copy(verb, LINE_SIZE, joined);
        text_copy(words, LINE_SIZE, rest);
    }
}

void verbs_obey(const char *line, const struct view *view, const struct atlas *atlas, struct plan *plan,
                struct transcript *said)
{
    const struct verb *verb;
    char word[LINE_SIZE];

    *plan = (struct plan){0};
    text_copy(plan->words, sizeof plan->words, line);
    plan_take_word(plan->words, word);
    join_particle(word, plan->words);
    if (plan_direction(word)) {
        *plan = (struct plan){.way = plan_direction(word), .steps_left = count_in(plan->words, SCREEN_COLUMNS)};
    } else if ((verb = find_verb(word))) {
        verb->obey(&(struct order){view, atlas, plan, said, verb->key});
    } else if (word[0]) {
        transcript_add(said, "That is not a command here. Type help for the list.\n");
        plan->words[0] = '\0';
    }
}
