#include "server/lines/describe.h"

#include "server/lines/object_list.h"

struct box {
    struct point least, most;
};

static void box_include(struct box *box, struct point at)
{
    box->least = (struct point){MIN(box->least.y, at.y), MIN(box->least.x, at.x)};
    box->most = (struct point){MAX(box->most.y, at.y), MAX(box->most.x, at.x)};
}

static bool is_indoors(char ground)
{
    return ground != GLYPH_PASSAGE && ground != GLYPH_DOOR;
}

static void tell_ways(const struct known_map *map, struct transcript *out)
{
    bool in_door = known_map_at(map, map->hero).ground == GLYPH_DOOR;
    int count = 0;

    for (const struct direction *way = directions; way < directions + DIRECTION_COUNT; way++) {
        char ground = known_map_at(map, point_add(map->hero, way->step)).ground;

        if (!known_map_can_step(map, map->hero, way->step))
            continue;
        transcript_add(out, "%s%s", count++ == 0 ? " Ways: " : ", ", way->name);
        if (in_door ? is_indoors(ground) : ground == GLYPH_DOOR)
            transcript_add(out, in_door ? " into a room" : " to a door");
    }
    transcript_add(out, count > 0 ? ".\n" : "\n");
}

static bool is_room_floor(struct place place)
{
    return place.in_room && is_indoors(place.ground);
}

static bool is_dark(const struct known_map *map)
{
    FOR_EACH_MAP_POINT (at) {
        struct place place = known_map_at(map, at);

        if (is_room_floor(place) && (place.shown == GLYPH_ROCK || known_map_is_unexplored(map, at)))
            return true;
    }
    return false;
}

static void tell_room(const struct known_map *map, struct transcript *out)
{
    struct box room = {map->hero, map->hero};

    FOR_EACH_MAP_POINT (at)
        if (is_room_floor(known_map_at(map, at)))
            box_include(&room, at);
    if (is_dark(map))
        transcript_add(out, "You are in a dark room.\n");
    else
        transcript_add(out, "You are in a room, %d by %d.\n", room.most.x - room.least.x + 1,
                       room.most.y - room.least.y + 1);
}

static void tell_walls(const struct known_map *map, struct transcript *out)
{
    int count = 0;

    for (const struct direction *way = directions; way < directions + STRAIGHT_DIRECTIONS; way++) {
        struct point at = map->hero;

        while (known_map_is_passable(map, at) && is_indoors(known_map_at(map, at).ground))
            at = point_add(at, way->step);
        if (known_map_at(map, at).ground)
            transcript_add(out, "%s%d %s", count++ == 0 ? "Walls: " : ", ", known_map_distance(map->hero, at),
                           way->name);
    }
    if (count > 0)
        transcript_add(out, ".\n");
}

static void tell_place(const struct known_map *map, bool new_room, struct transcript *out)
{
    char ground = known_map_at(map, map->hero).ground;

    if (ground == GLYPH_DOOR)
        transcript_add(out, "You are in door %d.", known_map_door_number(map, map->hero));
    else if (ground == GLYPH_PASSAGE)
        transcript_add(out, "You are in a passage.");
    if (!is_indoors(ground))
        tell_ways(map, out);
    else if (known_map_is_blind(map))
        transcript_add(out, "You cannot see what is around you.\n");
    else if (new_room)
        tell_room(map, out);
    if (ground == GLYPH_STAIRS)
        transcript_add(out, "You are on the stairs.\n");
}

/* A number that changes when tell_place() would say something else of the same spot. */
static unsigned outlook_of(const struct known_map *map)
{
    unsigned ways = 0;

    if (is_indoors(known_map_at(map, map->hero).ground))
        return (unsigned)is_dark(map) + (unsigned)known_map_is_blind(map);
    for (int i = 0; i < DIRECTION_COUNT; i++)
        ways |= (unsigned)known_map_can_step(map, map->hero, directions[i].step) << i;
    return ways;
}

/* Doors come last. */
static void tell_features(const struct known_map *map, bool (*is_wanted)(const struct known_map *, struct point),
                          struct transcript *out)
{
    struct object_list things = {.from = map->hero}, doors = things;

    FOR_EACH_MAP_POINT (at) {
        char feature = known_map_at(map, at).feature;

        if (feature && !point_equal(at, map->hero) && is_wanted(map, at))
            object_list_add(feature == GLYPH_DOOR ? &doors : &things, at, feature);
    }
    object_list_tell(&things, map, out);
    object_list_tell(&doors, map, out);
}

/* A door that was only passed on the way is not worth a line. */
static bool is_news(const struct known_map *map, struct point at)
{
    struct place place = known_map_at(map, at);

    return place.unreported && (place.feature != GLYPH_DOOR || !place.visited);
}

static bool is_nearby(const struct known_map *map, struct point at)
{
    struct place place = known_map_at(map, at);

    return place.in_room || place.feature == GLYPH_STAIRS || known_map_distance(map->hero, at) == 1;
}

static bool is_exit(const struct known_map *map, struct point at)
{
    struct place place = known_map_at(map, at);

    return place.in_room && (place.feature == GLYPH_DOOR || place.feature == GLYPH_STAIRS);
}

static bool is_of_interest(const struct known_map *map, struct point at)
{
    return known_map_at(map, at).feature != GLYPH_DOOR || known_map_is_unexplored(map, at);
}

void describe_hit_points(const struct status *status, struct transcript *out)
{
    transcript_add(out, "Hit points: %d of %d.\n", status->hit_points, status->max_hit_points);
}

static void tell_status_news(const struct described *described, const struct status *now, struct transcript *out)
{
    const struct status *old = &described->status;

    if (now->depth != old->depth)
        transcript_add(out, "Level %d of the dungeon.\n", now->depth);
    /* Healing is told only when it is complete, or it would be told at nearly every turn. */
    if (described->hurt || now->hit_points < old->hit_points || now->max_hit_points != old->max_hit_points ||
        (now->hit_points != old->hit_points && now->hit_points == now->max_hit_points))
        describe_hit_points(now, out);
    if (old->depth > 0 && now->strength != old->strength)
        transcript_add(out, "Strength: %d of %d.\n", now->strength, now->max_strength);
    if (old->depth > 0 && now->armor != old->armor)
        transcript_add(out, "Armor: %d.\n", now->armor);
    if (now->level < old->level) /* The game announces gains. */
        transcript_add(out, "You fall to experience level %d.\n", now->level);
    if (now->gold < old->gold)
        transcript_add(out, "You have %d gold left.\n", now->gold);
    if (now->hunger != old->hunger)
        transcript_add(out, "%s.\n", now->hunger == HUNGER_NONE ? "You are no longer hungry" : status_hunger_name(now));
}

static void mark_reported(struct known_map *map)
{
    FOR_EACH_MAP_POINT (at)
        map->places[at.y][at.x].unreported = false;
    for (int i = 0; i < map->monsters.count; i++)
        map->monsters.list[i].unreported = MONSTER_AS_BEFORE;
}

void describe_changes(struct described *described, struct known_map *map, const struct status *status,
                      struct transcript *out)
{
    bool new_level = described->status.depth != status->depth;
    bool moved = new_level || !point_equal(described->hero, map->hero);
    bool has_slain = status->experience > described->status.experience;
    unsigned outlook = outlook_of(map);

    tell_status_news(described, status, out);
    if (moved)
        tell_place(map, new_level || !is_room_floor(known_map_at(map, described->hero)), out);
    else if (outlook != described->outlook)
        tell_place(map, true, out);
    describe_monster_changes(map, moved, out);
    if (!moved && !has_slain)
        describe_lost_monsters(&described->monsters, map, out);
    tell_features(map, is_news, out);
    mark_reported(map);
    *described = (struct described){
        .status = *status, .hero = map->hero, .outlook = outlook, .monsters = describe_tally_monsters(map)};
}

void describe_surroundings(const struct known_map *map, struct transcript *out)
{
    tell_place(map, true, out);
    if (is_indoors(known_map_at(map, map->hero).ground))
        tell_walls(map, out);
    describe_monsters(map, false, out);
    tell_features(map, is_nearby, out);
}

void describe_level(const struct known_map *map, struct transcript *out)
{
    size_t start = out->length;

    tell_features(map, is_of_interest, out);
    if (out->length == start)
        transcript_add(out, "You know of nothing else on this level.\n");
}

bool describe_exits(const struct known_map *map, struct transcript *out)
{
    size_t start = out->length;
    char ground = known_map_at(map, map->hero).ground;

    if (!is_indoors(ground) || ground == GLYPH_STAIRS)
        tell_place(map, false, out);
    tell_features(map, is_exit, out);
    return out->length > start;
}

void describe_status(const struct status *status, struct transcript *out)
{
    transcript_add(out,
                   "Level %d. Gold %d. Hit points %d of %d. Strength %d of %d. Armor %d. Experience level %d, with %d "
                   "points.%s%s%s\n",
                   status->depth, status->gold, status->hit_points, status->max_hit_points, status->strength,
                   status->max_strength, status->armor, status->level, status->experience, status->hunger ? " " : "",
                   status_hunger_name(status), status->hunger ? "." : "");
}

void describe_map(const struct known_map *map, int width, struct transcript *out)
{
    struct box box = {map->hero, map->hero};

    FOR_EACH_MAP_POINT (at)
        if (known_map_at(map, at).shown > ' ')
            box_include(&box, at);
    if (box.most.x - box.least.x >= width) {
        box.least.x = (int8_t)CLAMP(map->hero.x - width / 2, box.least.x, box.most.x + 1 - width);
        box.most.x = (int8_t)(box.least.x + width - 1);
    }
    for (int y = box.least.y; y <= box.most.y; y++) {
        int end = box.most.x;

        while (end >= box.least.x && map->places[y][end].shown <= ' ')
            end--;
        for (int x = box.least.x; x <= end; x++)
            transcript_add(out, "%c", MAX(map->places[y][x].shown, ' '));
        transcript_add(out, "\n");
    }
}

void describe_chart(const struct view *view, struct transcript *out)
{
    struct object_list marks = {.from = view->hero};

    FOR_EACH_MAP_POINT (at) {
        struct cell cell = screen_get(&view->screen, at);

        if ((cell.style & STYLE_ROLE) > ROLE_PASSAGE)
            object_list_add(&marks, at, cell.glyph);
    }
    object_list_tell(&marks, NULL, out);
}
