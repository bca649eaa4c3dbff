#include "game/items/underfoot.h"

#include "game/actors/sight.h"
#include "game/capped_sum.h"
#include "game/items/gear.h"
#include "game/items/naming.h"
#include "game/state.h"
#include "game/ui/prompt.h"

static void clear_from_floor(struct game *game, struct floor_item *thing)
{
    floor_take(game, thing);
    display_draw(game, game->hero.at, sight_floor_glyph(game));
    floor_restore_ground(game, game->hero.at, game->hero.room);
}

static void say_underfoot(struct game *game, const struct item *item)
{
    say(game, "%s %s", by_terseness(game, "here:", "you are standing on"), SPOKEN_NAME(game, item));
}

void underfoot_collect(struct game *game)
{
    struct floor_item *thing = floor_at(game, game->hero.at);
    const struct item *packed;
    struct item item;

    if (!thing || game->hero.levitating)
        return;
    item = thing->item;
    if (game->command.leave_items) {
        say_underfoot(game, &item);
    } else if (item.class == ITEM_GOLD) {
        clear_from_floor(game, thing);
        game->hero.gold = capped_sum(game->hero.gold, item.gold);
        display_event(game, EVENT_GOLD);
        if (item.gold > 0)
            say(game, "%s%d gold pieces", by_terseness(game, "", "you pocket "), item.gold);
        game->level.rooms[game->hero.room].has_gold = false;
    } else if (item_is(&item, ITEM_SCROLL, SCROLL_SCARE_MONSTER) && item.handled) {
        clear_from_floor(game, thing);
        say(game, "the scroll crumbles between your fingers");
    } else {
        packed = pack_add(game, &item);
        if (!packed) {
            say_underfoot(game, &item);
            return;
        }
        clear_from_floor(game, thing);
        pack_announce(game, packed);
    }
}

void underfoot_pick_up(struct game *game)
{
    if (!floor_at(game, game->hero.at))
        say(game, "%s", by_terseness(game, "nothing here", "you find nothing at your feet"));
    else if (hero_reaches_floor(game))
        underfoot_collect(game);
}

void underfoot_drop(struct game *game)
{
    char ground = level_tile(&game->level, game->hero.at)->glyph;
    struct item *item, dropped;

    if ((ground != GLYPH_FLOOR && ground != GLYPH_PASSAGE) || floor_is_full(game)) {
        game->command.takes_turn = false;
        say(game, "there is no room on the floor here");
        return;
    }
    item = prompt_item(game, "drop", ANY_CLASS);
    if (!item)
        return;
    item = gear_release(game, item);
    if (!item)
        return;
    dropped = item_piles_up(item) ? pack_take_one(game, item) : pack_take_all(game, item);
    floor_put(game, &dropped, game->hero.at);
    say(game, "you drop %s", SPOKEN_NAME(game, &dropped));
}
