#include "server/lines/nearest.h"

#include "server/lines/words.h"
#include <limits.h>

/* What is in this room counts as nearer than what is behind a wall, and so does what can be reached in one step. */
static int remoteness(const struct known_map *map, struct point at)
{
    struct point offset = {at.y - map->hero.y, at.x - map->hero.x};
    int distance = known_map_distance(at, map->hero);

    if (distance <= 1)
        return distance + !known_map_can_step(map, map->hero, offset);
    return distance + 1 + (known_map_at(map, at).in_room ? 0 : SCREEN_COLUMNS);
}

static bool find(const struct known_map *map, const char *words, bool monster, struct point *nearest)
{
    int least = INT_MAX;

    FOR_EACH_MAP_POINT (at) {
        struct place place = known_map_at(map, at);
        char glyph = monster ? place.shown : place.feature;
        const char *name = glyph_name(glyph);

        if (name && glyph_is_monster(glyph) == monster && words_describe(words, name) && remoteness(map, at) < least) {
            least = remoteness(map, at);
            *nearest = at;
        }
    }
    return least < INT_MAX;
}

bool nearest_monster(const struct known_map *map, const char *words, struct point *nearest)
{
    return find(map, words, true, nearest);
}

bool nearest_feature(const struct known_map *map, const char *words, struct point *nearest)
{
    return find(map, words, false, nearest);
}
