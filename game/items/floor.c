#include "game/items/floor.h"

#include "game/actors/sight.h"
#include "game/state.h"
#include <string.h>

struct floor_item *floor_next(struct game *game, int carrier, struct floor_item *previous)
{
    struct floor *floor = &game->floor;

    for (int i = (previous ? (int)(previous - floor->items) : floor->count) - 1; i >= 0; i--)
        if (floor->items[i].carrier == carrier)
            return &floor->items[i];
    return NULL;
}

struct floor_item *floor_at(struct game *game, struct point at)
{
    FOR_EACH_FLOOR_ITEM (thing, game)
        if (point_equal(thing->at, at))
            return thing;
    return NULL;
}

bool floor_is_bare(struct game *game)
{
    return !floor_next(game, 0, NULL);
}

bool floor_is_full(const struct game *game)
{
    return game->floor.count == FLOOR_CAPACITY;
}

bool floor_scares_at(struct game *game, struct point at)
{
    const struct floor_item *thing = level_glyph_at(game, at) == GLYPH_SCROLL ? floor_at(game, at) : NULL;

    return thing && thing->item.kind == SCROLL_SCARE_MONSTER;
}

static bool add(struct game *game, const struct item *item, struct point at, int carrier)
{
    struct floor_item *thing;

    if (floor_is_full(game))
        return false;
    thing = &game->floor.items[game->floor.count++];
    *thing = (struct floor_item){*item, ++game->serial, at, carrier};
    thing->item.letter = 0;
    return true;
}

void floor_put(struct game *game, const struct item *item, struct point at)
{
    if (add(game, item, at, 0))
        level_tile(&game->level, at)->glyph = item_glyph(item);
}

void floor_give(struct game *game, const struct item *item, const struct monster *carrier)
{
    add(game, item, carrier->at, carrier->id);
}

struct item floor_take(struct game *game, struct floor_item *thing)
{
    struct item item = thing->item;
    struct floor_item *end = game->floor.items + --game->floor.count;

    goal_forget_item(game, thing);
    memmove(thing, thing + 1, (size_t)(end - thing) * sizeof *thing);
    return item;
}

void floor_restore_ground(struct game *game, struct point at, int room)
{
    level_tile(&game->level, at)->glyph = game->level.rooms[room].gone ? GLYPH_PASSAGE : GLYPH_FLOOR;
}

bool floor_landing_place(struct game *game, struct point center, struct point *at)
{
    int candidates = 0;

    FOR_EACH_NEIGHBOR (cell, center) {
        char glyph = level_tile(&game->level, cell)->glyph;

        if (!point_equal(cell, game->hero.at) && (glyph == GLYPH_FLOOR || glyph == GLYPH_PASSAGE) &&
            random_replaces_pick(game, &candidates))
            *at = cell;
    }
    return candidates > 0;
}

bool floor_let_fall(struct game *game, const struct item *item, struct point center)
{
    struct monster *monster;
    struct point at = center;

    if (!floor_landing_place(game, center, &at) || floor_is_full(game))
        return false;
    floor_put(game, item, at);
    if (!sight_sees_cell(game, at))
        return true;
    monster = monster_at(game, at);
    if (monster)
        monster->covers = item_glyph(item);
    else
        display_draw(game, at, item_glyph(item));
    return true;
}
