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

static void tell_ways(const struct atlas *atlas, struct transcript *said)
{
    bool in_door = atlas_at(atlas, atlas->hero).ground == GLYPH_DOOR;
    int count = 0;

    for (const struct direction *way = directions; way < directions + DIRECTION_COUNT; way++) {
        char ground = atlas_at(atlas, point_add(atlas->hero, way->step)).ground;

        if (!atlas_can_step(atlas, atlas->hero, way->step))
            continue;
        transcript_add(said, "%s%s", count++ == 0 ? " Ways: " : ", ", way->name);
        if (in_door ? is_indoors(ground) : ground == GLYPH_DOOR)
            transcript_add(said, in_door ? " into a room" : " to a door");
    }
    transcript_add(said, count > 0 ? ".\n" : "\n");
}

static void tell_room(const struct atlas *atlas, struct transcript *said)
{
    struct box room = {atlas->hero, atlas->hero};
    bool dark = false;

    FOR_EACH_MAP_POINT (at) {
        struct place place = atlas_at(atlas, at);

        if (!place.in_room || !is_indoors(place.ground))
            continue;
        dark |= place.shown == GLYPH_ROCK || atlas_is_unexplored(atlas, at);
        box_include(&room, at);
    }
    if (dark)
        transcript_add(said, "You are in a dark room.\n");
    else
        transcript_add(said, "You are in a room, %d by %d.\n", room.most.x - room.least.x + 1,
                       room.most.y - room.least.y + 1);
}

static void tell_walls(const struct atlas *atlas, struct transcript *said)
{
    int count = 0;

    for (const struct direction *way = directions; way < directions + STRAIGHT_DIRECTIONS; way++) {
        struct point at = atlas->hero;

        while (atlas_is_passable(atlas, at) && is_indoors(atlas_at(atlas, at).ground))
            at = point_add(at, way->step);
        if (atlas_at(atlas, at).ground)
            transcript_add(said, "%s%d %s", count++ == 0 ? "Walls: " : ", ", atlas_distance(atlas->hero, at),
                           way->name);
    }
    if (count > 0)
        transcript_add(said, ".\n");
}

static void tell_place(const struct atlas *atlas, bool new_room, struct transcript *said)
{
    char ground = atlas_at(atlas, atlas->hero).ground;

    if (ground == GLYPH_DOOR)
        transcript_add(said, "You are in door %d.", atlas_door_number(atlas, atlas->hero));
    else if (ground == GLYPH_PASSAGE)
        transcript_add(said, "You are in a passage.");
    if (!is_indoors(ground))
        tell_ways(atlas, said);
    else if (atlas_is_blind(atlas))
        transcript_add(said, "You cannot see what is around you.\n");
    else if (new_room)
        tell_room(atlas, said);
    if (ground == GLYPH_STAIRS)
        transcript_add(said, "You are on the stairs.\n");
}

static struct sights find_monsters(const struct atlas *atlas)
{
    struct sights monsters = {.from = atlas->hero};

    FOR_EACH_MAP_POINT (at)
        if (glyph_is_monster(atlas_at(atlas, at).shown))
            sights_add(&monsters, at, atlas_at(atlas, at).shown);
    return monsters;
}

/* Things first, then doors. */
static void tell_features(const struct atlas *atlas, bool (*is_wanted)(const struct atlas *, struct point),
                          struct transcript *said)
{
    struct sights things = {.from = atlas->hero}, doors = things;

    FOR_EACH_MAP_POINT (at) {
        char feature = atlas_at(atlas, at).feature;

        if (feature && !point_equal(at, atlas->hero) && is_wanted(atlas, at))
            sights_add(feature == GLYPH_DOOR ? &doors : &things, at, feature);
    }
    sights_tell(&things, atlas, said);
    sights_tell(&doors, atlas, said);
}

/* A door that was only passed on the way is not worth a line. */
static bool is_news(const struct atlas *atlas, struct point at)
{
    struct place place = atlas_at(atlas, at);

    return place.untold && (place.feature != GLYPH_DOOR || (place.in_room && !place.trodden));
}

static bool is_at_hand(const struct atlas *atlas, struct point at)
{
    struct place place = atlas_at(atlas, at);

    return place.in_room || place.feature == GLYPH_STAIRS || atlas_distance(atlas->hero, at) == 1;
}

static bool is_of_interest(const struct atlas *atlas, struct point at)
{
    return atlas_at(atlas, at).feature != GLYPH_DOOR || atlas_is_unexplored(atlas, at);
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

void narrator_tell_news(struct narrator *narrator, struct atlas *atlas, const struct status *status,
                        struct transcript *said)
{
    struct sights monsters = find_monsters(atlas);
    struct place before = atlas_at(atlas, narrator->hero);
    bool new_level = narrator->status.depth != status->depth;
    bool moved = new_level || !point_equal(narrator->hero, atlas->hero);
    uint32_t digest = digest_of(&monsters);

    tell_status_news(narrator, status, said);
    if (moved)
        tell_place(atlas, new_level || !before.in_room || !is_indoors(before.ground), said);
    if (moved || digest != narrator->monsters)
        sights_tell(&monsters, atlas, said);
    tell_features(atlas, is_news, said);
    FOR_EACH_MAP_POINT (at)
        atlas->places[at.y][at.x].untold = false;
    *narrator = (struct narrator){.status = *status, .hero = atlas->hero, .monsters = digest};
}

void narrator_look(const struct atlas *atlas, struct transcript *said)
{
    struct sights monsters = find_monsters(atlas);

    tell_place(atlas, true, said);
    if (is_indoors(atlas_at(atlas, atlas->hero).ground))
        tell_walls(atlas, said);
    sights_tell(&monsters, atlas, said);
    tell_features(atlas, is_at_hand, said);
}

void narrator_survey(const struct atlas *atlas, struct transcript *said)
{
    size_t start = said->length;

    tell_features(atlas, is_of_interest, said);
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

void narrator_print_map(const struct atlas *atlas, int width, struct transcript *said)
{
    struct box map = {atlas->hero, atlas->hero};

    FOR_EACH_MAP_POINT (at)
        if (atlas_at(atlas, at).shown > ' ')
            box_include(&map, at);
    if (map.most.x - map.least.x >= width) {
        map.least.x = (int8_t)CLAMP(atlas->hero.x - width / 2, map.least.x, map.most.x + 1 - width);
        map.most.x = (int8_t)(map.least.x + width - 1);
    }
    for (int y = map.least.y; y <= map.most.y; y++) {
        int end = map.most.x;

        while (end >= map.least.x && atlas->places[y][end].shown <= ' ')
            end--;
        for (int x = map.least.x; x <= end; x++)
            transcript_add(said, "%c", MAX(atlas->places[y][x].shown, ' '));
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
