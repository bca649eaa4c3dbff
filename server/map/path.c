#include "server/map/path.h"

#include "server/map/search_spots.h"
#include <limits.h>

enum { LONGEST_DETOUR = 4, BEST_RANK = 1 };
enum avoid { AVOID_NOTHING, AVOID_TRAPS, AVOID_ALL };

struct path_query {
    const struct known_map *map;
    struct goal goal;
    struct search_spots spots;
};

/* From a passage, what lies diagonally may not be seen, so those places come second. */
static int rank_beside(struct point at, struct point goal)
{
    if (known_map_distance(at, goal) != 1)
        return 0;
    return BEST_RANK + (at.y != goal.y && at.x != goal.x);
}

/* Lower is better, but 0 means that this place is not a goal. */
static int rank(const struct path_query *query, struct point at)
{
    switch (query->goal.kind) {
    case GOAL_POINT:
        return point_equal(at, query->goal.point);
    case GOAL_BESIDE_POINT:
        return rank_beside(at, query->goal.point);
    case GOAL_TOWARD_POINT:
        return known_map_is_unexplored(query->map, at) ? BEST_RANK + known_map_distance(at, query->goal.point) : 0;
    case GOAL_UNEXPLORED:
        return known_map_is_unexplored(query->map, at);
    case GOAL_ITEM:
        return known_map_has_new_item(query->map, at);
    case GOAL_COVERED:
        return known_map_at(query->map, at).covered;
    case GOAL_DEAD_END:
        return search_spots_is_dead_end(query->map, at) && !point_equal(at, query->map->hero);
    default:
        return search_spots_rank(&query->spots, at);
    }
}

static bool is_avoided(const struct path_query *query, struct point at, enum avoid avoid)
{
    struct place place = known_map_at(query->map, at);

    if ((query->goal.kind == GOAL_POINT || query->goal.kind == GOAL_COVERED) && rank(query, at) > 0)
        return false;
    /* A sleeper that is out of sight still counts, or a walk would turn back toward it at every other step. */
    return (avoid >= AVOID_TRAPS && place.ground == GLYPH_TRAP) ||
           (avoid >= AVOID_ALL && (glyph_is_monster(place.shown) || place.covered || place.left));
}

/* Breadth first, so that of the best places the nearest wins. */
static struct path search(const struct path_query *query, enum avoid avoid)
{
    struct path_node {
        struct point at;
        uint16_t length;
        uint8_t first_step;
    } queue[SCREEN_ROWS * SCREEN_COLUMNS];
    bool seen[SCREEN_ROWS][SCREEN_COLUMNS] = {0};
    struct path path = {0};
    int best = INT_MAX;

    queue[0] = (struct path_node){.at = query->map->hero};
    seen[queue[0].at.y][queue[0].at.x] = true;
    for (int head = 0, tail = 1; head < tail && best > BEST_RANK; head++) {
        struct path_node from = queue[head];
        int ranked = rank(query, from.at);

        if (ranked > 0 && ranked < best) {
            best = ranked;
            path = (struct path){true, from.length, head > 0 ? &directions[from.first_step] : NULL};
        }
        for (int i = 0; i < DIRECTION_COUNT; i++) {
            struct point to = point_add(from.at, directions[i].step);

            if (!known_map_is_passable(query->map, to) || seen[to.y][to.x] ||
                !known_map_can_step(query->map, from.at, directions[i].step) || is_avoided(query, to, avoid))
                continue;
            seen[to.y][to.x] = true;
            queue[tail++] = (struct path_node){to, from.length + 1, head > 0 ? from.first_step : i};
        }
    }
    return path;
}

struct path path_find(const struct known_map *map, struct goal goal)
{
    struct path_query query = {.map = map, .goal = goal};
    struct path direct, detour;

    if (goal.kind == GOAL_ITEM) /* Exploring asks at every step, and mostly there is none. */
        return known_map_has_any_new_item(map) ? search(&query, AVOID_ALL) : (struct path){0};
    if (goal.kind == GOAL_SECRET)
        query.spots = search_spots_for(map);
    direct = search(&query, AVOID_TRAPS);
    if (!direct.found)
        return search(&query, AVOID_NOTHING);
    detour = search(&query, AVOID_ALL);
    return detour.found && detour.length <= direct.length + LONGEST_DETOUR ? detour : direct;
}
