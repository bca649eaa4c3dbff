#include "server/lines/route.h"

#include "server/lines/secrets.h"
#include <limits.h>

enum { LONGEST_DETOUR = 4, BEST_RANK = 1 };
enum shunning { SHUN_NOTHING, SHUN_TRAPS, SHUN_MONSTERS_TOO };

struct quest {
    const struct atlas *atlas;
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
        return atlas_is_unexplored(quest->atlas, at) ? BEST_RANK + atlas_distance(at, quest->goal.point) : 0;
    case GOAL_UNEXPLORED:
        return atlas_is_unexplored(quest->atlas, at);
    case GOAL_COVERED:
        return atlas_at(quest->atlas, at).covered;
    case GOAL_DEAD_END:
        return secrets_is_dead_end(quest->atlas, at) && !point_equal(at, quest->atlas->hero);
    default:
        return secrets_rank(&quest->secrets, at);
    }
}

static bool is_shunned(const struct quest *quest, struct point at, enum shunning shunning)
{
    struct place place = atlas_at(quest->atlas, at);

    if ((quest->goal.kind == GOAL_POINT || quest->goal.kind == GOAL_COVERED) && rank(quest, at) > 0)
        return false;
    return (shunning >= SHUN_TRAPS && place.ground == GLYPH_TRAP) ||
           (shunning >= SHUN_MONSTERS_TOO && glyph_is_monster(place.shown));
}

/* Breadth first, so that of the best places the nearest wins. */
static struct route search(const struct quest *quest, enum shunning shunning)
{
    struct visit {
        struct point at;
        uint16_t length;
        uint8_t first_step;
    } queue[SCREEN_ROWS * SCREEN_COLUMNS];
    bool seen[SCREEN_ROWS][SCREEN_COLUMNS] = {0};
    struct route route = {0};
    int best = INT_MAX;

    queue[0] = (struct visit){.at = quest->atlas->hero};
    seen[queue[0].at.y][queue[0].at.x] = true;
    for (int head = 0, tail = 1; head < tail && best > BEST_RANK; head++) {
        struct visit from = queue[head];
        int ranked = rank(quest, from.at);

        if (ranked > 0 && ranked < best) {
            best = ranked;
            route = (struct route){true, from.length, head > 0 ? &directions[from.first_step] : NULL};
        }
        for (int i = 0; i < DIRECTION_COUNT; i++) {
            struct point to = point_add(from.at, directions[i].step);

            if (!atlas_can_step(quest->atlas, from.at, directions[i].step) || seen[to.y][to.x] ||
                is_shunned(quest, to, shunning))
                continue;
            seen[to.y][to.x] = true;
            queue[tail++] = (struct visit){to, from.length + 1, head > 0 ? from.first_step : i};
        }
    }
    return route;
}

struct route route_find(const struct atlas *atlas, struct goal goal)
{
    struct quest quest = {.atlas = atlas, .goal = goal};
    struct route direct, detour;

    if (goal.kind == GOAL_SECRET)
        quest.secrets = secrets_survey(atlas);
    direct = search(&quest, SHUN_TRAPS);
    if (!direct.found)
        return search(&quest, SHUN_NOTHING);
    if (atlas->monsters == 0)
        return direct;
    detour = search(&quest, SHUN_MONSTERS_TOO);
    return detour.found && detour.length <= direct.length + LONGEST_DETOUR ? detour : direct;
}
