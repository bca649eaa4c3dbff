#include "server/lines/verbs.h"

#include "protocol/text.h"
#include "server/lines/narrator.h"
#include "server/lines/nearest.h"
#include "server/lines/sights.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_TURNS = 500, HUNTING_TURNS = 150 };

static const char help[] = "north, south, east, west, ne, nw, se, sw: a step. east 5: five. run east: many.\n"
                           "explore: walk on until something turns up. hunt: search for secret doors.\n"
                           "go stairs, go door 2, go gold: walk there. down, up: take the stairs.\n"
                           "look: this room. level: the rest. where stairs: one thing.\n"
                           "status, inventory, discoveries, map: what you have and know.\n"
                           "attack, attack bat: one blow, or a step nearer. fight: many blows.\n"
                           "throw dagger east, zap f bat: aim by direction or at a monster.\n"
                           "quaff, read, eat, wield, wear, put on, drop, call: add a letter or a name.\n"
                           "take off: armor. remove: a ring. get: what is here.\n"
                           "search 10, wait 10: that many turns. rest: until you are healed.\n"
                           "again: your last line. keys: what follows, as Rogue's own keys.\n"
                           "options, save, quit. An empty line cancels a question.\n";

static void refuse(const struct order *order, const char *text)
{
    transcript_add(order->said, "%s\n", text);
    *order->plan = (struct plan){0};
}

static void set_out(const struct order *order, struct journey journey)
{
    *order->plan = (struct plan){.journey = journey};
}

static void set_out_counted(const struct order *order, struct journey journey)
{
    const char *words = order->plan->words;
    long count = strtol(words, NULL, 10);

    journey.most_turns = words[0] ? (int)CLAMP(count, 0, MOST_TURNS + 1) : 1;
    if (journey.most_turns < 1 || journey.most_turns > MOST_TURNS) {
        transcript_add(order->said, "A count is a number from 1 to %d.\n", MOST_TURNS);
        journey.kind = JOURNEY_NONE;
    }
    set_out(order, journey);
}

/* On arrival the key is pressed, unless it is 0. */
static void set_out_for(const struct order *order, struct goal goal, char key)
{
    set_out(order, (struct journey){.kind = JOURNEY_ROUTE, .most_turns = MOST_TURNS, .goal = goal, .key = key});
}

static void press(const struct order *order)
{
    order->plan->keys[0] = order->key;
    order->plan->ends_with_text = order->key == 'c';
}

/* There is no item to choose, so even a lone letter is a direction. */
static void press_and_point(const struct order *order)
{
    press(order);
    order->plan->is_answer = order->plan->words[0] != '\0';
}

static void list_discoveries(const struct order *order)
{
    press(order);
    if (!order->plan->words[0])
        text_copy(order->plan->words, sizeof order->plan->words, "*");
}

/* Either verb takes off whichever is named: the game has a key for each, and would not ask. */
static void take_off(const struct order *order)
{
    const char *words = order->plan->words;
    bool left = words_describe("left", words), right = words_describe("right", words);

    if (words_describe("armor", words) || words_describe("mail", words))
        *order->plan = (struct plan){.keys = "T"};
    else if (words_describe("ring", words) || left || right)
        *order->plan = (struct plan){.keys = "R", .words = {left ? 'l' : right ? 'r' : '\0'}};
    else
        press(order);
}

static void send_keys(const struct order *order)
{
    text_copy(order->plan->keys, sizeof order->plan->keys, order->plan->words);
    order->plan->words[0] = '\0';
}

static void stay(const struct order *order)
{
    set_out_counted(order, (struct journey){.kind = JOURNEY_STAY, .key = order->key});
}

static void rest(const struct order *order)
{
    if (order->plan->words[0] || order->status->hit_points >= order->status->max_hit_points)
        stay(order);
    else
        set_out(order, (struct journey){.kind = JOURNEY_HEAL, .most_turns = MOST_TURNS});
}

static void explore(const struct order *order)
{
    set_out_for(order, (struct goal){.kind = GOAL_UNEXPLORED}, 0);
}

static void hunt(const struct order *order)
{
    set_out(order, (struct journey){.kind = JOURNEY_HUNT, .most_turns = HUNTING_TURNS});
}

/* Says so, if there is no such thing. */
static bool find_named(const struct order *order, struct point *found)
{
    const char *words = order->plan->words, *door = strcasestr(words, "door");
    long number = door ? strtol(door + strlen("door"), NULL, 10) : 0;

    if (number > 0 && number <= order->known_map->door_count) {
        *found = order->known_map->doors[number - 1];
    } else if (!nearest_feature(order->known_map, words, found) && !nearest_monster(order->known_map, words, found)) {
        refuse(order, "You know of no such thing on this level.");
        return false;
    }
    return true;
}

static void go(const struct order *order)
{
    char *words = order->plan->words, first[LINE_SIZE];
    struct goal goal = {.kind = GOAL_POINT};
    const struct direction *way;
    bool counted;

    text_copy(words, LINE_SIZE, words_skip_fillers(words));
    counted = *words_next(words, first) != '\0';
    if (!words[0]) {
        refuse(order, "Go where? Try: go stairs, go door 1, go north.");
    } else if ((way = words_direction(first)) && counted) {
        words_take(words, first);
        set_out_counted(order, (struct journey){.kind = JOURNEY_STEPS, .way = way});
    } else if (way) {
        set_out(order, (struct journey){.kind = JOURNEY_RUN, .most_turns = MOST_TURNS, .way = way});
    } else if (words_include("end dead", first)) {
        set_out_for(order, (struct goal){.kind = GOAL_DEAD_END}, 0);
    } else if (find_named(order, &goal.point)) {
        set_out_for(order, goal, 0);
    }
}

static void get(const struct order *order)
{
    struct point found;

    if (order->plan->words[0] && nearest_feature(order->known_map, order->plan->words, &found))
        go(order);
    else
        press(order);
}

static void take_stairs(const struct order *order)
{
    struct goal goal = {.kind = GOAL_POINT};

    if (nearest_feature(order->known_map, "stairs", &goal.point))
        set_out_for(order, goal, order->key);
    else
        press(order);
}

/* With a key, that starts a fight of many blows. A monster out of reach gets one step nearer. */
static void attack(const struct order *order)
{
    const char *words = order->plan->words;
    struct path path = {.length = 1, .first_step = words_direction(words)};
    struct goal target = {.kind = GOAL_POINT};

    if (!path.first_step) {
        if (!nearest_monster(order->known_map, words, &target.point)) {
            refuse(order, words[0] ? "You see no such monster." : "You see no monster.");
            return;
        }
        path = path_find(order->known_map, target);
    }
    if (!path.first_step)
        refuse(order, "You know of no way to it.");
    else if (order->key && path.length == 1)
        *order->plan = (struct plan){.keys = {order->key, path.first_step->key}};
    else
        set_out(order, (struct journey){.kind = JOURNEY_STEPS, .most_turns = 1, .way = path.first_step});
}

static void look(const struct order *order)
{
    const char *words = words_skip_fillers(order->plan->words);
    struct sights sights = {.from = order->known_map->hero};
    struct point found;

    if (!words[0] || words_include("around room here", words)) {
        narrator_look(order->known_map, order->said);
    } else if (find_named(order, &found)) {
        struct place place = known_map_at(order->known_map, found);

        sights_add(&sights, found, glyph_is_monster(place.shown) ? place.shown : place.feature);
        sights_tell(&sights, order->known_map, order->said);
    }
}

static void survey(const struct order *order)
{
    narrator_survey(order->known_map, order->said);
}

static void tell_status(const struct order *order)
{
    narrator_tell_status(order->status, order->said);
}

static void print_map(const struct order *order)
{
    narrator_print_map(order->known_map, order->width, order->said);
}

static void tell_help(const struct order *order)
{
    transcript_add(order->said, "%s", help);
}

/* When `obey` is called, the plan's words are what followed the verb. */
static const struct verb {
    const char *names;
    void (*obey)(const struct order *order);
    char key;
} verbs[] = {
    {"look l where", look, 0},
    {"level", survey, 0},
    {"status stats", tell_status, 0},
    {"map", print_map, 0},
    {"help ?", tell_help, 0},
    {"go run walk", go, 0},
    {"explore x", explore, 0},
    {"hunt", hunt, 0},
    {"attack hit kill k", attack, 0},
    {"fight", attack, 'f'},
    {"keys key", send_keys, 0},
    {"search", stay, 's'},
    {"wait .", stay, '.'},
    {"rest", rest, '.'},
    {"down godown descend >", take_stairs, '>'},
    {"up goup climb <", take_stairs, '<'},
    {"get take pickup", get, ','},
    {"step", press_and_point, 'm'},
    {"trap", press_and_point, '^'},
    {"discoveries", list_discoveries, 'D'},
    {"inventory inv i pack", press, 'i'},
    {"quaff drink", press, 'q'},
    {"read", press, 'r'},
    {"eat", press, 'e'},
    {"wield", press, 'w'},
    {"wear", press, 'W'},
    {"takeoff", take_off, 'T'},
    {"put puton", press, 'P'},
    {"remove", take_off, 'R'},
    {"throw fire shoot", press, 't'},
    {"zap", press, 'z'},
    {"drop", press, 'd'},
    {"call name", press, 'c'},
    {"options", press, 'o'},
    {"save", press, 'S'},
    {"quit", press, 'Q'},
};

static const struct verb *find_verb(const char *word)
{
    for (const struct verb *verb = verbs; verb < verbs + COUNT_OF(verbs); verb++)
        if (words_include(verb->names, word))
            return verb;
    return NULL;
}

/* "take off", "put on" and "go down" are one verb each. */
static const struct verb *take_verb(const char *first, char *words)
{
    char second[LINE_SIZE], joined[2 * LINE_SIZE];

    words_next(words, second);
    snprintf(joined, sizeof joined, "%s%s", first, second);
    if (strlen(second) < 2 || !find_verb(joined))
        return find_verb(first);
    words_take(words, second);
    return find_verb(joined);
}

void verbs_obey(const char *line, struct order order)
{
    struct plan *plan = order.plan;
    const struct direction *way;
    const struct verb *verb;
    char first[LINE_SIZE];

    *plan = (struct plan){0};
    text_copy(plan->words, sizeof plan->words, words_next(line, first));
    for (size_t length = strlen(plan->words); length > 0 && plan->words[length - 1] == ' '; length--)
        plan->words[length - 1] = '\0';
    if ((way = words_direction(first))) {
        set_out_counted(&order, (struct journey){.kind = JOURNEY_STEPS, .way = way});
    } else if ((verb = take_verb(first, plan->words))) {
        order.key = verb->key;
        verb->obey(&order);
    } else {
        refuse(&order, "That is not a command here. Type help for the list.");
    }
}
