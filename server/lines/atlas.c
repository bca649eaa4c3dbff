#include "server/lines/atlas.h"

#include "protocol/text.h"
#include "server/lines/words.h"
#include <limits.h>
#include <stdlib.h>
#include <string.h>

int atlas_distance(struct point from, struct point to)
{
    return MAX(abs(from.y - to.y), abs(from.x - to.x));
}

int atlas_door_number(const struct atlas *atlas, struct point at)
{
    for (int i = 0; i < atlas->door_count; i++)
        if (point_equal(atlas->doors[i], at))
            return i + 1;
    return 0;
}

bool atlas_is_passable(const struct atlas *atlas, struct point at)
{
    char ground = atlas_at(atlas, at).ground;

    return ground && !glyph_is_wall(ground);
}

/* No one cuts a corner, which also keeps a doorway from being taken at a slant. */
bool atlas_can_step(const struct atlas *atlas, struct point from, struct point step)
{
    struct point to = point_add(from, step);

    return atlas_is_passable(atlas, to) && atlas_is_passable(atlas, (struct point){from.y, to.x}) &&
           atlas_is_passable(atlas, (struct point){to.y, from.x});
}

bool atlas_is_blind(const struct atlas *atlas)
{
    for (int i = 0; i < DIRECTION_COUNT && atlas_at(atlas, atlas->hero).ground == GLYPH_FLOOR; i++)
        if (!atlas_at(atlas, point_add(atlas->hero, directions[i].step)).ground)
            return true;
    return false;
}

bool atlas_is_unexplored(const struct atlas *atlas, struct point at)
{
    for (int i = 0; i < STRAIGHT_DIRECTIONS; i++)
        if (!atlas_at(atlas, point_add(at, directions[i].step)).ground)
            return !atlas_at(atlas, at).trodden;
    return false;
}

/* What something is standing on, to judge by what is beside it. */
static char guess_ground(const struct atlas *atlas, const struct screen *screen, struct point at)
{
    for (int i = 0; i < STRAIGHT_DIRECTIONS; i++) {
        struct point beside = point_add(at, directions[i].step);

        if (screen_get(screen, beside).glyph == GLYPH_PASSAGE || atlas_at(atlas, beside).ground == GLYPH_PASSAGE)
            return GLYPH_PASSAGE;
    }
    return GLYPH_FLOOR;
}

/* Those that come into view together are numbered from the nearest. */
static void number_door(struct atlas *atlas, struct point at, int first_new)
{
    int place = atlas->door_count;

    if (atlas_door_number(atlas, at) || place == MOST_DOORS)
        return;
    for (; place > first_new && atlas_distance(atlas->hero, atlas->doors[place - 1]) > atlas_distance(atlas->hero, at);
         place--)
        atlas->doors[place] = atlas->doors[place - 1];
    atlas->doors[place] = at;
    atlas->door_count++;
}

/* A door, the stairs, a trap or an item. */
static bool is_feature(char glyph)
{
    return !strchr(" .#-|@", glyph) && !glyph_is_monster(glyph);
}

static void learn_ground(struct atlas *atlas, const struct screen *screen, struct point at)
{
    struct place *place = &atlas->places[at.y][at.x];
    char glyph = screen_get(screen, at).glyph;

    place->covered |= glyph_is_monster(glyph) && !place->ground;
    if (glyph == GLYPH_ROCK) /* Or floor that has gone dark. */
        return;
    if (strchr(".#+-|%^", glyph))
        place->ground = glyph;
    else if (!atlas_is_passable(atlas, at) || (is_feature(glyph) && strchr("%^", place->ground)))
        place->ground = guess_ground(atlas, screen, at);
}

static void learn_feature(struct atlas *atlas, struct place *place, char glyph)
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
        atlas->news += feature != GLYPH_DOOR;
    }
    place->feature = feature;
}

/* The screen shows something else there than it did. */
static void learn(struct atlas *atlas, const struct screen *screen, struct point at, int first_new_door)
{
    struct place *place = &atlas->places[at.y][at.x];
    char glyph = screen_get(screen, at).glyph;

    learn_ground(atlas, screen, at);
    learn_feature(atlas, place, glyph);
    place->shown = glyph;
    if (glyph == GLYPH_DOOR)
        number_door(atlas, at, first_new_door);
}

static void mark_room(struct atlas *atlas)
{
    struct point queue[SCREEN_ROWS * SCREEN_COLUMNS];
    int tail = 0;

    if (atlas_at(atlas, atlas->hero).ground != GLYPH_PASSAGE) {
        atlas->places[atlas->hero.y][atlas->hero.x].in_room = true;
        queue[tail++] = atlas->hero;
    }
    for (int head = 0; head < tail; head++)
        for (int i = 0; i < STRAIGHT_DIRECTIONS; i++) {
            struct point to = point_add(queue[head], directions[i].step);
            struct place place = atlas_at(atlas, to);

            if (!atlas_is_passable(atlas, to) || place.in_room || place.ground == GLYPH_PASSAGE)
                continue;
            atlas->places[to.y][to.x].in_room = true;
            if (place.ground != GLYPH_DOOR)
                queue[tail++] = to;
        }
}

void atlas_update(struct atlas *atlas, const struct view *view)
{
    int message_rows = text_count_lines(view->message, SCREEN_TEXT_WIDTH); /* A long one borrows from the map. */
    int monsters = 0, beside = 0, known_doors;
    bool indoors;

    if (view->status.depth != atlas->depth)
        *atlas = (struct atlas){.depth = view->status.depth, .news = atlas->news + 1};
    known_doors = atlas->door_count;
    atlas->hero = view->hero;
    indoors = atlas_at(atlas, atlas->hero).in_room && atlas_at(atlas, atlas->hero).ground != GLYPH_DOOR;
    FOR_EACH_MAP_POINT (at) {
        struct place *place = &atlas->places[at.y][at.x];

        if (at.y >= message_rows && view->screen.cells[at.y][at.x].glyph != place->shown)
            learn(atlas, &view->screen, at, known_doors);
        if (glyph_is_monster(place->shown)) {
            monsters++;
            beside += atlas_distance(at, atlas->hero) == 1;
        } else if (place->covered) { /* From outside, a monster's place is drawn as floor, whatever it is. */
            place->covered = !(place->in_room && indoors) && atlas_distance(at, atlas->hero) > 1;
        }
        place->in_room = false;
    }
    atlas->news += monsters > atlas->monsters || beside > atlas->monsters_beside;
    atlas->monsters = monsters;
    atlas->monsters_beside = beside;
    atlas->places[view->hero.y][view->hero.x].trodden = true;
    mark_room(atlas);
}

void atlas_note_search(struct atlas *atlas)
{
    FOR_EACH_MAP_POINT (at)
        if (atlas_distance(at, atlas->hero) <= 1 && atlas->places[at.y][at.x].searches < UINT8_MAX)
            atlas->places[at.y][at.x].searches++;
}

void atlas_doubt_stairs(struct atlas *atlas)
{
    struct place *place = &atlas->places[atlas->hero.y][atlas->hero.x];

    place->ground = GLYPH_FLOOR;
    place->feature = 0;
}

/* What is in this room counts as nearer than what is behind a wall, and so does what can be reached in one step. */
static int remoteness(const struct atlas *atlas, struct point at)
{
    struct point offset = {at.y - atlas->hero.y, at.x - atlas->hero.x};
    int distance = atlas_distance(at, atlas->hero);

    if (distance <= 1)
        return distance + !atlas_can_step(atlas, atlas->hero, offset);
    return distance + 1 + (atlas_at(atlas, at).in_room ? 0 : SCREEN_COLUMNS);
}

static bool find(const struct atlas *atlas, const char *words, bool monster, struct point *nearest)
{
    int least = INT_MAX;

    FOR_EACH_MAP_POINT (at) {
        struct place place = atlas_at(atlas, at);
        char glyph = monster ? place.shown : place.feature;
        const char *name = glyph_name(glyph);

        if (name && glyph_is_monster(glyph) == monster && words_describe(words, name) &&
            remoteness(atlas, at) < least) {
            least = remoteness(atlas, at);
            *nearest = at;
        }
    }
    return least < INT_MAX;
}

bool atlas_find_monster(const struct atlas *atlas, const char *words, struct point *nearest)
{
    return find(atlas, words, true, nearest);
}

bool atlas_find_feature(const struct atlas *atlas, const char *words, struct point *nearest)
{
    return find(atlas, words, false, nearest);
}
