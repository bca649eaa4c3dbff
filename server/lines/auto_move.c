#include "server/lines/auto_move.h"

#include "protocol/key.h"
#include "server/lines/nearest.h"
#include "server/lines/object_list.h"

static void tell_progress(struct auto_move *move, struct point hero, int depth, struct transcript *out)
{
    if (move->turns == 0 || depth != move->status.depth || point_equal(move->told, hero))
        return;
    transcript_add(out, "You go ");
    object_tell_offset(move->told, hero, out);
    transcript_add(out, ".\n");
    move->told = hero;
}

void auto_move_interrupt(struct auto_move *move, const struct view *view, struct transcript *out)
{
    tell_progress(move, view->hero, view->status.depth, out);
    move->interrupted = true;
}

static bool is_disturbed(const struct auto_move *move, const struct status *status, const struct known_map *map)
{
    return move->interrupted || map->news != move->news || status->hit_points < move->status.hit_points ||
           !point_equal(map->hero, move->expected);
}

/* Returns the key, or NO_KEY with a reason. */
static int step_unless_blocked(const struct known_map *map, const struct direction *way, struct transcript *reason)
{
    struct place ahead = known_map_at(map, point_add(map->hero, way->step));

    if (!glyph_is_monster(ahead.shown) && ahead.ground != GLYPH_TRAP)
        return way->key;
    transcript_add(reason, "The %s to the %s is in the way.\n",
                   glyph_name(glyph_is_monster(ahead.shown) ? ahead.shown : ahead.ground), way->name);
    return NO_KEY;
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

    if (move->turns == 0)
        return way->key;
    if (!known_map_can_step(map, map->hero, way->step) || (move->kind == AUTO_RUN && stops_a_run(map, way->step)))
        return NO_KEY;
    return step_unless_blocked(map, way, reason);
}

/* If no stairs are known, goes to where a sleeping monster may be hiding them. */
static int look_under_monsters(const struct known_map *map, struct transcript *reason)
{
    struct path path = {0};
    struct point stairs;
    int key;

    if (!nearest_feature(map, "stairs", &stairs))
        path = path_find(map, (struct goal){.kind = GOAL_COVERED});
    if (!path.first_step) {
        transcript_add(reason, "There is nowhere new to go. To search for secret doors, type hunt.\n");
        return NO_KEY;
    }
    key = step_unless_blocked(map, path.first_step, reason);
    if (key == NO_KEY && path.length == 1)
        transcript_add(reason, "It may be standing on the stairs.\n");
    return key;
}

static int travel(struct auto_move *move, const struct known_map *map, struct transcript *reason)
{
    struct path path = path_find(map, move->goal);

    if (!path.found && move->goal.kind == GOAL_POINT)
        path = path_find(map, (struct goal){GOAL_TOWARD_POINT, move->goal.point});
    if (path.length == 1 && move->goal.kind == GOAL_DEAD_END)
        move->most_turns = move->turns + 1;
    if (path.first_step)
        return step_unless_blocked(map, path.first_step, reason);
    if (path.found && move->key) {
        move->most_turns = move->turns + 1;
        return move->key;
    }
    if (!path.found && known_map_is_blind(map)) {
        transcript_add(reason, "You cannot see where to go. Feel your way, or wait.\n");
        return NO_KEY;
    }
    if (move->goal.kind == GOAL_UNEXPLORED)
        return look_under_monsters(map, reason);
    if (!path.found || move->turns == 0)
        transcript_add(reason, path.found ? "You are there already.\n" : "You know of no way there.\n");
    return NO_KEY;
}

static int count_unexplored(const struct known_map *map)
{
    int count = 0;

    FOR_EACH_MAP_POINT (at)
        count += known_map_is_passable(map, at) && known_map_is_unexplored(map, at);
    return count;
}

static int hunt(const struct known_map *map, struct transcript *reason)
{
    struct path path = path_find(map, (struct goal){.kind = GOAL_SECRET});

    if (path.found)
        return path.first_step ? step_unless_blocked(map, path.first_step, reason) : 's';
    transcript_add(reason, "You know of no likely place to search.\n");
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
        return hunt(map, reason);
    case AUTO_HEAL:
        return move->turns == 0 || status->hit_points < status->max_hit_points ? '.' : NO_KEY;
    default:
        return move->key;
    }
}

/* The game is silent about a step into a wall, and about a passage that a search opens. */
static bool is_over(const struct auto_move *move, const struct status *status, const struct known_map *map,
                    struct transcript *reason)
{
    const struct direction *way = direction_of_key(move->last_key);
    bool searched = move->last_key == 's';

    if (searched && !move->interrupted && count_unexplored(map) > move->unexplored) {
        transcript_add(reason, "You find a new way.\n");
        return true;
    }
    if (way && !move->interrupted && point_equal(map->hero, move->last))
        transcript_add(reason, "You cannot go %s.\n", way->name);
    if (is_disturbed(move, status, map))
        return true;
    if (move->turns != move->most_turns)
        return false;
    if (searched || move->kind == AUTO_HUNT)
        transcript_add(reason, "You find nothing.\n");
    else if (move->last_key == '.')
        transcript_add(reason, "Time passes.\n");
    return true;
}

static void remember(struct auto_move *move, int key, const struct status *status, struct known_map *map)
{
    const struct direction *way = direction_of_key(key);

    if (move->turns == 0)
        move->told = map->hero;
    move->turns++;
    move->last_key = (char)key;
    move->interrupted = false;
    move->news = map->news;
    move->status = *status;
    move->last = map->hero;
    move->expected = way ? point_add(map->hero, way->step) : map->hero;
    if (key == 's') {
        move->unexplored = count_unexplored(map);
        known_map_note_search(map);
    }
}

int auto_move_next(struct auto_move *move, const struct status *status, struct known_map *map, struct transcript *out)
{
    struct transcript reason; /* Why it stops, which is told after how far it went. */
    bool over = false;
    int key = NO_KEY;

    transcript_clear(&reason);
    if (move->last_key == '>' && status->depth == move->status.depth)
        known_map_forget_stairs(map);
    if (move->turns > 0)
        over = is_over(move, status, map, &reason);
    if (!over)
        key = choose_key(move, status, map, &reason);
    if (!direction_of_key(key) && (key == NO_KEY || move->kind != AUTO_HUNT))
        tell_progress(move, map->hero, status->depth, out);
    transcript_add(out, "%s", reason.text);
    if (key != NO_KEY)
        remember(move, key, status, map);
    return key;
}
