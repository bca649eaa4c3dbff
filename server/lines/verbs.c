#include "server/lines/verbs.h"

#include "protocol/text.h"
#include "server/lines/describe.h"
#include "server/lines/help.h"
#include "server/lines/nearest.h"
#include "server/lines/object_list.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HUNTING_TURNS = 150 };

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

static void press(const struct verb_call *call)
{
    call->plan->keys[0] = call->key;
    call->plan->ends_with_text = call->key == 'c' || call->key == COMMAND_TALK;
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
    bool healed = call->status->hit_points >= call->status->max_hit_points;

    if (call->plan->words[0])
        stay(call);
    else
        start_move(call, (struct auto_move){.kind = AUTO_HEAL, .most_turns = healed ? 1 : MOST_TURNS});
}

static void explore(const struct verb_call *call)
{
    start_move(call, auto_move_travel((struct goal){.kind = GOAL_UNEXPLORED}, 0));
}

static void hunt(const struct verb_call *call)
{
    start_move(call, (struct auto_move){.kind = AUTO_HUNT, .most_turns = HUNTING_TURNS});
}

static bool find_on_map(const struct known_map *map, const char *words, struct point *found)
{
    const char *door = strcasestr(words, "door");
    long number = door ? strtol(door + strlen("door"), NULL, 10) : 0;

    if (number > 0 && number <= map->door_count) {
        *found = map->doors[number - 1];
        return true;
    }
    return nearest_feature(map, words, found) || nearest_monster(map, words, found);
}

/* Returns false, and tells the player, if nothing has that name. */
static bool find_named(const struct verb_call *call, struct point *found)
{
    bool stairs = words_describe(call->plan->words, "stairs");

    if (find_on_map(call->map, call->plan->words, found))
        return true;
    refuse(call, "You know of no such thing on this level.");
    if (stairs)
        transcript_add(call->out, "%s\n", auto_move_suggestion(call->map));
    return false;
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
        start_move(call, auto_move_travel((struct goal){.kind = GOAL_DEAD_END}, 0));
    } else if (find_named(call, &goal.point)) {
        start_move(call, auto_move_travel(goal, 0));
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
        start_move(call, auto_move_travel(goal, call->key));
    else
        start_move(call, (struct auto_move){.kind = AUTO_TRY_STAIRS, .key = call->key});
}

static void start_fight(const struct verb_call *call, const struct direction *way)
{
    const struct seen_monster *monster = seen_monsters_at(&call->map->monsters, point_add(call->map->hero, way->step));

    if (monster)
        start_move(call, (struct auto_move){.kind = AUTO_FIGHT, .way = way, .fight.glyph = monster->glyph});
    else
        refuse(call, "You see nothing there to fight.");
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
        start_fight(call, path.first_step);
    else
        start_move(call, (struct auto_move){.kind = AUTO_STEPS, .most_turns = 1, .way = path.first_step});
}

static void tell_object(const struct verb_call *call, struct point at)
{
    struct place place = known_map_at(call->map, at);

    object_tell((struct object){at, glyph_is_monster(place.shown) ? place.shown : place.feature}, call->map->hero,
                call->map, call->out);
    transcript_add(call->out, ".\n");
}

static bool means_here(const char *words)
{
    words = words_skip_fillers(words);
    return !words[0] || words_include("around room here", words);
}

static void where(const struct verb_call *call)
{
    struct point found;

    if (means_here(call->plan->words))
        describe_surroundings(call->map, call->out);
    else if (find_named(call, &found))
        tell_object(call, found);
}

static bool may_be_carried(struct place place)
{
    return !glyph_is_monster(place.shown) && place.feature != place.ground && place.feature != GLYPH_GOLD;
}

/* A lone letter is an item of the pack. */
static void look(const struct verb_call *call)
{
    struct plan *plan = call->plan;
    bool is_letter = strlen(plan->words) == 1;
    struct point found;

    if (!is_letter && (means_here(plan->words) || words_include("stairs", words_skip_fillers(plan->words)))) {
        where(call);
        return;
    }
    plan->found_on_map = !is_letter && find_on_map(call->map, plan->words, &found);
    if (plan->found_on_map)
        tell_object(call, found);
    plan->looks_in_pack = !plan->found_on_map || may_be_carried(known_map_at(call->map, found));
    if (plan->looks_in_pack)
        press(call);
}

static void tell_exits(const struct verb_call *call)
{
    if (describe_exits(call->map, call->out))
        return;
    transcript_add(call->out, "You know of no way out of this room. %s\n", auto_move_suggestion(call->map));
}

static void tell_monsters(const struct verb_call *call)
{
    describe_monsters(call->map, true, call->out);
    if (call->map->monsters.count == 0)
        refuse(call, "You see no monster.");
}

static void tell_messages(const struct verb_call *call)
{
    long count = strtol(call->plan->words, NULL, 10);

    message_log_tell(call->messages, count > 0 ? (unsigned)MIN(count, MESSAGE_LOG_LENGTH) : MESSAGE_LOG_LENGTH,
                     call->out);
}

static void tell_hit_points(const struct verb_call *call)
{
    describe_hit_points(call->status, call->out);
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

static void tell_help(const struct verb_call *call);

/* When `run` is called, the plan's words are what followed the verb. */
static const struct verb {
    const char *names;
    void (*run)(const struct verb_call *call);
    char key;
} verbs[] = {
    {"look l examine", look, 'I'},
    {"where", where, 0},
    {"exits doors", tell_exits, 0},
    {"monsters", tell_monsters, 0},
    {"messages message last history", tell_messages, 0},
    {"hp health", tell_hit_points, 0},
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
    {"say", press, COMMAND_TALK},
    {"who watchers mute", press, COMMAND_WATCHERS},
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

static void tell_help(const struct verb_call *call)
{
    char name[LINE_SIZE];
    const struct verb *verb;

    words_take(call->plan->words, name);
    if (!name[0]) {
        help_tell_all(call->out);
        return;
    }
    verb = take_verb(name, call->plan->words);
    if (verb)
        words_next(verb->names, name);
    if (!help_tell_one(words_direction(name) ? "north" : name, call->out))
        refuse(call, "There is no such command. Type help for the list.");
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
