#include "server/lines/journey.h"

#include "protocol/key.h"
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

static bool has_happened(const struct journey *journey, const struct status *status, const struct atlas *atlas)
{
    return journey->interrupted || atlas->news != journey->news || status->hit_points < journey->status.hit_points ||
           !point_equal(atlas->hero, journey->expected);
}

static bool is_blocked(const struct atlas *atlas, const struct direction *way, struct transcript *why)
{
    struct place ahead = atlas_at(atlas, point_add(atlas->hero, way->step));

    if (!glyph_is_monster(ahead.shown) && ahead.ground != GLYPH_TRAP)
        return false;
    transcript_add(why, "The %s to the %s is in the way.\n",
                   glyph_name(glyph_is_monster(ahead.shown) ? ahead.shown : ahead.ground), way->name);
    return true;
}

static bool is_worth_a_pause(const struct atlas *atlas, struct point step)
{
    struct place here = atlas_at(atlas, atlas->hero);

    for (int i = 0; i < STRAIGHT_DIRECTIONS; i++) {
        struct point side = directions[i].step;
        char ground = atlas_at(atlas, point_add(atlas->hero, side)).ground;

        if (side.y * step.y + side.x * step.x == 0 && (ground == GLYPH_DOOR || ground == GLYPH_PASSAGE))
            return true;
    }
    return here.feature != 0;
}

/* The first step is always tried: it may be meant as a blow, or as a guess in the dark. */
static int go_straight(const struct journey *journey, const struct atlas *atlas, struct transcript *why)
{
    const struct direction *way = journey->way;

    if (journey->turns > 0 &&
        (!atlas_can_step(atlas, atlas->hero, way->step) ||
         (journey->kind == JOURNEY_RUN && is_worth_a_pause(atlas, way->step)) || is_blocked(atlas, way, why)))
        return NO_KEY;
    return way->key;
}

static int follow(struct route route, const struct atlas *atlas, struct transcript *why)
{
    return is_blocked(atlas, route.first_step, why) ? NO_KEY : route.first_step->key;
}

/* Only while no stairs are known is it worth disturbing a sleeper. */
static int look_under_monsters(const struct atlas *atlas, struct transcript *why)
{
    struct route route = {0};
    struct point stairs;
    int key;

    if (!atlas_find_feature(atlas, "stairs", &stairs))
        route = route_find(atlas, (struct goal){.kind = GOAL_COVERED});
    if (!route.first_step) {
        transcript_add(why, "There is nowhere new to go. To search for secret doors, type hunt.\n");
        return NO_KEY;
    }
    if ((key = follow(route, atlas, why)) == NO_KEY && route.length == 1)
        transcript_add(why, "It may be standing on the stairs.\n");
    return key;
}

static int travel(struct journey *journey, const struct atlas *atlas, struct transcript *why)
{
    struct route route = route_find(atlas, journey->goal);

    if (!route.found && journey->goal.kind == GOAL_POINT)
        route = route_find(atlas, (struct goal){GOAL_TOWARD_POINT, journey->goal.point});
    if (route.length == 1 && journey->goal.kind == GOAL_DEAD_END)
        journey->most_turns = journey->turns + 1;
    if (route.first_step)
        return follow(route, atlas, why);
    if (route.found && journey->key) {
        journey->most_turns = journey->turns + 1;
        return journey->key;
    }
    if (!route.found && atlas_is_blind(atlas)) {
        transcript_add(why, "You cannot see where to go. Feel your way, or wait.\n");
        return NO_KEY;
    }
    if (journey->goal.kind == GOAL_UNEXPLORED)
        return look_under_monsters(atlas, why);
    if (!route.found || journey->turns == 0)
        transcript_add(why, route.found ? "You are there already.\n" : "You know of no way there.\n");
    return NO_KEY;
}

static int count_unexplored(const struct atlas *atlas)
{
    int count = 0;

    FOR_EACH_MAP_POINT (at)
        count += atlas_is_passable(atlas, at) && atlas_is_unexplored(atlas, at);
    return count;
}

static int hunt(const struct atlas *atlas, struct transcript *why)
{
    struct route route = route_find(atlas, (struct goal){.kind = GOAL_SECRET});

    if (route.found)
        return route.first_step ? follow(route, atlas, why) : 's';
    transcript_add(why, "You know of no likely place to search.\n");
    return NO_KEY;
}

static int choose_key(struct journey *journey, const struct status *status, const struct atlas *atlas,
                      struct transcript *why)
{
    switch (journey->kind) {
    case JOURNEY_STEPS:
    case JOURNEY_RUN:
        return go_straight(journey, atlas, why);
    case JOURNEY_ROUTE:
        return travel(journey, atlas, why);
    case JOURNEY_HUNT:
        return hunt(atlas, why);
    case JOURNEY_HEAL:
        return journey->turns == 0 || status->hit_points < status->max_hit_points ? '.' : NO_KEY;
    default:
        return journey->key;
    }
}

/* The game is silent about a step into a wall, and about a passage that a search opens. */
static bool is_over(const struct journey *journey, const struct status *status, const struct atlas *atlas,
                    struct transcript *why)
{
    const struct direction *way = direction_of_key(journey->last_key);
    bool searched = journey->last_key == 's';

    if (searched && !journey->interrupted && count_unexplored(atlas) > journey->unexplored) {
        transcript_add(why, "You find a new way.\n");
        return true;
    }
    if (way && !journey->interrupted && point_equal(atlas->hero, journey->last))
        transcript_add(why, "You cannot go %s.\n", way->name);
    if (has_happened(journey, status, atlas))
        return true;
    if (journey->turns != journey->most_turns)
        return false;
    if (searched || journey->kind == JOURNEY_HUNT)
        transcript_add(why, "You find nothing.\n");
    else if (journey->last_key == '.')
        transcript_add(why, "Time passes.\n");
    return true;
}

static void remember(struct journey *journey, int key, const struct status *status, struct atlas *atlas)
{
    const struct direction *way = direction_of_key(key);

    if (journey->turns++ == 0)
        journey->told = atlas->hero;
    journey->last_key = (char)key;
    journey->interrupted = false;
    journey->news = atlas->news;
    journey->status = *status;
    journey->last = atlas->hero;
    journey->expected = way ? point_add(atlas->hero, way->step) : atlas->hero;
    if (key == 's') {
        journey->unexplored = count_unexplored(atlas);
        atlas_note_search(atlas);
    }
}

int journey_next(struct journey *journey, const struct status *status, struct atlas *atlas, struct transcript *said)
{
    struct transcript why; /* It stops. That is told after how far it went. */
    int key = NO_KEY;

    transcript_clear(&why);
    if (journey->last_key == '>' && status->depth == journey->status.depth)
        atlas_doubt_stairs(atlas);
    if (journey->turns == 0 || !is_over(journey, status, atlas, &why))
        key = choose_key(journey, status, atlas, &why);
    if (!direction_of_key(key) && (key == NO_KEY || journey->kind != JOURNEY_HUNT))
        tell_progress(journey, atlas->hero, status->depth, said);
    transcript_add(said, "%s", why.text);
    if (key != NO_KEY)
        remember(journey, key, status, atlas);
    return key;
}
