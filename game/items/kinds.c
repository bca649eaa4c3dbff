#include "game/items/kinds.h"

#include "protocol/view/glyph.h"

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
    for (enum item_class each = 0; each < ITEM_CLASS_COUNT; each++)
        if (item_classes[each].glyph == glyph)
            return each;
    return ITEM_CLASS_COUNT;
}
