#include "server/lines/narrator.h"

#include "server/lines/sights.h"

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

static void tell_ways(const struct known_map *known_map, struct transcript *said)
{
    bool in_door = known_map_at(known_map, known_map->hero).ground == GLYPH_DOOR;
    int count = 0;

    for (const struct direction *way = directions; way < directions + DIRECTION_COUNT; way++) {
        char ground = known_map_at(known_map, point_add(known_map->hero, way->step)).ground;

        if (!known_map_can_step(known_map, known_map->hero, way->step))
            continue;
        transcript_add(said, "%s%s", count++ == 0 ? " Ways: " : ", ", way->name);
        if (in_door ? is_indoors(ground) : ground == GLYPH_DOOR)
            transcript_add(said, in_door ? " into a room" : " to a door");
    }
    transcript_add(said, count > 0 ? ".\n" : "\n");
}

static void tell_room(const struct known_map *known_map, struct transcript *said)
{
    struct box room = {known_map->hero, known_map->hero};
    bool dark = false;

    FOR_EACH_MAP_POINT (at) {
        struct place place = known_map_at(known_map, at);

        if (!place.in_room || !is_indoors(place.ground))
            continue;
        dark |= place.shown == GLYPH_ROCK || known_map_is_unexplored(known_map, at);
        box_include(&room, at);
    }
    if (dark)
        transcript_add(said, "You are in a dark room.\n");
    else
        transcript_add(said, "You are in a room, %d by %d.\n", room.most.x - room.least.x + 1,
                       room.most.y - room.least.y + 1);
}

static void tell_walls(const struct known_map *known_map, struct transcript *said)
{
    int count = 0;

    for (const struct direction *way = directions; way < directions + STRAIGHT_DIRECTIONS; way++) {
        struct point at = known_map->hero;

        while (known_map_is_passable(known_map, at) && is_indoors(known_map_at(known_map, at).ground))
            at = point_add(at, way->step);
        if (known_map_at(known_map, at).ground)
            transcript_add(said, "%s%d %s", count++ == 0 ? "Walls: " : ", ", known_map_distance(known_map->hero, at),
                           way->name);
    }
    if (count > 0)
        transcript_add(said, ".\n");
}

static void tell_place(const struct known_map *known_map, bool new_room, struct transcript *said)
{
    char ground = known_map_at(known_map, known_map->hero).ground;

    if (ground == GLYPH_DOOR)
        transcript_add(said, "You are in door %d.", known_map_door_number(known_map, known_map->hero));
    else if (ground == GLYPH_PASSAGE)
        transcript_add(said, "You are in a passage.");
    if (!is_indoors(ground))
        tell_ways(known_map, said);
    else if (known_map_is_blind(known_map))
        transcript_add(said, "You cannot see what is around you.\n");
    else if (new_room)
        tell_room(known_map, said);
    if (ground == GLYPH_STAIRS)
        transcript_add(said, "You are on the stairs.\n");
}

static struct sights find_monsters(const struct known_map *known_map)
{
    struct sights monsters = {.from = known_map->hero};

    FOR_EACH_MAP_POINT (at)
        if (glyph_is_monster(known_map_at(known_map, at).shown))
            sights_add(&monsters, at, known_map_at(known_map, at).shown);
    return monsters;
}

/* Things first, then doors. */
static void tell_features(const struct known_map *known_map, bool (*is_wanted)(const struct known_map *, struct point),
                          struct transcript *said)
{
    struct sights things = {.from = known_map->hero}, doors = things;

    FOR_EACH_MAP_POINT (at) {
        char feature = known_map_at(known_map, at).feature;

        if (feature && !point_equal(at, known_map->hero) && is_wanted(known_map, at))
            sights_add(feature == GLYPH_DOOR ? &doors : &things, at, feature);
    }
    sights_tell(&things, known_map, said);
    sights_tell(&doors, known_map, said);
}

/* A door that was only passed on the way is not worth a line. */
static bool is_news(const struct known_map *known_map, struct point at)
{
    struct place place = known_map_at(known_map, at);

    return place.untold && (place.feature != GLYPH_DOOR || (place.in_room && !place.trodden));
}

static bool is_at_hand(const struct known_map *known_map, struct point at)
{
    struct place place = known_map_at(known_map, at);

    return place.in_room || place.feature == GLYPH_STAIRS || known_map_distance(known_map->hero, at) == 1;
}

static bool is_of_interest(const struct known_map *known_map, struct point at)
{
    return known_map_at(known_map, at).feature != GLYPH_DOOR || known_map_is_unexplored(known_map, at);
}

static void tell_status_news(const struct narrator *narrator, const struct status *now, struct transcript *said)
{
    const struct status *old = &narrator->status;

    if (now->depth != old->depth)
        transcript_add(said, "Level %d of the dungeon.\n", now->depth);
    /* Healing is told only when it is complete, or it would drown all else. */
    if (narrator->hurt || now->hit_points < old->hit_points || now->max_hit_points != old->max_hit_points ||
        (now->hit_points != old->hit_points && now->hit_points == now->max_hit_points))
        transcript_add(said, "Hit points: %d of %d.\n", now->hit_points, now->max_hit_points);
    if (old->depth > 0 && now->strength != old->strength)
        transcript_add(said, "Strength: %d of %d.\n", now->strength, now->max_strength);
    if (old->depth > 0 && now->armor != old->armor)
        transcript_add(said, "Armor: %d.\n", now->armor);
    if (now->hunger != old->hunger && now->hunger != HUNGER_NONE)
        transcript_add(said, "%s.\n", status_hunger_name(now));
}

/* Of what they are, and where from the hero. */
static uint32_t digest_of(const struct sights *sights)
{
    uint32_t digest = 0;

    for (const struct sight *each = sights->list; each < sights->list + sights->count; each++)
        digest = digest * 1000003 +
                 (uint32_t)(each->glyph * 65536 + (each->at.y - sights->from.y) * 256 + each->at.x - sights->from.x);
    return digest;
}

void narrator_tell_news(struct narrator *narrator, struct known_map *known_map, const struct status *status,
                        struct transcript *said)
{
    struct sights monsters = find_monsters(known_map);
    struct place before = known_map_at(known_map, narrator->hero);
    bool new_level = narrator->status.depth != status->depth;
    bool moved = new_level || !point_equal(narrator->hero, known_map->hero);
    uint32_t digest = digest_of(&monsters);

    tell_status_news(narrator, status, said);
    if (moved)
        tell_place(known_map, new_level || !before.in_room || !is_indoors(before.ground), said);
    if (moved || digest != narrator->monsters)
        sights_tell(&monsters, known_map, said);
    tell_features(known_map, is_news, said);
    FOR_EACH_MAP_POINT (at)
        known_map->places[at.y][at.x].untold = false;
    *narrator = (struct narrator){.status = *status, .hero = known_map->hero, .monsters = digest};
}

void narrator_look(const struct known_map *known_map, struct transcript *said)
{
    struct sights monsters = find_monsters(known_map);

    tell_place(known_map, true, said);
    if (is_indoors(known_map_at(known_map, known_map->hero).ground))
        tell_walls(known_map, said);
    sights_tell(&monsters, known_map, said);
    tell_features(known_map, is_at_hand, said);
}

void narrator_survey(const struct known_map *known_map, struct transcript *said)
{
    size_t start = said->length;

    tell_features(known_map, is_of_interest, said);
    if (said->length == start)
        transcript_add(said, "You know of nothing else on this level.\n");
}

void narrator_tell_status(const struct status *status, struct transcript *said)
{
    transcript_add(said,
                   "Level %d. Gold %d. Hit points %d of %d. Strength %d of %d. Armor %d. Experience level %d, with %d "
                   "points.%s%s%s\n",
                   status->depth, status->gold, status->hit_points, status->max_hit_points, status->strength,
                   status->max_strength, status->armor, status->level, status->experience, status->hunger ? " " : "",
                   status_hunger_name(status), status->hunger ? "." : "");
}

void narrator_print_map(const struct known_map *known_map, int width, struct transcript *said)
{
    struct box map = {known_map->hero, known_map->hero};

    FOR_EACH_MAP_POINT (at)
        if (known_map_at(known_map, at).shown > ' ')
            box_include(&map, at);
    if (map.most.x - map.least.x >= width) {
        map.least.x = (int8_t)CLAMP(known_map->hero.x - width / 2, map.least.x, map.most.x + 1 - width);
        map.most.x = (int8_t)(map.least.x + width - 1);
    }
    for (int y = map.least.y; y <= map.most.y; y++) {
        int end = map.most.x;

        while (end >= map.least.x && known_map->places[y][end].shown <= ' ')
            end--;
        for (int x = map.least.x; x <= end; x++)
            transcript_add(said, "%c", MAX(known_map->places[y][x].shown, ' '));
        transcript_add(said, "\n");
    }
}

void narrator_tell_chart(const struct view *view, struct transcript *said)
{
    struct sights marks = {.from = view->hero};

    FOR_EACH_MAP_POINT (at) {
        struct cell cell = screen_get(&view->screen, at);

        if ((cell.style & STYLE_ROLE) > ROLE_PASSAGE)
            sights_add(&marks, at, cell.glyph);
    }
    sights_tell(&marks, NULL, said);
}
