#include "server/map/walk.h"

void walk_note_key(struct walk *walk, int key, const struct known_map *map, const struct status *status)
{
    *walk = (struct walk){
        .keys = walk->keys + 1, .way = direction_of_key(key), .from = map->hero, .status = *status, .news = map->news};
}

struct walk_stop walk_stop_for_monster(const struct known_map *map)
{
    const struct seen_monster *monster = seen_monsters_awake_beside(&map->monsters, map->hero);

    return monster ? (struct walk_stop){STOP_MONSTER_BESIDE, monster->glyph} : (struct walk_stop){0};
}

struct walk_stop walk_stop_after_key(const struct walk *walk, const struct known_map *map, const struct status *status)
{
    struct point expected = walk->way ? point_add(walk->from, walk->way->step) : walk->from;
    struct walk_stop stop = walk_stop_for_monster(map);

    if (walk->had_message)
        return (struct walk_stop){.reason = STOP_MESSAGE};
    if (walk->way && status->depth == walk->status.depth && point_equal(map->hero, walk->from))
        return (struct walk_stop){.reason = STOP_DID_NOT_MOVE};
    if (status->depth == walk->status.depth && !point_equal(map->hero, expected))
        return (struct walk_stop){.reason = STOP_DISPLACED};
    if (stop.reason != STOP_NONE)
        return stop;
    if (status->hit_points < walk->status.hit_points)
        stop.reason = STOP_HURT;
    else if (map->news != walk->news)
        stop.reason = STOP_NEWS;
    return stop;
}

struct walk_stop walk_stop_before_step(const struct walk *walk, const struct known_map *map,
                                       const struct direction *way)
{
    struct point to = point_add(map->hero, way->step);
    struct place ahead = known_map_at(map, to);
    const struct seen_monster *monster = seen_monsters_awake_beside(&map->monsters, to);

    if (glyph_is_monster(ahead.shown))
        return (struct walk_stop){STOP_IN_THE_WAY, ahead.shown};
    if (ahead.ground == GLYPH_TRAP)
        return (struct walk_stop){STOP_IN_THE_WAY, GLYPH_TRAP};
    if (monster && walk->keys > 0)
        return (struct walk_stop){STOP_MONSTER_AHEAD, monster->glyph};
    return (struct walk_stop){0};
}
