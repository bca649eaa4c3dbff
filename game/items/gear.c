#include "game/items/gear.h"

#include "game/actors/senses.h"
#include "game/items/naming.h"
#include "game/state.h"
#include "game/ui/prompt.h"
#include <ctype.h>

int gear_count_rings(struct game *game, enum ring kind)
{
    return item_is(pack_in_slot(game, SLOT_LEFT_HAND), ITEM_RING, kind) +
           item_is(pack_in_slot(game, SLOT_RIGHT_HAND), ITEM_RING, kind);
}

int gear_ring_bonus(struct game *game, enum ring kind)
{
    int bonus = 0;

    for (enum slot hand = SLOT_LEFT_HAND; hand <= SLOT_RIGHT_HAND; hand++) {
        const struct item *ring = pack_in_slot(game, hand);

        if (item_is(ring, ITEM_RING, kind))
            bonus += ring->bonus;
    }
    return bonus;
}

int gear_appetite(struct game *game)
{
    int total = 0;

    for (enum slot hand = SLOT_LEFT_HAND; hand <= SLOT_RIGHT_HAND; hand++) {
        const struct item *ring = pack_in_slot(game, hand);
        int appetite = ring ? item_kind(ring)->appetite : 0;

        if (appetite < 0)
            appetite = random_one_in(game, -appetite);
        total += item_is(ring, ITEM_RING, RING_SLOW_DIGESTION) ? -appetite : appetite;
    }
    return total;
}

int gear_armor_class(struct game *game)
{
    const struct item *armor = pack_in_slot(game, SLOT_ARMOR);

    return armor ? armor->armor_class : BARE_ARMOR_CLASS;
}

/* Armor takes an extra turn, in which a nymph may rob the pack. Returns the armor, if it is still there. */
static struct item *spend_armor_turn(struct game *game, const struct item *armor)
{
    char letter = armor->letter;

    timers_run(game, PHASE_BEFORE);
    timers_run(game, PHASE_AFTER);
    return pack_find(game, letter);
}

static bool refuse_if_cursed(struct game *game, const struct item *item)
{
    if (item && item->cursed)
        say(game, "it is cursed, and you cannot be rid of it");
    return item && item->cursed;
}

struct item *gear_release(struct game *game, struct item *item)
{
    enum slot slot = pack_slot_of(game, item);

    if (slot == SLOT_NONE)
        return item;
    if (refuse_if_cursed(game, item))
        return NULL;
    if (slot == SLOT_ARMOR)
        item = spend_armor_turn(game, item);
    game->pack.in_use[slot] = 0;
    if (slot == SLOT_ARMOR || slot == SLOT_WEAPON)
        return item;
    if (item->kind == RING_STRENGTH) {
        hero_change_strength(game, -item->bonus);
    } else if (item->kind == RING_SEE_INVISIBLE) { /* Quirk: this ends a potion's effect and a second ring's too. */
        senses_lose_invisible(game);
        timer_cancel(game, TIMER_SEE_INVISIBLE);
    }
    return item;
}

void gear_rust(struct game *game)
{
    struct item *armor = pack_in_slot(game, SLOT_ARMOR);

    if (!armor || armor->kind == ARMOR_LEATHER || armor->armor_class >= BARE_ARMOR_CLASS - 1)
        return;
    if (!armor->rustproof && !gear_wears_ring(game, RING_MAINTAIN_ARMOR)) {
        armor->armor_class++;
        say(game, "%s", by_terseness(game, "your armor rusts", "rust eats into your armor"));
    } else if (!game->command.fighting) {
        say(game, "rust blooms on your armor, and flakes away");
    }
}

static bool refuse_if_in_use(struct game *game, const struct item *item)
{
    bool busy = pack_slot_of(game, item) != SLOT_NONE;

    if (busy)
        say(game, "you are using that already");
    return busy;
}

static void say_gear(struct game *game, const char *verb, const struct item *item)
{
    say(game, "you %s %s (%c)", verb, SPOKEN_NAME(game, item), item->letter);
}

void gear_wield(struct game *game)
{
    const struct item *item;

    if (refuse_if_cursed(game, pack_in_slot(game, SLOT_WEAPON)))
        return;
    item = prompt_item(game, "wield", CLASS_SET(ITEM_WEAPON));
    if (!item) {
        game->command.takes_turn = false;
        return;
    }
    if (item->class == ITEM_ARMOR) {
        say(game, "armor cannot be wielded");
    } else if (!refuse_if_in_use(game, item)) {
        game->pack.in_use[SLOT_WEAPON] = item->letter;
        say_gear(game, "wield", item);
        return;
    }
    game->command.takes_turn = false;
}

void gear_wear(struct game *game)
{
    struct item *item = prompt_item(game, "wear", CLASS_SET(ITEM_ARMOR));

    if (!item)
        return;
    if (game->pack.in_use[SLOT_ARMOR]) {
        say(game, "%s",
            by_terseness(game, "one suit at a time", "one suit at a time: first take off the one you have on"));
        game->command.takes_turn = false;
    } else if (item->class != ITEM_ARMOR) {
        say(game, "that is not armor");
    } else {
        item = spend_armor_turn(game, item);
        if (!item)
            return;
        item->identified = true;
        game->pack.in_use[SLOT_ARMOR] = item->letter;
        say_gear(game, "put on", item);
    }
}

void gear_take_off(struct game *game)
{
    struct item *armor = pack_in_slot(game, SLOT_ARMOR);

    if (!armor) {
        game->command.takes_turn = false;
        say(game, "you have no armor on");
        return;
    }
    armor = gear_release(game, armor);
    if (armor)
        say_gear(game, "take off", armor);
}

/* Asks only if both hands would do. SLOT_NONE for Escape. */
static enum slot choose_hand(struct game *game, bool left_would_do, bool right_would_do)
{
    static const struct choice hands[] = {{'l', "left hand"}, {'r', "right hand"}, {0}};

    if (left_would_do != right_would_do)
        return left_would_do ? SLOT_LEFT_HAND : SLOT_RIGHT_HAND;
    for (;;) {
        int key;

        ask(game, "which hand, l or r?");
        key = tolower(prompt_choice(game, hands));
        if (key == ESCAPE)
            return SLOT_NONE;
        message_dismiss(game);
        if (key == 'l' || key == 'r')
            return key == 'l' ? SLOT_LEFT_HAND : SLOT_RIGHT_HAND;
        say(game, "answer l for left, or r for right");
    }
}

void gear_put_on_ring(struct game *game)
{
    const char *in_use = game->pack.in_use;
    const struct item *ring = prompt_item_of_class(game, "put on", ITEM_RING, "that will not go on a finger");
    enum slot hand;

    if (!ring)
        return;
    if (refuse_if_in_use(game, ring))
        return;
    if (in_use[SLOT_LEFT_HAND] && in_use[SLOT_RIGHT_HAND]) {
        say(game, "neither hand is free for another ring");
        return;
    }
    hand = choose_hand(game, !in_use[SLOT_LEFT_HAND], !in_use[SLOT_RIGHT_HAND]);
    if (hand == SLOT_NONE)
        return;
    game->pack.in_use[hand] = ring->letter;
    if (ring->kind == RING_STRENGTH)
        hero_change_strength(game, ring->bonus);
    else if (ring->kind == RING_SEE_INVISIBLE)
        senses_see_invisible(game);
    else if (ring->kind == RING_AGGRAVATE)
        monster_provoke_all(game);
    say_gear(game, "put on", ring);
}

void gear_remove_ring(struct game *game)
{
    const char *in_use = game->pack.in_use;
    struct item *ring;
    enum slot hand;

    if (!in_use[SLOT_LEFT_HAND] && !in_use[SLOT_RIGHT_HAND]) {
        say(game, "you have no ring on");
        return;
    }
    hand = choose_hand(game, in_use[SLOT_LEFT_HAND], in_use[SLOT_RIGHT_HAND]);
    if (hand == SLOT_NONE)
        return;
    message_dismiss(game);
    ring = gear_release(game, pack_in_slot(game, hand));
    if (ring)
        say_gear(game, "take off", ring);
}
