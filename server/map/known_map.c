#include "server/map/known_map.h"

#include "protocol/text.h"
#include <stdlib.h>
#include <string.h>

int known_map_distance(struct point from, struct point to)
{
    return MAX(abs(from.y - to.y), abs(from.x - to.x));
}

int known_map_door_number(const struct known_map *known_map, struct point at)
{
    for (int i = 0; i < known_map->door_count; i++)
        if (point_equal(known_map->doors[i], at))
            return i + 1;
    return 0;
}

bool known_map_is_passable(const struct known_map *known_map, struct point at)
{
    char ground = known_map_at(known_map, at).ground;

    return ground && !glyph_is_wall(ground);
}

/* No one cuts a corner, which also keeps a doorway from being taken at a slant. */
bool known_map_can_step(const struct known_map *known_map, struct point from, struct point step)
{
    struct point to = point_add(from, step);

    return known_map_is_passable(known_map, to) && known_map_is_passable(known_map, (struct point){from.y, to.x}) &&
           known_map_is_passable(known_map, (struct point){to.y, from.x});
}

bool known_map_is_blind(const struct known_map *known_map)
{
    for (int i = 0; i < DIRECTION_COUNT && known_map_at(known_map, known_map->hero).ground == GLYPH_FLOOR; i++)
        if (!known_map_at(known_map, point_add(known_map->hero, directions[i].step)).ground)
            return true;
    return false;
}

bool known_map_is_unexplored(const struct known_map *known_map, struct point at)
{
    for (int i = 0; i < STRAIGHT_DIRECTIONS; i++)
        if (!known_map_at(known_map, point_add(at, directions[i].step)).ground)
            return !known_map_at(known_map, at).trodden;
    return false;
}

/* What something is standing on, to judge by what is beside it. */
static char terminal_detect_ground(const struct known_map *known_map, const struct screen *screen, struct point at)
{
    for (int i = 0; i < STRAIGHT_DIRECTIONS; i++) {
        struct point beside = point_add(at, directions[i].step);

        if (screen_get(screen, beside).glyph == GLYPH_PASSAGE ||
            known_map_at(known_map, beside).ground == GLYPH_PASSAGE)
            return GLYPH_PASSAGE;
    }
    return GLYPH_FLOOR;
}

/* Those that come into view together are numbered from the nearest. */
static void number_door(struct known_map *known_map, struct point at, int first_new)
{
    int place = known_map->door_count;

    if (known_map_door_number(known_map, at) || place == MOST_DOORS)
        return;
    for (; place > first_new &&
           known_map_distance(known_map->hero, known_map->doors[place - 1]) > known_map_distance(known_map->hero, at);
         place--)
        known_map->doors[place] = known_map->doors[place - 1];
    known_map->doors[place] = at;
    known_map->door_count++;
}

/* A door, the stairs, a trap or an item. */
static bool is_feature(char glyph)
{
    return !strchr(" .#-|@", glyph) && !glyph_is_monster(glyph);
}

static void learn_ground(struct known_map *known_map, const struct screen *screen, struct point at)
{
    struct place *place = &known_map->places[at.y][at.x];
    char glyph = screen_get(screen, at).glyph;

    place->covered |= glyph_is_monster(glyph) && !place->ground;
    if (glyph == GLYPH_ROCK) /* Or floor that has gone dark. */
        return;
    if (strchr(".#+-|%^", glyph))
        place->ground = glyph;
    else if (!known_map_is_passable(known_map, at) || (is_feature(glyph) && strchr("%^", place->ground)))
        place->ground = terminal_detect_ground(known_map, screen, at);
}

static void learn_feature(struct known_map *known_map, struct place *place, char glyph)
{
    char feature = is_feature(glyph) ? glyph : 0;
    bool just_left = place->shown == GLYPH_HERO;

    if (glyph == GLYPH_HERO && place->feature != place->ground) /* An item is taken to be picked up. */
        place->feature = 0;
    if (glyph == GLYPH_HERO || glyph_is_monster(glyph) || feature == place->feature)
        return;
    /* One item turning into another is hallucination, and would be news at every step. */
    if (feature && !just_left && (!place->feature || feature == GLYPH_STAIRS)) {
        place->untold = true;
        known_map->news += feature != GLYPH_DOOR;
    }
    place->feature = feature;
}

/* The screen shows something else there than it did. */
static void learn(struct known_map *known_map, const struct screen *screen, struct point at, int first_new_door)
{
    struct place *place = &known_map->places[at.y][at.x];
    char glyph = screen_get(screen, at).glyph;

    learn_ground(known_map, screen, at);
    learn_feature(known_map, place, glyph);
    place->shown = glyph;
    if (glyph == GLYPH_DOOR)
        number_door(known_map, at, first_new_door);
}

static void mark_room(struct known_map *known_map)
{
    struct point queue[SCREEN_ROWS * SCREEN_COLUMNS];
    int tail = 0;

    if (known_map_at(known_map, known_map->hero).ground != GLYPH_PASSAGE) {
        known_map->places[known_map->hero.y][known_map->hero.x].in_room = true;
        queue[tail++] = known_map->hero;
    }
    for (int head = 0; head < tail; head++)
        for (int i = 0; i < STRAIGHT_DIRECTIONS; i++) {
            struct point to = point_add(queue[head], directions[i].step);
            struct place place = known_map_at(known_map, to);

            if (!known_map_is_passable(known_map, to) || place.in_room || place.ground == GLYPH_PASSAGE)
                continue;
            known_map->places[to.y][to.x].in_room = true;
            if (place.ground != GLYPH_DOOR)
                queue[tail++] = to;
        }
}

void known_map_update(struct known_map *known_map, const struct view *view)
{
    int message_rows = text_count_lines(view->message, SCREEN_TEXT_WIDTH); /* A long one borrows from the map. */
    int monsters = 0, beside = 0, known_doors;
    bool indoors;

    if (view->status.depth != known_map->depth)
        *known_map = (struct known_map){.depth = view->status.depth, .news = known_map->news + 1};
    known_doors = known_map->door_count;
    known_map->hero = view->hero;
    indoors = known_map_at(known_map, known_map->hero).in_room &&
              known_map_at(known_map, known_map->hero).ground != GLYPH_DOOR;
    FOR_EACH_MAP_POINT (at) {
        struct place *place = &known_map->places[at.y][at.x];

        if (at.y >= message_rows && view->screen.cells[at.y][at.x].glyph != place->shown)
            learn(known_map, &view->screen, at, known_doors);
        if (glyph_is_monster(place->shown)) {
            monsters++;
            beside += known_map_distance(at, known_map->hero) == 1;
        } else if (place->covered) { /* From outside, a monster's place is drawn as floor, whatever it is. */
            place->covered = !(place->in_room && indoors) && known_map_distance(at, known_map->hero) > 1;
        }
        place->in_room = false;
    }
    known_map->news += monsters > known_map->monsters || beside > known_map->monsters_beside;
    known_map->monsters = monsters;
    known_map->monsters_beside = beside;
    known_map->places[view->hero.y][view->hero.x].trodden = true;
    mark_room(known_map);
}

void known_map_note_search(struct known_map *known_map)
{
    FOR_EACH_MAP_POINT (at)
        if (known_map_distance(at, known_map->hero) <= 1 && known_map->places[at.y][at.x].searches < UINT8_MAX)
            known_map->places[at.y][at.x].searches++;
}

void known_map_doubt_stairs(struct known_map *known_map)
{
    struct place *place = &known_map->places[known_map->hero.y][known_map->hero.x];

    place->ground = GLYPH_FLOOR;
    place->feature = 0;
}
