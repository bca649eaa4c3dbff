#include "server/map/known_map.h"

#include "protocol/text.h"
#include <stdlib.h>
#include <string.h>

int known_map_distance(struct point from, struct point to)
{
    return MAX(abs(from.y - to.y), abs(from.x - to.x));
}

int known_map_door_number(const struct known_map *map, struct point at)
{
    for (int i = 0; i < map->door_count; i++)
        if (point_equal(map->doors[i], at))
            return i + 1;
    return 0;
}

unsigned known_map_plain_steps(const struct known_map *map, struct point from)
{
    unsigned steps = 0;

    if (!known_map_is_passable(map, from))
        return 0;
    for (int i = 0; i < DIRECTION_COUNT; i++) {
        struct place ahead;

        if (!known_map_can_step(map, from, directions[i].step))
            continue;
        ahead = known_map_at(map, point_add(from, directions[i].step));
        if (ahead.ground != GLYPH_TRAP && !ahead.covered && !glyph_is_monster(ahead.shown))
            steps |= 1U << i;
    }
    return steps;
}

bool known_map_is_blind(const struct known_map *map)
{
    for (int i = 0; i < DIRECTION_COUNT && known_map_at(map, map->hero).ground == GLYPH_FLOOR; i++)
        if (!known_map_at(map, point_add(map->hero, directions[i].step)).ground)
            return true;
    return false;
}

bool known_map_has_new_item(const struct known_map *map, struct point at)
{
    struct place place = known_map_at(map, at);

    return place.feature && place.feature != place.ground && !place.left;
}

bool known_map_has_any_new_item(const struct known_map *map)
{
    for (int y = MAP_TOP; y <= MAP_BOTTOM; y++)
        for (int x = 0; x < SCREEN_COLUMNS; x++)
            if (map->places[y][x].feature && known_map_has_new_item(map, (struct point){y, x}))
                return true;
    return false;
}

bool known_map_is_unexplored(const struct known_map *map, struct point at)
{
    for (int i = 0; i < STRAIGHT_DIRECTIONS; i++)
        if (!known_map_at(map, point_add(at, directions[i].step)).ground)
            return !known_map_at(map, at).visited;
    return false;
}

/* What something is standing on, to judge by what is beside it. */
static char guess_ground(const struct known_map *map, const struct screen *screen, struct point at)
{
    for (int i = 0; i < STRAIGHT_DIRECTIONS; i++) {
        struct point beside = point_add(at, directions[i].step);

        if (screen_get(screen, beside).glyph == GLYPH_PASSAGE || known_map_at(map, beside).ground == GLYPH_PASSAGE)
            return GLYPH_PASSAGE;
    }
    return GLYPH_FLOOR;
}

/* Doors that come into view together are numbered from the nearest. */
static void number_door(struct known_map *map, struct point at, int first_new)
{
    int place = map->door_count;

    if (known_map_door_number(map, at) || place == MOST_DOORS)
        return;
    for (;
         place > first_new && known_map_distance(map->hero, map->doors[place - 1]) > known_map_distance(map->hero, at);
         place--)
        map->doors[place] = map->doors[place - 1];
    map->doors[place] = at;
    map->door_count++;
}

/* A door, the stairs, a trap or an item. */
static bool is_feature(char glyph)
{
    return !strchr(" .#-|@", glyph) && !glyph_is_monster(glyph);
}

static void learn_ground(struct known_map *map, const struct screen *screen, struct point at)
{
    struct place *place = &map->places[at.y][at.x];
    char glyph = screen_get(screen, at).glyph;

    place->covered |= glyph_is_monster(glyph) && !place->ground;
    if (glyph == GLYPH_ROCK) /* Or floor that has gone dark. */
        return;
    if (strchr(".#+-|%^", glyph))
        place->ground = glyph;
    else if (!known_map_is_passable(map, at) || (is_feature(glyph) && strchr("%^", place->ground)))
        place->ground = guess_ground(map, screen, at);
}

static void learn_feature(struct known_map *map, struct place *place, char glyph)
{
    char feature = is_feature(glyph) ? glyph : 0;
    bool just_left = place->shown == GLYPH_HERO;

    if (glyph == GLYPH_HERO && place->feature != place->ground) /* An item is taken to be picked up. */
        place->feature = 0;
    if (glyph == GLYPH_HERO || glyph_is_monster(glyph))
        return;
    place->left = feature && feature != place->ground && (place->left || just_left);
    if (feature == place->feature)
        return;
    /* One item turning into another is hallucination, and would be news at every step. */
    if (feature && (!place->feature || feature == GLYPH_STAIRS)) {
        place->unreported = true;
        map->news += feature != GLYPH_DOOR && !just_left;
    }
    place->feature = feature;
}

/* For a cell whose glyph has changed. */
static void learn(struct known_map *map, const struct screen *screen, struct point at, int first_new_door)
{
    struct place *place = &map->places[at.y][at.x];
    char glyph = screen_get(screen, at).glyph;

    learn_ground(map, screen, at);
    learn_feature(map, place, glyph);
    place->shown = glyph;
    if (glyph == GLYPH_DOOR)
        number_door(map, at, first_new_door);
}

static void mark_room(struct known_map *map)
{
    struct point queue[SCREEN_ROWS * SCREEN_COLUMNS];
    int tail = 0;

    if (known_map_at(map, map->hero).ground != GLYPH_PASSAGE) {
        map->places[map->hero.y][map->hero.x].in_room = true;
        queue[tail++] = map->hero;
    }
    for (int head = 0; head < tail; head++)
        for (int i = 0; i < STRAIGHT_DIRECTIONS; i++) {
            struct point to = point_add(queue[head], directions[i].step);
            struct place place = known_map_at(map, to);

            if (!known_map_is_passable(map, to) || place.in_room || place.ground == GLYPH_PASSAGE)
                continue;
            map->places[to.y][to.x].in_room = true;
            if (place.ground != GLYPH_DOOR)
                queue[tail++] = to;
        }
}

/* Text covers the map where a message is long. */
static bool is_map_shown(const struct view *view, struct point at, int text_rows)
{
    struct cell cell = screen_get(&view->screen, at);

    return at.y >= text_rows && (cell.glyph == GLYPH_ROCK || (cell.style & STYLE_ROLE) != ROLE_TEXT);
}

void known_map_update(struct known_map *map, const struct view *view)
{
    char top_line[VIEW_TOP_LINE_SIZE];
    int text_rows, known_doors;
    bool indoors;

    view_top_line(view, top_line);
    text_rows = text_count_lines(top_line, SCREEN_TEXT_WIDTH);
    if (view->status.depth != map->depth)
        *map = (struct known_map){.depth = view->status.depth, .news = map->news + 1};
    map->news += seen_monsters_update(&map->monsters, map, view);
    known_doors = map->door_count;
    map->hero = view->hero;
    indoors = known_map_at(map, map->hero).in_room && known_map_at(map, map->hero).ground != GLYPH_DOOR;
    for (int y = MAP_TOP; y <= MAP_BOTTOM; y++)
        for (int x = 0; x < SCREEN_COLUMNS; x++) {
            struct place *place = &map->places[y][x];
            bool differs = view->screen.cells[y][x].glyph != place->shown;

            if (!differs && !place->covered && !place->in_room) /* Most places, at every step. */
                continue;
            if (differs && is_map_shown(view, (struct point){y, x}, text_rows))
                learn(map, &view->screen, (struct point){y, x}, known_doors);
            /* From outside, a monster's place is drawn as floor, whatever it is. */
            if (place->covered && !glyph_is_monster(place->shown))
                place->covered =
                    !(place->in_room && indoors) && known_map_distance((struct point){y, x}, map->hero) > 1;
            place->in_room = false;
        }
    map->places[view->hero.y][view->hero.x].visited = true;
    mark_room(map);
}

/* A question can follow something that changes the map, as when a potion is drunk and then named. */
bool known_map_can_learn(const struct view *view)
{
    return view->layout == LAYOUT_MAP && (view->wait == WAIT_COMMAND || view->wait == WAIT_ANSWER) &&
           view->status.depth > 0;
}

void known_map_follow(struct known_map *map, const struct view *view, unsigned events)
{
    seen_monsters_note_frame(&map->monsters, view, events);
    if (known_map_can_learn(view))
        known_map_update(map, view);
}

void known_map_note_search(struct known_map *map)
{
    FOR_EACH_MAP_POINT (at)
        if (known_map_distance(at, map->hero) <= 1 && map->places[at.y][at.x].searches < UINT8_MAX)
            map->places[at.y][at.x].searches++;
}

void known_map_forget_stairs(struct known_map *map)
{
    struct place *place = &map->places[map->hero.y][map->hero.x];

    if (place->ground != GLYPH_STAIRS)
        return;
    place->ground = GLYPH_FLOOR;
    place->feature = 0;
}
