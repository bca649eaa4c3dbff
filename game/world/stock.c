#include "game/world/stock.h"

#include "game/capped_sum.h"
#include "game/state.h"
#include "game/world/descent.h"
#include "game/world/traps.h"

enum {
    ITEM_ATTEMPTS = 9,
    ITEM_PERCENT = 36,
    MOST_TRAPS = 10,
    TREASURE_ODDS = 20,
    FEWEST_TREASURES = 2,
    MOST_TREASURES = 10
};

/* Climbing out with the Amulet, there is nothing new to find. */
static bool offers_loot(struct game *game)
{
    return game->depth >= game->deepest || !pack_has_amulet(game);
}

static struct monster *add_resident(struct game *game, struct point at)
{
    struct monster *monster = monster_create(game, species_for_depth(game, false), at);

    if (monster)
        monster_give_loot(game, monster);
    return monster;
}

void stock_room(struct game *game, int index)
{
    struct room *room = &game->level.rooms[index];
    struct point at;

    if (random_one_in(game, 2) && offers_loot(game)) {
        struct item gold = item_gold(item_random_gold(game));

        level_random_spot(game, index, SPOT_BARE, ENDLESS_TRIES, &room->gold_at);
        floor_put(game, &gold, room->gold_at);
        room->has_gold = true;
    }
    if (random_percent(game, room->has_gold ? 80 : 25) &&
        level_random_spot(game, index, SPOT_UNOCCUPIED, ENDLESS_TRIES, &at))
        add_resident(game, at);
}

static void fill_treasure_room(struct game *game)
{
    int index = level_random_room(game);
    const struct room *room = &game->level.rooms[index];
    int area = (room->size.y - 2) * (room->size.x - 2), range = MIN(area, MOST_TREASURES) - FEWEST_TREASURES;
    int treasures = FEWEST_TREASURES + random_below(game, range), guards;
    struct point at;

    for (int i = 0; i < treasures; i++) {
        /* Quirk: with no bare spot found, the treasure buries whatever is at the last one tried. */
        level_random_spot(game, index, SPOT_BARE, 20, &at);

        struct item item = item_random(game);

        floor_put(game, &item, at);
    }
    guards = FEWEST_TREASURES + random_below(game, range);
    guards = MIN(MAX(guards, treasures + 2), area);
    game->depth++; /* The guards come from the level below. */
    for (; guards > 0; guards--) {
        struct monster *guard = NULL;

        if (level_random_spot(game, index, SPOT_UNOCCUPIED, 10, &at))
            guard = add_resident(game, at);
        if (guard)
            guard->mean = true;
    }
    game->depth--;
}

static void scatter(struct game *game, struct item item)
{
    struct point at;

    if (level_random_spot(game, ANY_ROOM, SPOT_BARE, ENDLESS_TRIES, &at))
        floor_put(game, &item, at);
}

static void scatter_items(struct game *game)
{
    if (random_one_in(game, TREASURE_ODDS))
        fill_treasure_room(game);
    for (int i = 0; i < ITEM_ATTEMPTS; i++)
        if (random_percent(game, ITEM_PERCENT))
            scatter(game, item_random(game));
    if (game->depth >= AMULET_DEPTH && (game->random.sharing || !pack_has_amulet(game)))
        scatter(game, (struct item){.class = ITEM_AMULET, .count = 1, .has_dice = true});
}

void stock_remove_spare_amulet(struct game *game)
{
    if (!pack_has_amulet(game))
        return;
    FOR_EACH_FLOOR_ITEM (thing, game)
        if (thing->item.class == ITEM_AMULET) {
            floor_restore_ground(game, thing->at, level_room_at(&game->level, thing->at));
            floor_take(game, thing);
            return;
        }
}

static void set_trap(struct game *game)
{
    struct point at;

    /* A maze has no floor for a trap, and a level may be all mazes. */
    for (int tries = 0; tries < ENDLESS_TRIES && level_random_spot(game, ANY_ROOM, SPOT_BARE, ENDLESS_TRIES, &at);
         tries++) {
        struct tile *tile = level_tile(&game->level, at);

        if (tile->glyph == GLYPH_FLOOR) {
            tile->hidden = true;
            tile->number |=
                random_below(game, TRAP_COUNT); /* Quirk: a second trap in one place ORs its number into the first. */
            return;
        }
    }
}

void stock_level(struct game *game)
{
    game->foodless_levels = capped_sum(game->foodless_levels, 1);
    if (offers_loot(game))
        scatter_items(game);
    if (random_below(game, 10) < game->depth) {
        int traps = 1 + random_below(game, game->depth / 4);

        for (int i = 0; i < MIN(traps, MOST_TRAPS); i++)
            set_trap(game);
    }
}
