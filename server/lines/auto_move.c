#include "server/lines/auto_move.h"

#include "protocol/key.h"
#include "server/lines/nearest.h"
#include "server/lines/object_list.h"

static void tell_progress(struct auto_move *move, struct point hero, int depth, struct transcript *out)
{
    if (move->on_screen || move->walk.keys == 0 || depth != move->walk.status.depth)
        return;
    if (!point_equal(move->told, hero)) {
        transcript_add(out, "You go ");
        object_tell_offset(move->told, hero, out);
        transcript_add(out, ".\n");
    } else if (move->has_strayed) {
        transcript_add(out, "You walk a little, and come back.\n");
    }
    move->told = hero;
    move->has_strayed = false;
}

struct auto_move auto_move_travel(struct goal goal, char key)
{
    return (struct auto_move){.kind = AUTO_TRAVEL, .most_turns = MOST_TURNS, .goal = goal, .key = key};
}

void auto_move_interrupt(struct auto_move *move, const struct view *view, struct transcript *out)
{
    tell_progress(move, view->hero, view->status.depth, out);
    move->walk.had_message = true;
}

const char *auto_move_suggestion(const struct known_map *map)
{
    if (path_find(map, (struct goal){.kind = GOAL_UNEXPLORED}).found ||
        path_find(map, (struct goal){.kind = GOAL_COVERED}).found)
        return "To look further, type explore.";
    return "To search for secret doors, type hunt.";
}

/* Returns the key, or NO_KEY with a reason. */
static int step_unless_blocked(const struct auto_move *move, const struct known_map *map, const struct direction *way,
                               struct transcript *reason)
{
    struct walk_stop stop = walk_stop_before_step(&move->walk, map, way);

    if (stop.reason == STOP_IN_THE_WAY)
        transcript_add(reason, "The %s to the %s is in the way.", glyph_name(stop.glyph), way->name);
    else if (stop.reason == STOP_MONSTER_AHEAD)
        transcript_add(reason, "You stop short of the %s.", glyph_name(stop.glyph));
    return stop.reason == STOP_NONE ? way->key : NO_KEY;
}

static bool stops_a_run(const struct known_map *map, struct point step)
{
    struct place here = known_map_at(map, map->hero);

    for (int i = 0; i < STRAIGHT_DIRECTIONS; i++) {
        struct point side = directions[i].step;
        char ground = known_map_at(map, point_add(map->hero, side)).ground;

        if (side.y * step.y + side.x * step.x == 0 && (ground == GLYPH_DOOR || ground == GLYPH_PASSAGE))
            return true;
    }
    return here.feature != 0;
}

/* The first step is always tried: it may be meant as a blow, or as a guess in the dark. */
static int go_straight(const struct auto_move *move, const struct known_map *map, struct transcript *reason)
{
    const struct direction *way = move->way;

    if (move->walk.keys == 0)
        return way->key;
    if (!known_map_can_step(map, map->hero, way->step) || (move->kind == AUTO_RUN && stops_a_run(map, way->step)))
        return NO_KEY;
    return step_unless_blocked(move, map, way, reason);
}

static void tell_all_explored(const struct known_map *map, bool knows_stairs, struct transcript *reason)
{
    transcript_add(reason, "There is nowhere new to go. %s search for secret doors, type hunt.",
                   knows_stairs ? "To take the stairs, type down. To" : "To");
    if (known_map_has_any_new_item(map))
        transcript_add(reason, "\nSome things lie where the way is not clear: level lists them.");
}

/* If no stairs are known, goes to where a sleeping monster may be hiding them. */
static int look_under_monsters(const struct auto_move *move, const struct known_map *map, struct transcript *reason)
{
    struct path path = {0};
    struct point stairs;
    bool knows_stairs = nearest_feature(map, "stairs", &stairs);
    int key;

    if (!knows_stairs)
        path = path_find(map, (struct goal){.kind = GOAL_COVERED});
    if (!path.first_step && move->on_screen) {
        transcript_add(reason, "There is nowhere new to go.%s", knows_stairs ? "" : " Search for secret doors.");
        return NO_KEY;
    }
    if (!path.first_step) {
        tell_all_explored(map, knows_stairs, reason);
        return NO_KEY;
    }
    key = step_unless_blocked(move, map, path.first_step, reason);
    if (key == NO_KEY && path.length == 1)
        transcript_add(reason, " It may be standing on the stairs.");
    return key;
}

/* Exploring collects what has been seen before it goes on. */
static struct path find_route(const struct known_map *map, struct goal goal)
{
    struct path path = {0};

    if (goal.kind == GOAL_UNEXPLORED)
        path = path_find(map, (struct goal){.kind = GOAL_ITEM});
    if (!path.first_step)
        path = path_find(map, goal);
    if (!path.found && goal.kind == GOAL_POINT && !known_map_is_passable(map, goal.point))
        path = path_find(map, (struct goal){GOAL_BESIDE_POINT, goal.point});
    if (!path.found && goal.kind == GOAL_POINT)
        path = path_find(map, (struct goal){GOAL_TOWARD_POINT, goal.point});
    return path;
}

static int travel(struct auto_move *move, const struct known_map *map, struct transcript *reason)
{
    struct path path = find_route(map, move->goal);

    if (path.length == 1 && move->goal.kind == GOAL_DEAD_END)
        move->most_turns = move->walk.keys + 1;
    if (path.first_step)
        return step_unless_blocked(move, map, path.first_step, reason);
    if (path.found && move->key) {
        move->most_turns = move->walk.keys + 1;
        return move->key;
    }
    if (!path.found && known_map_is_blind(map)) {
        transcript_add(reason, "You cannot see where to go. Feel your way, or wait.");
        return NO_KEY;
    }
    if (move->goal.kind == GOAL_UNEXPLORED)
        return look_under_monsters(move, map, reason);
    if (!path.found || move->walk.keys == 0)
        transcript_add(reason, path.found ? "You are there already." : "You know of no way there.");
    return NO_KEY;
}

static int count_unexplored(const struct known_map *map)
{
    int count = 0;

    FOR_EACH_MAP_POINT (at)
        count += known_map_is_passable(map, at) && known_map_is_unexplored(map, at);
    return count;
}

static int hunt(const struct auto_move *move, const struct known_map *map, struct transcript *reason)
{
    struct path path = path_find(map, (struct goal){.kind = GOAL_SECRET});

    if (path.found)
        return path.first_step ? step_unless_blocked(move, map, path.first_step, reason) : 's';
    transcript_add(reason, "You know of no likely place to search.");
    return NO_KEY;
}

static int choose_key(struct auto_move *move, const struct status *status, const struct known_map *map,
                      struct transcript *reason)
{
    switch (move->kind) {
    case AUTO_STEPS:
    case AUTO_RUN:
        return go_straight(move, map, reason);
    case AUTO_TRAVEL:
        return travel(move, map, reason);
    case AUTO_HUNT:
        return hunt(move, map, reason);
    case AUTO_HEAL:
        return move->walk.keys == 0 || status->hit_points < status->max_hit_points ? '.' : NO_KEY;
    case AUTO_FIGHT:
        return move->way->key;
    default:
        return move->key;
    }
}

/* A walk to somewhere may be a flight, and a single turn is the player's own choice. */
static bool may_begin(const struct auto_move *move, const struct known_map *map, struct transcript *reason)
{
    bool lingers = move->kind == AUTO_HUNT || move->kind == AUTO_HEAL ||
                   (move->kind == AUTO_REPEAT && move->most_turns > 1) || move->goal.kind == GOAL_UNEXPLORED;
    struct walk_stop stop = walk_stop_for_monster(map);

    if (!lingers || stop.reason == STOP_NONE)
        return true;
    transcript_add(reason, "Not with the %s next to you. Fight it, or step away.", glyph_name(stop.glyph));
    return false;
}

/* The game is silent about a step into a wall, and about a passage that a search opens. */
static bool goes_on(const struct auto_move *move, const struct status *status, const struct known_map *map,
                    struct transcript *reason)
{
    struct walk_stop stop = walk_stop_after_key(&move->walk, map, status);
    bool searched = move->last_key == 's', finished = move->walk.keys == move->most_turns;

    if (searched && stop.reason != STOP_MESSAGE && count_unexplored(map) > move->unexplored) {
        transcript_add(reason, "You find a new way.");
        return false;
    }
    if (stop.reason == STOP_DID_NOT_MOVE)
        transcript_add(reason, "You cannot go %s.", move->walk.way->name);
    else if (stop.reason == STOP_DISPLACED)
        transcript_add(reason, "That is not where you meant to be.");
    else if (stop.reason == STOP_MONSTER_BESIDE && !finished)
        transcript_add(reason, "You stop: the %s is upon you.", glyph_name(stop.glyph));
    else if (stop.reason == STOP_MESSAGE || !finished)
        return stop.reason == STOP_NONE;
    else if (searched || move->kind == AUTO_HUNT)
        transcript_add(reason, "You find nothing.");
    else if (move->last_key == '.')
        transcript_add(reason, "Time passes.");
    return false;
}

static bool wants_key(struct auto_move *move, const struct status *status, const struct known_map *map,
                      struct transcript *reason)
{
    if (move->walk.keys == 0)
        return may_begin(move, map, reason);
    if (move->kind == AUTO_FIGHT)
        return fight_goes_on(&move->fight, &move->walk, map, status, reason);
    if (move->kind != AUTO_TRY_STAIRS)
        return goes_on(move, status, map, reason);
    if (status->depth == move->walk.status.depth)
        transcript_add(reason, "You know of no stairs on this level. %s", auto_move_suggestion(map));
    return false;
}

static void remember(struct auto_move *move, int key, const struct status *status, struct known_map *map)
{
    if (move->walk.keys == 0)
        move->told = map->hero;
    move->has_strayed |= !point_equal(move->told, map->hero);
    move->last_key = (char)key;
    walk_note_key(&move->walk, key, map, status);
    if (key == 's') {
        move->unexplored = count_unexplored(map);
        known_map_note_search(map);
    }
}

int auto_move_next(struct auto_move *move, const struct status *status, struct known_map *map, struct transcript *out)
{
    struct transcript reason; /* Why it stops, which is told after how far it went. */
    int key = NO_KEY;

    transcript_clear(&reason);
    if (move->last_key == '>' && status->depth == move->walk.status.depth)
        known_map_forget_stairs(map);
    if (wants_key(move, status, map, &reason))
        key = choose_key(move, status, map, &reason);
    if (!direction_of_key(key) && (key == NO_KEY || move->kind != AUTO_HUNT))
        tell_progress(move, map->hero, status->depth, out);
    if (reason.length > 0)
        transcript_add(out, move->on_screen ? "%s" : "%s\n", reason.text);
    if (key != NO_KEY)
        remember(move, key, status, map);
    return key;
}
