#include "server/lines/narrator.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SIGHTS = 16, MOST_DOORS_TOLD = 6 };

/* The nearest few, nearest first. */
struct sights {
    struct point from;
    int count, left_out;
    struct sight {
        struct point at;
        char glyph;
    } list[MOST_SIGHTS];
};

static int distance(struct point a, struct point b)
{
    return MAX(abs(a.y - b.y), abs(a.x - b.x));
}

static void add_sight(struct sights *sights, struct point at, char glyph)
{
    int place = sights->count;

    while (place > 0 && distance(sights->from, sights->list[place - 1].at) > distance(sights->from, at))
        place--;
    if (sights->count == MOST_SIGHTS)
        sights->left_out++;
    else
        sights->count++;
    if (place == MOST_SIGHTS)
        return;
    memmove(sights->list + place + 1, sights->list + place, (size_t)(sights->count - 1 - place) * sizeof *sights->list);
    sights->list[place] = (struct sight){at, glyph};
}

static void tell_bearing(struct point from, struct point to, struct transcript *said)
{
    struct point offset = {to.y - from.y, to.x - from.x};

    if (point_equal(from, to))
        transcript_add(said, "here");
    else if (distance(from, to) == 1)
        transcript_add(said, "next to you, %s", direction_of_step(offset)->name);
    else if (offset.y == 0 || offset.x == 0)
        transcript_add(said, "%d %s", distance(from, to), direction_of_step(offset)->name);
    else
        transcript_add(said, "%d %s, %d %s", abs(offset.y), offset.y < 0 ? "north" : "south", abs(offset.x),
                       offset.x < 0 ? "west" : "east");
}

/* `atlas` numbers the doors, and may be NULL if there are none. */
static void tell_sights(const struct sights *sights, const struct atlas *atlas, struct transcript *said)
{
    for (const struct sight *sight = sights->list; sight < sights->list + sights->count; sight++) {
        const char *name = glyph_name(sight->glyph) ? glyph_name(sight->glyph) : "something";

        transcript_add(said, "%c%s", toupper(name[0]), name + 1);
        if (sight->glyph == GLYPH_DOOR && atlas)
            transcript_add(said, " %d%s", atlas_door_number(atlas, sight->at),
                           atlas_at(atlas, sight->at).trodden ? " (used)" : "");
        transcript_add(said, ": ");
        tell_bearing(sights->from, sight->at, said);
        transcript_add(said, ".\n");
    }
    if (sights->left_out > 0)
        transcript_add(said, "And %d more, farther off.\n", sights->left_out);
}

static void tell_place(const struct atlas *atlas, bool in_full, struct transcript *said)
{
    struct place here = atlas_at(atlas, atlas->hero);
    const char *separator = " Ways: ";
    int ways = 0;

    for (int i = 0; i < DIRECTION_COUNT; i++)
        ways += atlas_can_step(atlas, atlas->hero, directions[i].step);
    if (here.ground == GLYPH_DOOR)
        transcript_add(said, "You are in door %d.", atlas_door_number(atlas, atlas->hero));
    else if (here.ground == GLYPH_STAIRS)
        transcript_add(said, "You are on the stairs.");
    else
        transcript_add(said, here.ground == GLYPH_PASSAGE ? "You are in a passage." : "You are in a room.");
    for (int i = 0; i < DIRECTION_COUNT && ways < DIRECTION_COUNT; i++)
        if ((in_full || here.ground == GLYPH_PASSAGE || here.ground == GLYPH_DOOR) &&
            atlas_can_step(atlas, atlas->hero, directions[i].step)) {
            transcript_add(said, "%s%s", separator, directions[i].name);
            separator = ", ";
        }
    transcript_add(said, separator[0] == ',' ? ".\n" : "\n");
}

static struct sights find_monsters(const struct atlas *atlas)
{
    struct sights monsters = {.from = atlas->hero};

    FOR_EACH_MAP_POINT(at)
    if (glyph_is_monster(atlas_at(atlas, at).shown))
        add_sight(&monsters, at, atlas_at(atlas, at).shown);
    return monsters;
}

static void tell_status_news(const struct status *old, const struct status *now, struct transcript *said)
{
    if (now->depth != old->depth)
        transcript_add(said, "Level %d of the dungeon.\n", now->depth);
    /* Healing is told only when it is complete, or it would drown all else. */
    if (now->hit_points < old->hit_points || now->max_hit_points != old->max_hit_points ||
        (now->hit_points != old->hit_points && now->hit_points == now->max_hit_points))
        transcript_add(said, "Hit points: %d of %d.\n", now->hit_points, now->max_hit_points);
    if (old->depth > 0 && now->strength != old->strength)
        transcript_add(said, "Strength: %d of %d.\n", now->strength, now->max_strength);
    if (old->depth > 0 && now->armor != old->armor)
        transcript_add(said, "Armor: %d.\n", now->armor);
    if (now->hunger != old->hunger && now->hunger != HUNGER_NONE)
        transcript_add(said, "%s.\n", status_hunger_name(now));
}

void narrator_tell_news(struct narrator *narrator, struct atlas *atlas, const struct status *status,
                        struct transcript *said)
{
    struct sights monsters = find_monsters(atlas), features = {.from = atlas->hero};
    uint32_t digest = 0;

    for (const struct sight *each = monsters.list; each < monsters.list + monsters.count; each++)
        digest = digest * 1000003 +
                 (uint32_t)(each->glyph * 65536 + (each->at.y - atlas->hero.y) * 256 + each->at.x - atlas->hero.x);
    FOR_EACH_MAP_POINT(at)
    {
        struct place *place = &atlas->places[at.y][at.x];

        if (place->untold && !place->trodden)
            add_sight(&features, at, place->feature);
        place->untold = false;
    }
    tell_status_news(&narrator->status, status, said);
    if (!point_equal(narrator->hero, atlas->hero) || narrator->status.depth != status->depth)
        tell_place(atlas, false, said);
    if (digest != narrator->monsters)
        tell_sights(&monsters, atlas, said);
    tell_sights(&features, atlas, said);
    *narrator = (struct narrator){*status, atlas->hero, digest};
}

void narrator_look(const struct atlas *atlas, struct transcript *said)
{
    struct sights monsters = find_monsters(atlas), things = {.from = atlas->hero}, doors = things;

    FOR_EACH_MAP_POINT(at)
    {
        char feature = atlas_at(atlas, at).feature;

        if (feature && !point_equal(at, atlas->hero))
            add_sight(feature == GLYPH_DOOR ? &doors : &things, at, feature);
    }
    doors.left_out += MAX(doors.count - MOST_DOORS_TOLD, 0);
    doors.count = MIN(doors.count, MOST_DOORS_TOLD);
    tell_place(atlas, true, said);
    tell_sights(&monsters, atlas, said);
    tell_sights(&things, atlas, said);
    tell_sights(&doors, atlas, said);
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

void narrator_print_map(const struct atlas *atlas, struct transcript *said)
{
    struct point least = atlas->hero, most = atlas->hero;

    FOR_EACH_MAP_POINT(at)
    if (atlas_at(atlas, at).shown > ' ') {
        least = (struct point){MIN(least.y, at.y), MIN(least.x, at.x)};
        most = (struct point){MAX(most.y, at.y), MAX(most.x, at.x)};
    }
    for (int y = least.y; y <= most.y; y++) {
        int end = most.x;

        while (end >= least.x && atlas->places[y][end].shown <= ' ')
            end--;
        for (int x = least.x; x <= end; x++)
            transcript_add(said, "%c", MAX(atlas->places[y][x].shown, ' '));
        transcript_add(said, "\n");
    }
}

void narrator_tell_chart(const struct view *view, struct transcript *said)
{
    struct sights marks = {.from = view->hero};

    FOR_EACH_MAP_POINT(at)
    {
        struct cell cell = screen_get(&view->screen, at);

        if ((cell.style & STYLE_ROLE) > ROLE_PASSAGE)
            add_sight(&marks, at, cell.glyph);
    }
    tell_sights(&marks, NULL, said);
}
