#include "server/map/search_spots.h"

enum { SECTOR_ROWS = SCREEN_ROWS / SECTORS_ACROSS, SECTOR_COLUMNS = SCREEN_COLUMNS / SECTORS_ACROSS };

/* A search finds a door one time in five, so a round finds five doors in six. */
enum { SEARCHES_A_ROUND = 8 };
enum { DEAD_END_RANK = 1, WALL_TO_NOWHERE_RANK = 2, OTHER_WALL_RANK = 7 };

static struct point sector_of(struct point at)
{
    return (struct point){at.y / SECTOR_ROWS, MIN(at.x / SECTOR_COLUMNS, SECTORS_ACROSS - 1)};
}

struct search_spots search_spots_for(const struct known_map *map)
{
    struct search_spots spots = {.map = map};

    FOR_EACH_MAP_POINT (at)
        if (known_map_at(map, at).ground == GLYPH_FLOOR)
            spots.has_room[sector_of(at).y][sector_of(at).x] = true;
    return spots;
}

bool search_spots_is_dead_end(const struct known_map *map, struct point at)
{
    char ground = known_map_at(map, at).ground;
    int ways = 0;

    for (int i = 0; i < STRAIGHT_DIRECTIONS; i++)
        ways += known_map_is_passable(map, point_add(at, directions[i].step));
    return ways <= 1 && (ground == GLYPH_PASSAGE || ground == GLYPH_DOOR);
}

static bool leads_to_door(const struct known_map *map, struct point wall, struct point along)
{
    while (glyph_is_wall(known_map_at(map, wall).ground))
        wall = point_add(wall, along);
    return known_map_at(map, wall).ground == GLYPH_DOOR;
}

/* A wall has one door at most, and none if it faces the edge of the level. */
static int rank_wall(const struct search_spots *spots, struct point at, struct point step)
{
    const struct known_map *map = spots->map;
    struct point wall = point_add(at, step), beyond = point_add(sector_of(at), step);

    if (!glyph_is_wall(known_map_at(map, wall).ground) || MIN(beyond.y, beyond.x) < 0 ||
        MAX(beyond.y, beyond.x) >= SECTORS_ACROSS || leads_to_door(map, wall, (struct point){step.x, step.y}) ||
        leads_to_door(map, wall, (struct point){-step.x, -step.y}))
        return 0;
    return (known_map_at(map, wall).searches / SEARCHES_A_ROUND + 1) *
           (spots->has_room[beyond.y][beyond.x] ? OTHER_WALL_RANK : WALL_TO_NOWHERE_RANK);
}

int search_spots_rank(const struct search_spots *spots, struct point at)
{
    struct place place = known_map_at(spots->map, at);
    int best = 0;

    if (search_spots_is_dead_end(spots->map, at))
        return (place.searches / SEARCHES_A_ROUND + 1) * DEAD_END_RANK;
    if (place.ground == GLYPH_PASSAGE || place.ground == GLYPH_DOOR)
        return 0;
    for (int i = 0; i < STRAIGHT_DIRECTIONS; i++) {
        int rank = rank_wall(spots, at, directions[i].step);

        if (rank > 0 && (best == 0 || rank < best))
            best = rank;
    }
    return best;
}
