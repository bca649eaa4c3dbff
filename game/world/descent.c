#include "game/world/descent.h"

#include "game/actors/senses.h"
#include "game/actors/sight.h"
#include "game/ending.h"
#include "game/state.h"
#include "game/world/passages.h"
#include "game/world/rooms.h"
#include "game/world/stock.h"

static void build(struct game *game)
{
    struct level *level = &game->level;

    rooms_choose_gone(game);
    for (int i = 0; i < ROOM_COUNT; i++) {
        rooms_dig(game, i);
        if (!level->rooms[i].gone)
            stock_room(game, i);
    }
    passages_dig(game);
    stock_level(game);
    level_random_spot(game, ANY_ROOM, SPOT_BARE, ENDLESS_TRIES, &level->stairs);
    level_tile(level, level->stairs)->glyph = GLYPH_STAIRS;
    FOR_EACH_MONSTER (monster, game) /* Mazes have their passage numbers only now. */
        monster->room = level_room_at(level, monster->at);
}

static void dig_and_arrive(struct game *game)
{
    build(game);
    level_random_spot(game, ANY_ROOM, SPOT_UNOCCUPIED, ENDLESS_TRIES, &game->hero.at);
}

static void dig_from_stream(struct game *game, int stream)
{
    random_begin_shared(game, (uint32_t)stream);
    dig_and_arrive(game);
    random_end_shared(game);
}

/*
 * Every player gets the same level on first going down to a depth, and another on first climbing to it. Any further
 * visit is dug with the player's own dice: levels are never kept, and one that came back could be looted again.
 */
static void dig_shared(struct game *game, bool is_deepest_yet, bool climbing)
{
    if (is_deepest_yet) {
        game->foodless_levels = game->shared.foodless_levels;
        dig_from_stream(game, game->depth);
        game->shared.foodless_levels = game->foodless_levels;
        stock_remove_spare_amulet(game);
    } else if (climbing && (game->shared.highest_climb == 0 || game->depth < game->shared.highest_climb)) {
        game->shared.highest_climb = game->depth;
        dig_from_stream(game, LOWEST_DEPTH + game->depth);
    } else {
        dig_and_arrive(game);
    }
}

void descent_to(struct game *game, int depth)
{
    struct hero *hero = &game->hero;
    int from = game->depth, deepest = game->deepest;

    if (game->depth > 0)
        display_event(game, EVENT_STAIRS);
    game->depth = CLAMP(depth, 1, LOWEST_DEPTH);
    game->deepest = MAX(game->deepest, game->depth);
    hero->held = false;
    level_clear(&game->level);
    display_forget_level(game);
    monster_remove_all(game);
    game->floor.count = 0;
    if (game->random.kind == DUNGEON_SHARED)
        dig_shared(game, game->depth > deepest, game->depth < from);
    else
        dig_and_arrive(game);

    sight_enter_room(game, hero->at);
    display_draw(game, hero->at, GLYPH_HERO);
    if (hero->detects_monsters)
        senses_detect_monsters(game);
    if (hero->hallucinating)
        senses_hallucinate(game);
}

static bool can_take_stairs(struct game *game)
{
    if (!hero_reaches_floor(game))
        return false;
    if (level_tile(&game->level, game->hero.at)->glyph == GLYPH_STAIRS)
        return true;
    say(game, "you have no stairs underfoot");
    return false;
}

void descent_go_down(struct game *game)
{
    if (can_take_stairs(game))
        descent_to(game, game->depth + 1);
}

void descent_go_up(struct game *game)
{
    if (!can_take_stairs(game))
        return;
    if (!pack_has_amulet(game)) {
        say(game, "some magic bars the way up");
        return;
    }
    if (game->depth == 1)
        ending_win(game);
    descent_to(game, game->depth - 1);
    say(game, "your stomach lurches as the Amulet drags you upward");
}
