#include "game/items/item.h"

#include "game/state.h"
#include "game/world/descent.h"

bool item_piles_up(const struct item *item)
{
    return item->class == ITEM_POTION || item->class == ITEM_SCROLL || item->class == ITEM_FOOD;
}

bool item_is_magic(const struct item *item)
{
    if (item->class == ITEM_ARMOR)
        return item->rustproof || item_armor_bonus(item) != 0;
    if (item->class == ITEM_WEAPON)
        return item->hit_bonus != 0 || item->damage_bonus != 0;
    return item->class != ITEM_FOOD && item->class != ITEM_GOLD;
}

bool item_ring_has_bonus(const struct item *ring)
{
    return ring->kind == RING_PROTECTION || ring->kind == RING_STRENGTH || ring->kind == RING_DEXTERITY ||
           ring->kind == RING_DAMAGE;
}

bool item_ring_is_always_cursed(const struct item *ring)
{
    return ring->kind == RING_AGGRAVATE || ring->kind == RING_TELEPORTATION;
}

int item_armor_bonus(const struct item *armor)
{
    return item_kind(armor)->armor_class - armor->armor_class;
}

struct item item_weapon(struct game *game, enum weapon kind)
{
    struct item weapon = {.class = ITEM_WEAPON, .kind = kind, .count = 1, .has_dice = true};
    struct bundle_size bundle = item_kind(&weapon)->bundle;

    if (bundle.fewest > 0) {
        weapon.count = bundle.fewest + random_below(game, bundle.spread);
        weapon.bundle = ++game->serial;
    }
    return weapon;
}

struct item item_armor(enum armor kind, int bonus)
{
    struct item armor = {.class = ITEM_ARMOR, .kind = kind, .count = 1};

    armor.armor_class = item_kind(&armor)->armor_class - bonus;
    return armor;
}

struct item item_wand(struct game *game, enum wand kind)
{
    int charges = kind == WAND_LIGHT ? 10 + random_below(game, 10) : 3 + random_below(game, 5);

    return (struct item){.class = ITEM_WAND, .kind = kind, .count = 1, .charges = charges, .has_dice = true};
}

struct item item_gold(int pieces)
{
    return (struct item){.class = ITEM_GOLD, .count = 1, .gold = MIN(pieces, INT16_MAX)};
}

static enum item_class random_class(struct game *game)
{
    enum item_class chosen = 0;

    if (game->foodless_levels > 3)
        return ITEM_FOOD;
    for (int roll = random_below(game, 100); roll >= item_classes[chosen].percent; chosen++)
        roll -= item_classes[chosen].percent;
    return chosen;
}

static int random_kind(struct game *game, enum item_class class)
{
    const struct item_kind *kinds = item_classes[class].kinds;
    int kind = 0;

    if (class == ITEM_FOOD)
        return random_one_in(game, 10) ? FOOD_FRUIT : FOOD_RATION;
    for (int roll = random_below(game, 100); roll >= kinds[kind].percent; kind++)
        roll -= kinds[kind].percent;
    return kind;
}

/* Below 0 for a curse. */
static int random_enchantment(struct game *game, int cursed_percent, int blessed_percent)
{
    int roll = random_below(game, 100);

    if (roll >= cursed_percent + blessed_percent)
        return 0;
    return (roll < cursed_percent ? -1 : 1) * random_roll(game, 1, 3);
}

struct item item_random(struct game *game)
{
    struct item item = {.class = random_class(game), .count = 1};

    item.kind = random_kind(game, item.class);
    switch (item.class) {
    case ITEM_FOOD:
        game->foodless_levels = 0;
        break;
    case ITEM_WEAPON:
        item = item_weapon(game, item.kind);
        item.hit_bonus = random_enchantment(game, 10, 5);
        item.cursed = item.hit_bonus < 0;
        break;
    case ITEM_ARMOR:
        item = item_armor(item.kind, random_enchantment(game, 20, 8));
        item.cursed = item_armor_bonus(&item) < 0;
        break;
    case ITEM_RING:
        if (item_ring_has_bonus(&item)) {
            int roll = random_below(game, 3);

            item.bonus = roll == 0 ? -1 : roll;
        }
        item.cursed = item.bonus < 0 || item_ring_is_always_cursed(&item);
        break;
    case ITEM_WAND:
        item = item_wand(game, item.kind);
        break;
    default:
        break;
    }
    item.has_dice = true;
    return item;
}

int item_random_gold(struct game *game)
{
    return 2 + random_below(game, 50 + 10 * game->depth);
}

char item_random_glyph(struct game *game)
{
    static const char glyphs[] = {GLYPH_POTION, GLYPH_SCROLL, GLYPH_RING,   GLYPH_WAND, GLYPH_FOOD,
                                  GLYPH_WEAPON, GLYPH_ARMOR,  GLYPH_STAIRS, GLYPH_GOLD, GLYPH_AMULET};

    return glyphs[random_below(game, COUNT_OF(glyphs) - (game->depth < AMULET_DEPTH))];
}
