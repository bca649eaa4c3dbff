#include "server/map/seen_monsters.h"

#include "server/map/known_map.h"
#include <stdio.h>
#include <string.h>

enum { LONGEST_MOVE = 4 }; /* In one turn, of a monster that flies and is hasted. */

static uint32_t bit_of(int glyph)
{
    return 1U << (glyph - 'A');
}

void seen_monsters_note_frame(struct seen_monsters *monsters, const struct view *view, unsigned events)
{
    monsters->hurt |= (events & EVENT_HURT) != 0;
    for (int glyph = 'A'; events & EVENT_MESSAGE && glyph <= 'Z'; glyph++) {
        char name[SCREEN_COLUMNS];

        snprintf(name, sizeof name, "the %s", glyph_name(glyph));
        if (strcasestr(view->message, name))
            monsters->named |= bit_of(glyph);
    }
}

const struct seen_monster *seen_monsters_at(const struct seen_monsters *monsters, struct point at)
{
    for (int i = 0; i < monsters->count; i++)
        if (point_equal(monsters->list[i].at, at))
            return &monsters->list[i];
    return NULL;
}

const struct seen_monster *seen_monsters_awake_beside(const struct seen_monsters *monsters, struct point at)
{
    for (int i = 0; i < monsters->count; i++)
        if (monsters->list[i].awake && known_map_distance(monsters->list[i].at, at) == 1)
            return &monsters->list[i];
    return NULL;
}

/* By its role, since the letters of a long message cover part of the map. */
static char monster_shown(const struct view *view, struct point at)
{
    struct cell cell = screen_get(&view->screen, at);

    return (cell.style & STYLE_ROLE) == ROLE_MONSTER && glyph_is_monster(cell.glyph) ? cell.glyph : 0;
}

/* Takes out of `old` the nearest like monster that has left its place. Returns whether there was one. */
static bool take_origin(struct seen_monsters *old, const struct view *view, struct seen_monster *monster)
{
    struct seen_monster *origin = NULL;
    int least = LONGEST_MOVE + 1;

    for (struct seen_monster *each = old->list; each < old->list + old->count; each++) {
        int distance = known_map_distance(each->at, monster->at);

        if (each->glyph == monster->glyph && !monster_shown(view, each->at) && distance < least) {
            origin = each;
            least = distance;
        }
    }
    if (!origin)
        return false;
    monster->awake = origin->awake;
    monster->unreported = origin->unreported;
    origin->glyph = 0;
    return true;
}

/* No monster is ever found asleep in a doorway. */
static bool must_have_moved_to(struct place place)
{
    return place.shown == GLYPH_HERO || place.ground == GLYPH_DOOR || (place.in_room && place.shown == GLYPH_FLOOR);
}

/* Fills in what is known of a monster from the last update, and returns what is new about it. */
static enum monster_news identify(struct seen_monster *monster, struct seen_monsters *old,
                                  const struct known_map *before, const struct view *view)
{
    const struct seen_monster *same = seen_monsters_at(old, monster->at);
    bool was_in_view, was_awake;

    if (same) { /* Hallucination changes its letter at every turn. */
        monster->awake = same->awake;
        monster->unreported = same->unreported;
        return same->glyph == monster->glyph ? MONSTER_AS_BEFORE : MONSTER_CHANGED;
    }
    was_in_view = take_origin(old, view, monster);
    was_awake = monster->awake;
    monster->awake = was_in_view || must_have_moved_to(known_map_at(before, monster->at));
    if (!was_in_view)
        return MONSTER_APPEARED;
    return was_awake ? MONSTER_CHANGED : MONSTER_BEGAN_TO_MOVE;
}

/* A hero who hallucinates is told the wrong name, so a wound that is not accounted for is laid to all who are near. */
static void wake_fighters(struct seen_monsters *monsters, const struct seen_monsters *old, struct point hero)
{
    bool accounted_for = !old->hurt;

    for (int i = 0; i < monsters->count; i++)
        if (known_map_distance(monsters->list[i].at, hero) == 1 && old->named & bit_of(monsters->list[i].glyph))
            monsters->list[i].awake = true;
    accounted_for |= seen_monsters_awake_beside(monsters, hero) || !old->named;
    for (int i = 0; i < monsters->count && !accounted_for; i++)
        monsters->list[i].awake |= known_map_distance(monsters->list[i].at, hero) == 1;
}

/* Returns whether it is alarming. */
static bool add_monster(struct seen_monsters *monsters, struct seen_monsters *old, const struct known_map *before,
                        const struct view *view, struct point at)
{
    struct seen_monster monster = {.at = at, .glyph = monster_shown(view, at)};
    enum monster_news news;
    bool was_beside;

    if (!monster.glyph || monsters->count == MOST_SEEN_MONSTERS)
        return false;
    was_beside = seen_monsters_at(old, at) && known_map_distance(at, before->hero) == 1;
    news = identify(&monster, old, before, view);
    monster.unreported = MAX(monster.unreported, news);
    monsters->list[monsters->count++] = monster;
    return news > MONSTER_CHANGED || (known_map_distance(at, view->hero) == 1 && !was_beside);
}

bool seen_monsters_update(struct seen_monsters *monsters, const struct known_map *before, const struct view *view)
{
    struct seen_monsters old = *monsters;
    bool alarming = false;

    *monsters = (struct seen_monsters){0};
    for (int y = MAP_TOP; y <= MAP_BOTTOM; y++)
        for (int x = 0; x < SCREEN_COLUMNS; x++)
            if (glyph_is_monster(view->screen.cells[y][x].glyph))
                alarming |= add_monster(monsters, &old, before, view, (struct point){y, x});
    wake_fighters(monsters, &old, view->hero);
    return alarming;
}
