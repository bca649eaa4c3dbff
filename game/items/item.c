#include "game/items/item.h"

#include "game/state.h"
#include "game/world/descent.h"

/* clang-format off */
static const struct item_kind potions[POTION_COUNT] = {
    {.name = "confusion",         .percent =  7, .worth =   5},
    {.name = "hallucination",     .percent =  8, .worth =   5},
    {.name = "poison",            .percent =  8, .worth =   5},
    {.name = "gain strength",     .percent = 13, .worth = 150},
    {.name = "see invisible",     .percent =  3, .worth = 100},
    {.name = "healing",           .percent = 13, .worth = 130},
    {.name = "monster detection", .percent =  6, .worth = 130},
    {.name = "magic detection",   .percent =  6, .worth = 105},
    {.name = "raise level",       .percent =  2, .worth = 250},
    {.name = "extra healing",     .percent =  5, .worth = 200},
    {.name = "haste self",        .percent =  5, .worth = 190},
    {.name = "restore strength",  .percent = 13, .worth = 130},
    {.name = "blindness",         .percent =  5, .worth =   5},
    {.name = "levitation",        .percent =  6, .worth =  75},
};

static const struct item_kind scrolls[SCROLL_COUNT] = {
    {.name = "monster confusion",            .percent =  7, .worth = 140},
    {.name = "magic mapping",                .percent =  4, .worth = 150},
    {.name = "hold monster",                 .percent =  2, .worth = 180},
    {.name = "sleep",                        .percent =  3, .worth =   5},
    {.name = "enchant armor",                .percent =  7, .worth = 160},
    {.name = "identify potion",              .percent = 10, .worth =  80},
    {.name = "identify scroll",              .percent = 10, .worth =  80},
    {.name = "identify weapon",              .percent =  6, .worth =  80},
    {.name = "identify armor",               .percent =  7, .worth = 100},
    {.name = "identify ring, wand or staff", .percent = 10, .worth = 115},
    {.name = "scare monster",                .percent =  3, .worth = 200},
    {.name = "food detection",               .percent =  2, .worth =  60},
    {.name = "teleportation",                .percent =  5, .worth = 165},
    {.name = "enchant weapon",               .percent =  8, .worth = 150},
    {.name = "create monster",               .percent =  4, .worth =  75},
    {.name = "remove curse",                 .percent =  7, .worth = 105},
    {.name = "aggravate monsters",           .percent =  3, .worth =  20},
    {.name = "protect armor",                .percent =  2, .worth = 250},
};

static const struct item_kind foods[FOOD_COUNT] = {{.name = "food", .worth = 2}, {.name = "fruit", .worth = 2}};

static const struct item_kind weapons[WEAPON_COUNT] = {
    {"mace",             11,  8, .wielded = {2, 4}, .thrown = {1, 3}},
    {"long sword",       11, 15, .wielded = {3, 4}, .thrown = {1, 2}},
    {"short bow",        12, 15, .wielded = {1, 1}, .thrown = {1, 1}},
    {"arrow",            12,  1, .wielded = {1, 1}, .thrown = {2, 3}, .bundle = {8, 8}},
    {"dagger",            8,  3, .wielded = {1, 6}, .thrown = {1, 4}, .bundle = {2, 4}},
    {"two handed sword", 10, 75, .wielded = {4, 4}, .thrown = {1, 2}},
    {"dart",             12,  2, .wielded = {1, 1}, .thrown = {1, 3}, .bundle = {8, 8}},
    {"shuriken",         12,  5, .wielded = {1, 2}, .thrown = {2, 4}, .bundle = {8, 8}},
    {"spear",            12,  5, .wielded = {2, 3}, .thrown = {1, 6}},
};

static const struct item_kind armors[ARMOR_COUNT] = {
    {"leather armor",         20,  20, .armor_class = 8},
    {"ring mail",             15,  25, .armor_class = 7},
    {"studded leather armor", 15,  20, .armor_class = 7},
    {"scale mail",            13,  30, .armor_class = 6},
    {"chain mail",            12,  75, .armor_class = 5},
    {"splint mail",           10,  80, .armor_class = 4},
    {"banded mail",           10,  90, .armor_class = 4},
    {"plate mail",             5, 150, .armor_class = 3},
};

static const struct item_kind rings[RING_COUNT] = {
    {"protection",         9, 400, .appetite =  1},
    {"add strength",       9, 400, .appetite =  1},
    {"sustain strength",   5, 280, .appetite =  1},
    {"searching",         10, 420, .appetite = -3},
    {"see invisible",     10, 310, .appetite = -5},
    {"adornment",          1,  10, .appetite =  0},
    {"aggravate monster", 10,  10, .appetite =  0},
    {"dexterity",          8, 440, .appetite = -3},
    {"increase damage",    8, 400, .appetite = -3},
    {"regeneration",       4, 460, .appetite =  2},
    {"slow digestion",     9, 240, .appetite = -2},
    {"teleportation",      5,  30, .appetite =  0},
    {"stealth",            7, 470, .appetite =  1},
    {"maintain armor",     5, 380, .appetite =  1},
};

static const struct item_kind wands[WAND_COUNT] = {
    {.name = "light",         .percent = 12, .worth = 250},
    {.name = "invisibility",  .percent =  6, .worth =   5},
    {.name = "lightning",     .percent =  3, .worth = 330},
    {.name = "fire",          .percent =  3, .worth = 330},
    {.name = "cold",          .percent =  3, .worth = 330},
    {.name = "polymorph",     .percent = 15, .worth = 310},
    {.name = "magic missile", .percent = 10, .worth = 170},
    {.name = "haste monster", .percent = 10, .worth =   5},
    {.name = "slow monster",  .percent = 11, .worth = 350},
    {.name = "drain life",    .percent =  9, .worth = 300},
    {.name = "nothing",       .percent =  1, .worth =   5},
    {.name = "teleport away", .percent =  6, .worth = 340},
    {.name = "teleport to",   .percent =  6, .worth =  50},
    {.name = "cancellation",  .percent =  5, .worth = 280},
};
/* clang-format on */

static const struct item_kind amulet = {.name = "The Amulet of Yendor", .worth = 1000}, gold = {.name = "Gold pieces"};

const struct item_class_info item_classes[ITEM_CLASS_COUNT] = {
    [ITEM_POTION] = {GLYPH_POTION, 26, POTION_COUNT, potions},
    [ITEM_SCROLL] = {GLYPH_SCROLL, 36, SCROLL_COUNT, scrolls},
    [ITEM_FOOD] = {GLYPH_FOOD, 16, FOOD_COUNT, foods},
    [ITEM_WEAPON] = {GLYPH_WEAPON, 7, WEAPON_COUNT, weapons},
    [ITEM_ARMOR] = {GLYPH_ARMOR, 7, ARMOR_COUNT, armors},
    [ITEM_RING] = {GLYPH_RING, 4, RING_COUNT, rings},
    [ITEM_WAND] = {GLYPH_WAND, 4, WAND_COUNT, wands},
    [ITEM_AMULET] = {GLYPH_AMULET, 0, 1, &amulet},
    [ITEM_GOLD] = {GLYPH_GOLD, 0, 1, &gold},
};

enum item_class item_class_of_glyph(int glyph)
{
    enum item_class class = 0;

    while (class < ITEM_CLASS_COUNT && item_classes[class].glyph != glyph)
        class ++;
    return class;
}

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
    struct dice bundle = weapons[kind].bundle;

    if (bundle.count > 0) {
        weapon.count = bundle.count + random_below(game, bundle.sides);
        weapon.bundle = ++game->serial;
    }
    return weapon;
}

struct item item_armor(enum armor kind, int bonus)
{
    return (struct item){
        .class = ITEM_ARMOR, .kind = kind, .count = 1, .armor_class = armors[kind].armor_class - bonus};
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
    enum item_class class = 0;

    if (game->foodless_levels > 3)
        return ITEM_FOOD;
    for (int roll = random_below(game, 100); roll >= item_classes[class].percent; class ++)
        roll -= item_classes[class].percent;
    return class;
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
        if (item_ring_has_bonus(&item) && (item.bonus = random_below(game, 3)) == 0)
            item.bonus = -1;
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
