#include "server/lines/journey.h"

#include "protocol/key.h"
#include "server/lines/nearest.h"
#include "server/lines/sights.h"

static void tell_progress(struct journey *journey, struct point hero, int depth, struct transcript *said)
{
    if (journey->turns == 0 || depth != journey->status.depth || point_equal(journey->told, hero))
        return;
    transcript_add(said, "You go ");
    sights_tell_offset(journey->told, hero, said);
    transcript_add(said, ".\n");
    journey->told = hero;
}

void journey_interrupt(struct journey *journey, const struct view *view, struct transcript *said)
{
    tell_progress(journey, view->hero, view->status.depth, said);
    journey->interrupted = true;
}

static bool has_happened(const struct journey *journey, const struct status *status, const struct known_map *known_map)
{
    return journey->interrupted || known_map->news != journey->news ||
           status->hit_points < journey->status.hit_points || !point_equal(known_map->hero, journey->expected);
}

static bool is_blocked(const struct known_map *known_map, const struct direction *way, struct transcript *why)
{
    struct place ahead = known_map_at(known_map, point_add(known_map->hero, way->step));

    if (!glyph_is_monster(ahead.shown) && ahead.ground != GLYPH_TRAP)
        return false;
    transcript_add(why, "The %s to the %s is in the way.\n",
                   glyph_name(glyph_is_monster(ahead.shown) ? ahead.shown : ahead.ground), way->name);
    return true;
}

static bool is_worth_a_pause(const struct known_map *known_map, struct point step)
{
    struct place here = known_map_at(known_map, known_map->hero);

    for (int i = 0; i < STRAIGHT_DIRECTIONS; i++) {
        struct point side = directions[i].step;
        char ground = known_map_at(known_map, point_add(known_map->hero, side)).ground;

        if (side.y * step.y + side.x * step.x == 0 && (ground == GLYPH_DOOR || ground == GLYPH_PASSAGE))
            return true;
    }
    return here.feature != 0;
}

/* The first step is always tried: it may be meant as a blow, or as a guess in the dark. */
static int go_straight(const struct journey *journey, const struct known_map *known_map, struct transcript *why)
{
    const struct direction *way = journey->way;

    if (journey->turns > 0 &&
        (!known_map_can_step(known_map, known_map->hero, way->step) ||
         (journey->kind == JOURNEY_RUN && is_worth_a_pause(known_map, way->step)) || is_blocked(known_map, way, why)))
        return NO_KEY;
    return way->key;
}

static int follow(struct path path, const struct known_map *known_map, struct transcript *why)
{
    return is_blocked(known_map, path.first_step, why) ? NO_KEY : path.first_step->key;
}

/* Only while no stairs are known is it worth disturbing a sleeper. */
static int look_under_monsters(const struct known_map *known_map, struct transcript *why)
{
    struct path path = {0};
    struct point stairs;
    int key;

    if (!nearest_feature(known_map, "stairs", &stairs))
        path = path_find(known_map, (struct goal){.kind = GOAL_COVERED});
    if (!path.first_step) {
        transcript_add(why, "There is nowhere new to go. To search for secret doors, type hunt.\n");
        return NO_KEY;
    }
    if ((key = follow(path, known_map, why)) == NO_KEY && path.length == 1)
        transcript_add(why, "It may be standing on the stairs.\n");
    return key;
}

static int travel(struct journey *journey, const struct known_map *known_map, struct transcript *why)
{
    struct path path = path_find(known_map, journey->goal);

    if (!path.found && journey->goal.kind == GOAL_POINT)
        path = path_find(known_map, (struct goal){GOAL_TOWARD_POINT, journey->goal.point});
    if (path.length == 1 && journey->goal.kind == GOAL_DEAD_END)
        journey->most_turns = journey->turns + 1;
    if (path.first_step)
        return follow(path, known_map, why);
    if (path.found && journey->key) {
        journey->most_turns = journey->turns + 1;
        return journey->key;
    }
    if (!path.found && known_map_is_blind(known_map)) {
        transcript_add(why, "You cannot see where to go. Feel your way, or wait.\n");
        return NO_KEY;
    }
    if (journey->goal.kind == GOAL_UNEXPLORED)
        return look_under_monsters(known_map, why);
    if (!path.found || journey->turns == 0)
        transcript_add(why, path.found ? "You are there already.\n" : "You know of no way there.\n");
    return NO_KEY;
}

static int count_unexplored(const struct known_map *known_map)
{
    int count = 0;

    FOR_EACH_MAP_POINT (at)
        count += known_map_is_passable(known_map, at) && known_map_is_unexplored(known_map, at);
    return count;
}

static int hunt(const struct known_map *known_map, struct transcript *why)
{
    struct path path = path_find(known_map, (struct goal){.kind = GOAL_SECRET});

    if (path.found)
        return path.first_step ? follow(path, known_map, why) : 's';
    transcript_add(why, "You know of no likely place to search.\n");
    return NO_KEY;
}

static int choose_key(struct journey *journey, const struct status *status, const struct known_map *known_map,
                      struct transcript *why)
{
    switch (journey->kind) {
    case JOURNEY_STEPS:
    case JOURNEY_RUN:
        return go_straight(journey, known_map, why);
    case JOURNEY_ROUTE:
        return travel(journey, known_map, why);
    case JOURNEY_HUNT:
        return hunt(known_map, why);
    case JOURNEY_HEAL:
        return journey->turns == 0 || status->hit_points < status->max_hit_points ? '.' : NO_KEY;
    default:
        return journey->key;
    }
}

/* The game is silent about a step into a wall, and about a passage that a search opens. */
static bool is_over(const struct journey *journey, const struct status *status, const struct known_map *known_map,
                    struct transcript *why)
{
    const struct direction *way = direction_of_key(journey->last_key);
    bool searched = journey->last_key == 's';

    if (searched && !journey->interrupted && count_unexplored(known_map) > journey->unexplored) {
        transcript_add(why, "You find a new way.\n");
        return true;
    }
    if (way && !journey->interrupted && point_equal(known_map->hero, journey->last))
        transcript_add(why, "You cannot go %s.\n", way->name);
    if (has_happened(journey, status, known_map))
        return true;
    if (journey->turns != journey->most_turns)
        return false;
    if (searched || journey->kind == JOURNEY_HUNT)
        transcript_add(why, "You find nothing.\n");
    else if (journey->last_key == '.')
        transcript_add(why, "Time passes.\n");
    return true;
}

static void remember(struct journey *journey, int key, const struct status *status, struct known_map *known_map)
{
    const struct direction *way = direction_of_key(key);

    if (journey->turns++ == 0)
        journey->told = known_map->hero;
    journey->last_key = (char)key;
    journey->interrupted = false;
    journey->news = known_map->news;
    journey->status = *status;
    journey->last = known_map->hero;
    journey->expected = way ? point_add(known_map->hero, way->step) : known_map->hero;
    if (key == 's') {
        journey->unexplored = count_unexplored(known_map);
        known_map_note_search(known_map);
    }
}

int journey_next(struct journey *journey, const struct status *status, struct known_map *known_map,
                 struct transcript *said)
{
    struct transcript why; /* It stops. That is told after how far it went. */
    int key = NO_KEY;

    transcript_clear(&why);
    if (journey->last_key == '>' && status->depth == journey->status.depth)
        known_map_doubt_stairs(known_map);
    if (journey->turns == 0 || !is_over(journey, status, known_map, &why))
        key = choose_key(journey, status, known_map, &why);
    if (!direction_of_key(key) && (key == NO_KEY || journey->kind != JOURNEY_HUNT))
        tell_progress(journey, known_map->hero, status->depth, said);
    transcript_add(said, "%s", why.text);
    if (key != NO_KEY)
        remember(journey, key, status, known_map);
    return key;
}
