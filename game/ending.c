#include "game/ending.h"

#include "game/capped_sum.h"
#include "game/history.h"
#include "game/items/naming.h"
#include "game/state.h"

static _Noreturn void finish(struct game *game, struct result result)
{
    display_compose_last(game);
    game->result = result;
    game->over = true;
    longjmp(game->stop, 1);
}

void ending_die(struct game *game, int killer)
{
    enum ending ending = pack_has_amulet(game) ? ENDING_KILLED_WITH_AMULET : ENDING_KILLED;

    display_event(game, EVENT_DEATH);
    finish(game, (struct result){ending, killer, game->hero.gold - game->hero.gold / 10, game->depth});
}

void ending_quit(struct game *game)
{
    finish(game, (struct result){ENDING_QUIT, 0, game->hero.gold, game->depth});
}

static int worth_of(struct game *game, const struct item *item)
{
    int worth = item_kind(item)->worth;

    switch (item->class) {
    case ITEM_FOOD:
        return worth * item->count;
    case ITEM_WEAPON:
        return worth * (3 * (item->hit_bonus + item->damage_bonus) + item->count);
    case ITEM_ARMOR:
        return worth + 100 * (9 - item->armor_class) + 10 * item_armor_bonus(item);
    case ITEM_POTION:
    case ITEM_SCROLL:
        return worth * item->count / (knowledge_of(game, item)->known ? 1 : 2);
    case ITEM_RING:
        worth += appearance_stone_worth(game, item);
        if (item_ring_has_bonus(item))
            worth = item->bonus > 0 ? worth + 100 * item->bonus : 10;
        return worth / (item->identified ? 1 : 2);
    case ITEM_WAND:
        return (worth + 20 * item->charges) / (item->identified ? 1 : 2);
    default:
        return worth;
    }
}

/* Quirk: gold that a wizard has put in the pack is valued the same as the item before it. */
static int appraise(struct game *game, const struct item *item, int previous)
{
    int worth = item->class == ITEM_GOLD ? previous : worth_of(game, item);

    return MAX(worth, 0);
}

void ending_win(struct game *game)
{
    int gold = game->hero.gold, worth = 0;

    FOR_EACH_PACK_ITEM (item, game) {
        worth = appraise(game, item, worth);
        gold = capped_sum(gold, worth);
    }
    finish(game, (struct result){ENDING_WON, 0, gold, game->deepest});
}

void ending_report(struct game *game, struct outcome *outcome)
{
    int worth = 0;

    outcome->result = game->result;
    outcome->deepest = game->deepest;
    outcome->turns = game->turns;
    outcome->wizard = game->was_wizard;
    history_report(game, outcome);
    outcome->last_screen = game->host->view.screen;
    outcome->pack.used = 0;
    FOR_EACH_PACK_ITEM (item, game) {
        worth = appraise(game, item, worth);
        knowledge_identify(game, item);
        if (game->result.ending == ENDING_WON)
            entries_addf(&outcome->pack, 0, "%c) %5d  %s", item->letter, worth, LISTED_NAME(game, item));
        else
            entries_addf(&outcome->pack, 0, "%c) %s", item->letter, LISTED_NAME(game, item));
    }
}
