#include "game/items/pack.h"

#include "game/items/naming.h"
#include "game/state.h"
#include <string.h>

struct item *pack_find(struct game *game, int letter)
{
    FOR_EACH_PACK_ITEM (item, game)
        if (item->letter == letter)
            return item;
    return NULL;
}

struct item *pack_in_slot(struct game *game, enum slot slot)
{
    return game->pack.in_use[slot] ? pack_find(game, game->pack.in_use[slot]) : NULL;
}

enum slot pack_slot_of(const struct game *game, const struct item *item)
{
    for (enum slot slot = 0; item->letter && slot < SLOT_COUNT; slot++)
        if (game->pack.in_use[slot] == item->letter)
            return slot;
    return SLOT_NONE;
}

bool pack_has_amulet(struct game *game)
{
    FOR_EACH_PACK_ITEM (item, game)
        if (item->class == ITEM_AMULET)
            return true;
    return false;
}

int pack_load(struct game *game)
{
    int load = 0;

    FOR_EACH_PACK_ITEM (item, game)
        load += item_piles_up(item) ? item->count : 1;
    return load;
}

static struct item *find_stack(struct game *game, const struct item *item)
{
    FOR_EACH_PACK_ITEM (other, game)
        if (item_is(other, item->class, item->kind) &&
            (item_piles_up(item) || (item->bundle && item->bundle == other->bundle)))
            return other;
    return NULL;
}

/* Classes stay together, and kinds within them. A bundle goes after all of its kind; anything else, after the first. */
static int place_for(const struct pack *pack, const struct item *item)
{
    int after_class = pack->count, after_kind = 0;

    for (int i = 0; i < pack->count; i++) {
        if (pack->items[i].class == item->class)
            after_class = i + 1;
        if (item_is(&pack->items[i], item->class, item->kind) && (after_kind == 0 || item->bundle))
            after_kind = i + 1;
    }
    return after_kind ? after_kind : after_class;
}

static struct item *insert(struct game *game, const struct item *item)
{
    struct pack *pack = &game->pack;
    int place = place_for(pack, item);
    char letter = 'a';

    while (pack_find(game, letter))
        letter++;
    memmove(&pack->items[place + 1], &pack->items[place], (size_t)(pack->count++ - place) * sizeof *item);
    pack->items[place] = *item;
    pack->items[place].letter = letter;
    return &pack->items[place];
}

struct item *pack_add(struct game *game, const struct item *item)
{
    struct item *held = find_stack(game, item);

    if (!(held && held->bundle) && pack_load(game) >= PACK_CAPACITY) {
        say(game, "%s", by_terseness(game, "pack full", "your pack will hold no more"));
        return NULL;
    }
    if (held)
        held->count += item->count;
    else
        held = insert(game, item);
    held->handled = true;
    return held;
}

void pack_announce(struct game *game, const struct item *item)
{
    say(game, "%s%s (%c)", by_terseness(game, "", "you now carry "), SPOKEN_NAME(game, item), item->letter);
}

struct item pack_take_all(struct game *game, struct item *item)
{
    struct pack *pack = &game->pack;
    struct item taken = *item;
    enum slot slot = pack_slot_of(game, item);

    if (slot != SLOT_NONE)
        pack->in_use[slot] = 0;
    command_forget_item(game, item->letter);
    pack->count--;
    memmove(item, item + 1, (size_t)(pack->items + pack->count - item) * sizeof *item);
    taken.letter = 0;
    return taken;
}

struct item pack_take_one(struct game *game, struct item *item)
{
    struct item one = *item;

    if (item->count <= 1)
        return pack_take_all(game, item);
    item->count--;
    game->command.last.item = item->letter; /* Quirk: only here is the item recorded that `a` repeats with. */
    one.count = 1;
    one.letter = 0;
    return one;
}

struct item pack_consume(struct game *game, struct item *item)
{
    if (pack_slot_of(game, item) == SLOT_WEAPON)
        game->pack.in_use[SLOT_WEAPON] = 0;
    return pack_take_one(game, item);
}
