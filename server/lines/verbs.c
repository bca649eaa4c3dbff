#include "server/lines/verbs.h"

#include "protocol/text.h"
#include "server/lines/describe.h"
#include "server/lines/nearest.h"
#include "server/lines/object_list.h"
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

static void refuse(const struct verb_call *call, const char *text)
{
    transcript_add(call->out, "%s\n", text);
    *call->plan = (struct plan){0};
}

static void start_move(const struct verb_call *call, struct auto_move auto_move)
{
    *call->plan = (struct plan){.auto_move = auto_move};
}

static void start_counted_move(const struct verb_call *call, struct auto_move auto_move)
{
    const char *words = call->plan->words;
    long count = strtol(words, NULL, 10);

    auto_move.most_turns = words[0] ? (int)CLAMP(count, 0, MOST_TURNS + 1) : 1;
    if (auto_move.most_turns < 1 || auto_move.most_turns > MOST_TURNS) {
        transcript_add(call->out, "A count is a number from 1 to %d.\n", MOST_TURNS);
        auto_move.kind = AUTO_NONE;
    }
    start_move(call, auto_move);
}

/* On arrival the key is pressed, unless it is 0. */
static void start_travel(const struct verb_call *call, struct goal goal, char key)
{
    start_move(call, (struct auto_move){.kind = AUTO_TRAVEL, .most_turns = MOST_TURNS, .goal = goal, .key = key});
}

static void press(const struct verb_call *call)
{
    call->plan->keys[0] = call->key;
    call->plan->ends_with_text = call->key == 'c';
}

/* There is no item to choose, so even a lone letter is a direction. */
static void press_and_point(const struct verb_call *call)
{
    press(call);
    call->plan->is_answer = call->plan->words[0] != '\0';
}

static void list_discoveries(const struct verb_call *call)
{
    press(call);
    if (!call->plan->words[0])
        text_copy(call->plan->words, sizeof call->plan->words, "*");
}

/* Either verb takes off whichever is named: the game has a key for each, and would not ask. */
static void take_off(const struct verb_call *call)
{
    const char *words = call->plan->words;
    bool left = words_describe("left", words), right = words_describe("right", words);

    if (words_describe("armor", words) || words_describe("mail", words))
        *call->plan = (struct plan){.keys = "T"};
    else if (words_describe("ring", words) || left || right)
        *call->plan = (struct plan){.keys = "R", .words = {left ? 'l' : right ? 'r' : '\0'}};
    else
        press(call);
}

static void send_keys(const struct verb_call *call)
{
    text_copy(call->plan->keys, sizeof call->plan->keys, call->plan->words);
    call->plan->words[0] = '\0';
}

static void stay(const struct verb_call *call)
{
    start_counted_move(call, (struct auto_move){.kind = AUTO_REPEAT, .key = call->key});
}

static void rest(const struct verb_call *call)
{
    if (call->plan->words[0] || call->status->hit_points >= call->status->max_hit_points)
        stay(call);
    else
        start_move(call, (struct auto_move){.kind = AUTO_HEAL, .most_turns = MOST_TURNS});
}

static void explore(const struct verb_call *call)
{
    start_travel(call, (struct goal){.kind = GOAL_UNEXPLORED}, 0);
}

static void hunt(const struct verb_call *call)
{
    start_move(call, (struct auto_move){.kind = AUTO_HUNT, .most_turns = HUNTING_TURNS});
}

/* Returns false, and tells the player, if nothing has that name. */
static bool find_named(const struct verb_call *call, struct point *found)
{
    const char *words = call->plan->words, *door = strcasestr(words, "door");
    long number = door ? strtol(door + strlen("door"), NULL, 10) : 0;

    if (number > 0 && number <= call->map->door_count) {
        *found = call->map->doors[number - 1];
    } else if (!nearest_feature(call->map, words, found) && !nearest_monster(call->map, words, found)) {
        refuse(call, "You know of no such thing on this level.");
        return false;
    }
    return true;
}

static void go(const struct verb_call *call)
{
    char *words = call->plan->words, first[LINE_SIZE];
    struct goal goal = {.kind = GOAL_POINT};
    const struct direction *way;
    bool counted;

    text_copy(words, LINE_SIZE, words_skip_fillers(words));
    counted = *words_next(words, first) != '\0';
    way = words_direction(first);
    if (!words[0]) {
        refuse(call, "Go where? Try: go stairs, go door 1, go north.");
    } else if (way && counted) {
        words_take(words, first);
        start_counted_move(call, (struct auto_move){.kind = AUTO_STEPS, .way = way});
    } else if (way) {
        start_move(call, (struct auto_move){.kind = AUTO_RUN, .most_turns = MOST_TURNS, .way = way});
    } else if (words_include("end dead", first)) {
        start_travel(call, (struct goal){.kind = GOAL_DEAD_END}, 0);
    } else if (find_named(call, &goal.point)) {
        start_travel(call, goal, 0);
    }
}

static void get(const struct verb_call *call)
{
    struct point found;

    if (call->plan->words[0] && nearest_feature(call->map, call->plan->words, &found))
        go(call);
    else
        press(call);
}

static void take_stairs(const struct verb_call *call)
{
    struct goal goal = {.kind = GOAL_POINT};

    if (nearest_feature(call->map, "stairs", &goal.point))
        start_travel(call, goal, call->key);
    else
        press(call);
}

/* The verb fight has a key, for many blows. If the monster is out of reach, takes one step towards it. */
static void attack(const struct verb_call *call)
{
    const char *words = call->plan->words;
    struct path path = {.length = 1, .first_step = words_direction(words)};
    struct goal target = {.kind = GOAL_POINT};

    if (!path.first_step) {
        if (!nearest_monster(call->map, words, &target.point)) {
            refuse(call, words[0] ? "You see no such monster." : "You see no monster.");
            return;
        }
        path = path_find(call->map, target);
    }
    if (!path.first_step)
        refuse(call, "You know of no way to it.");
    else if (call->key && path.length == 1)
        *call->plan = (struct plan){.keys = {call->key, path.first_step->key}};
    else
        start_move(call, (struct auto_move){.kind = AUTO_STEPS, .most_turns = 1, .way = path.first_step});
}

static void look(const struct verb_call *call)
{
    const char *words = words_skip_fillers(call->plan->words);
    struct object_list objects = {.from = call->map->hero};
    struct point found;

    if (!words[0] || words_include("around room here", words)) {
        describe_surroundings(call->map, call->out);
    } else if (find_named(call, &found)) {
        struct place place = known_map_at(call->map, found);

        object_list_add(&objects, found, glyph_is_monster(place.shown) ? place.shown : place.feature);
        object_list_tell(&objects, call->map, call->out);
    }
}

static void tell_level(const struct verb_call *call)
{
    describe_level(call->map, call->out);
}

static void tell_status(const struct verb_call *call)
{
    describe_status(call->status, call->out);
}

static void print_map(const struct verb_call *call)
{
    describe_map(call->map, call->width, call->out);
}

static void tell_help(const struct verb_call *call)
{
    transcript_add(call->out, "%s", help);
}

/* When `run` is called, the plan's words are what followed the verb. */
static const struct verb {
    const char *names;
    void (*run)(const struct verb_call *call);
    char key;
} verbs[] = {
    {"look l where", look, 0},
    {"level", tell_level, 0},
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

void verbs_run(const char *line, struct verb_call call)
{
    struct plan *plan = call.plan;
    const struct direction *way;
    const struct verb *verb;
    char first[LINE_SIZE];

    *plan = (struct plan){0};
    text_copy(plan->words, sizeof plan->words, words_next(line, first));
    for (size_t length = strlen(plan->words); length > 0 && plan->words[length - 1] == ' '; length--)
        plan->words[length - 1] = '\0';
    way = words_direction(first);
    verb = way ? NULL : take_verb(first, plan->words);
    if (way) {
        start_counted_move(&call, (struct auto_move){.kind = AUTO_STEPS, .way = way});
    } else if (verb) {
        call.key = verb->key;
        verb->run(&call);
    } else {
        refuse(&call, "That is not a command here. Type help for the list.");
    }
}
