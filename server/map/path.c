#include "server/map/path.h"

#include "server/map/secrets.h"
#include <limits.h>

enum { LONGEST_DETOUR = 4, BEST_RANK = 1 };
enum shunning { SHUN_NOTHING, SHUN_TRAPS, SHUN_MONSTERS_TOO };

struct quest {
    const struct known_map *known_map;
    struct goal goal;
    struct secrets secrets;
};

/* Lower is better, but 0 is no goal at all. */
static int rank(const struct quest *quest, struct point at)
{
    switch (quest->goal.kind) {
    case GOAL_POINT:
        return point_equal(at, quest->goal.point);
    case GOAL_TOWARD_POINT:
        return known_map_is_unexplored(quest->known_map, at) ? BEST_RANK + known_map_distance(at, quest->goal.point)
                                                             : 0;
    case GOAL_UNEXPLORED:
        return known_map_is_unexplored(quest->known_map, at);
    case GOAL_COVERED:
        return known_map_at(quest->known_map, at).covered;
    case GOAL_DEAD_END:
        return secrets_is_dead_end(quest->known_map, at) && !point_equal(at, quest->known_map->hero);
    default:
        return secrets_rank(&quest->secrets, at);
    }
}

static bool is_shunned(const struct quest *quest, struct point at, enum shunning shunning)
{
    struct place place = known_map_at(quest->known_map, at);

    if ((quest->goal.kind == GOAL_POINT || quest->goal.kind == GOAL_COVERED) && rank(quest, at) > 0)
        return false;
    return (shunning >= SHUN_TRAPS && place.ground == GLYPH_TRAP) ||
           (shunning >= SHUN_MONSTERS_TOO && glyph_is_monster(place.shown));
}

/* Breadth first, so that of the best places the nearest wins. */
static struct path search(const struct quest *quest, enum shunning shunning)
{
    struct visit {
        struct point at;
        uint16_t length;
        uint8_t first_step;
    } queue[SCREEN_ROWS * SCREEN_COLUMNS];
    bool seen[SCREEN_ROWS][SCREEN_COLUMNS] = {0};
    struct path path = {0};
    int best = INT_MAX;

    queue[0] = (struct visit){.at = quest->known_map->hero};
    seen[queue[0].at.y][queue[0].at.x] = true;
    for (int head = 0, tail = 1; head < tail && best > BEST_RANK; head++) {
        struct visit from = queue[head];
        int ranked = rank(quest, from.at);

        if (ranked > 0 && ranked < best) {
            best = ranked;
            path = (struct path){true, from.length, head > 0 ? &directions[from.first_step] : NULL};
        }
        for (int i = 0; i < DIRECTION_COUNT; i++) {
            struct point to = point_add(from.at, directions[i].step);

            if (!known_map_can_step(quest->known_map, from.at, directions[i].step) || seen[to.y][to.x] ||
                is_shunned(quest, to, shunning))
                continue;
            seen[to.y][to.x] = true;
            queue[tail++] = (struct visit){to, from.length + 1, head > 0 ? from.first_step : i};
        }
    }
    return path;
}

struct path path_find(const struct known_map *known_map, struct goal goal)
{
    struct quest quest = {.known_map = known_map, .goal = goal};
    struct path direct, detour;

    if (goal.kind == GOAL_SECRET)
        quest.secrets = secrets_survey(known_map);
    direct = search(&quest, SHUN_TRAPS);
    if (!direct.found)
        return search(&quest, SHUN_NOTHING);
    if (known_map->monsters == 0)
        return direct;
    detour = search(&quest, SHUN_MONSTERS_TOO);
    return detour.found && detour.length <= direct.length + LONGEST_DETOUR ? detour : direct;
}
