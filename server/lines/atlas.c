#include "server/lines/atlas.h"

#include <string.h>

enum { STRAIGHT_DIRECTIONS = DIRECTION_COUNT / 2 };

struct place atlas_at(const struct atlas *atlas, struct point at)
{
    return screen_contains(at) ? atlas->places[at.y][at.x] : (struct place){0};
}

int atlas_door_number(const struct atlas *atlas, struct point at)
{
    for (int i = 0; i < atlas->door_count; i++)
        if (point_equal(atlas->doors[i], at))
            return i + 1;
    return 0;
}

static void learn(struct atlas *atlas, struct point at, char glyph)
{
    struct place *place = &atlas->places[at.y][at.x];
    bool is_ground = strchr(".#+-|%^", glyph) != NULL, covered = glyph == GLYPH_HERO || glyph_is_monster(glyph);
    char feature = strchr(" .#-|", glyph) ? 0 : glyph;

    place->shown = glyph;
    if (is_ground)
        place->ground = glyph;
    else if (glyph != GLYPH_ROCK && (!place->ground || glyph_is_wall(place->ground)))
        place->ground = GLYPH_FLOOR; /* Something is standing on it. */
    if (covered || feature == place->feature)
        return;
    place->feature = feature;
    place->untold = feature && !place->trodden;
    atlas->news += place->untold && feature != GLYPH_DOOR;
    if (feature == GLYPH_DOOR && !atlas_door_number(atlas, at) && atlas->door_count < MOST_DOORS)
        atlas->doors[atlas->door_count++] = at;
}

void atlas_update(struct atlas *atlas, const struct view *view)
{
    /* A long message borrows rows from the map. */
    int covered_to =
        strlen(view->message) > SCREEN_TEXT_WIDTH ? (int)strlen(view->message) / (SCREEN_TEXT_WIDTH * 3 / 4) : 0;
    int monsters = 0;

    if (view->status.depth != atlas->depth)
        *atlas = (struct atlas){.depth = view->status.depth, .news = atlas->news + 1};
    FOR_EACH_MAP_POINT (at) {
        char glyph = view->screen.cells[at.y][at.x].glyph;

        if (at.y > covered_to && glyph != atlas->places[at.y][at.x].shown)
            learn(atlas, at, glyph);
        monsters += glyph_is_monster(atlas->places[at.y][at.x].shown);
    }
    atlas->news += monsters > atlas->monsters;
    atlas->monsters = monsters;
    atlas->hero = view->hero;
    atlas->places[view->hero.y][view->hero.x].trodden = true;
}

static bool is_passable(const struct atlas *atlas, struct point at)
{
    char ground = atlas_at(atlas, at).ground;

    return ground && !glyph_is_wall(ground);
}

/* No one cuts a corner, which also keeps a doorway from being taken at a slant. */
bool atlas_can_step(const struct atlas *atlas, struct point from, struct point step)
{
    struct point to = point_add(from, step);

    return is_passable(atlas, to) && is_passable(atlas, (struct point){from.y, to.x}) &&
           is_passable(atlas, (struct point){to.y, from.x});
}

static bool is_dead_end(const struct atlas *atlas, struct point at)
{
    char ground = atlas_at(atlas, at).ground;
    int ways = 0;

    for (int i = 0; i < STRAIGHT_DIRECTIONS; i++)
        ways += is_passable(atlas, point_add(at, directions[i].step));
    return ways <= 1 && (ground == GLYPH_PASSAGE || ground == GLYPH_DOOR);
}

static bool borders_unknown(const struct atlas *atlas, struct point at)
{
    for (int i = 0; i < STRAIGHT_DIRECTIONS; i++)
        if (!atlas_at(atlas, point_add(at, directions[i].step)).ground)
            return true;
    return false;
}

bool atlas_is_goal(const struct atlas *atlas, const struct goal *goal, struct point at)
{
    struct place place = atlas_at(atlas, at);

    switch (goal->kind) {
    case GOAL_POINT:
        return point_equal(at, goal->point);
    case GOAL_DEAD_END:
        return is_dead_end(atlas, at);
    default:
        return !place.trodden && borders_unknown(atlas, at);
    }
}

const struct direction *atlas_route(const struct atlas *atlas, const struct goal *goal, struct point *found)
{
    struct point queue[SCREEN_ROWS * SCREEN_COLUMNS] = {atlas->hero};
    uint8_t first_step[SCREEN_ROWS][SCREEN_COLUMNS] = {0}; /* Counted from 1. */

    for (int head = 0, tail = 1; head < tail; head++)
        for (int i = 0; i < DIRECTION_COUNT; i++) {
            struct point from = queue[head], to = point_add(from, directions[i].step);

            if (!atlas_can_step(atlas, from, directions[i].step) || first_step[to.y][to.x] ||
                point_equal(to, atlas->hero))
                continue;
            first_step[to.y][to.x] = head == 0 ? (uint8_t)(i + 1) : first_step[from.y][from.x];
            if (atlas_at(atlas, to).ground == GLYPH_TRAP && goal->kind == GOAL_UNEXPLORED)
                continue;
            if (atlas_is_goal(atlas, goal, to)) {
                *found = to;
                return &directions[first_step[to.y][to.x] - 1];
            }
            if (atlas_at(atlas, to).ground != GLYPH_TRAP)
                queue[tail++] = to;
        }
    return NULL;
}
