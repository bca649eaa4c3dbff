#include "game/items/appearance.h"

#include "game/state.h"
#include <string.h>

static const char *const colors[COLOR_COUNT] = {
    "amber",  "aquamarine", "black",     "blue",    "brown",     "clear",     "crimson", "cyan",   "ecru",
    "gold",   "green",      "grey",      "magenta", "orange",    "pink",      "plaid",   "purple", "red",
    "silver", "tan",        "tangerine", "topaz",   "turquoise", "vermilion", "violet",  "white",  "yellow",
};

static const struct {
    const char *name;
    int worth;
} stones[STONE_COUNT] = {
    {"agate", 25},           {"alexandrite", 40},  {"amethyst", 50},  {"carnelian", 40}, {"diamond", 300},
    {"emerald", 300},        {"germanium", 225},   {"granite", 5},    {"garnet", 50},    {"jade", 150},
    {"kryptonite", 300},     {"lapis lazuli", 50}, {"moonstone", 50}, {"obsidian", 15},  {"onyx", 60},
    {"opal", 200},           {"pearl", 220},       {"peridot", 63},   {"ruby", 350},     {"sapphire", 285},
    {"stibotantalite", 200}, {"tiger eye", 50},    {"topaz", 60},     {"turquoise", 70}, {"taaffeite", 300},
    {"zircon", 80},
};

static const char *const metals[METAL_COUNT] = {
    "aluminum", "beryllium", "bone",      "brass",    "bronze",   "copper", "electrum", "gold",
    "iron",     "lead",      "magnesium", "mercury",  "nickel",   "pewter", "platinum", "steel",
    "silver",   "silicon",   "tin",       "titanium", "tungsten", "zinc",
};

static const char *const woods[WOOD_COUNT] = {
    "avocado wood", "balsa",   "bamboo",         "banyan",    "birch",      "cedar",    "cherry",
    "cinnibar",     "cypress", "dogwood",        "driftwood", "ebony",      "elm",      "eucalyptus",
    "fall",         "hemlock", "holly",          "ironwood",  "kukui wood", "mahogany", "manzanita",
    "maple",        "oaken",   "persimmon wood", "pecan",     "pine",       "poplar",   "redwood",
    "rosewood",     "spruce",  "teak",           "walnut",    "zebrawood",
};

static const char syllables[][5] = {
    "a",    "ab",  "ag",  "aks",  "ala", "an",   "app",  "arg",  "arze", "ash", "bek",  "bie",  "bit",  "bjor", "blu",
    "bot",  "bu",  "byt", "comp", "con", "cos",  "cre",  "dalf", "dan",  "den", "do",   "e",    "eep",  "el",   "eng",
    "er",   "ere", "erk", "esh",  "evs", "fa",   "fid",  "fri",  "fu",   "gan", "gar",  "glen", "gop",  "gre",  "ha",
    "hyd",  "i",   "ing", "ip",   "ish", "it",   "ite",  "iv",   "jo",   "kho", "kli",  "klis", "la",   "lech", "mar",
    "me",   "mi",  "mic", "mik",  "mon", "mung", "mur",  "nej",  "nelg", "nep", "ner",  "nes",  "nes",  "nih",  "nin",
    "o",    "od",  "ood", "org",  "orn", "ox",   "oxy",  "pay",  "ple",  "plu", "po",   "pot",  "prok", "re",   "rea",
    "rhov", "ri",  "ro",  "rog",  "rok", "rol",  "sa",   "san",  "sat",  "sef", "seh",  "shu",  "ski",  "sna",  "sne",
    "snik", "sno", "so",  "sol",  "sri", "sta",  "sun",  "ta",   "tab",  "tem", "ther", "ti",   "tox",  "trol", "tue",
    "turs", "u",   "ulk", "um",   "un",  "uni",  "ur",   "val",  "viv",  "vly", "vom",  "wah",  "wed",  "werg", "wex",
    "whon", "wun", "xo",  "y",    "yot", "yu",   "zant", "zeb",  "zim",  "zok", "zon",  "zum",
};

static void invent_title(struct game *game, char title[static TITLE_SIZE])
{
    enum { LONGEST = 40 };
    char *end = title;

    for (int words = 2 + random_below(game, 3); words > 0; words--) {
        for (int left = 1 + random_below(game, 3); left > 0; left--) {
            const char *syllable = syllables[random_below(game, COUNT_OF(syllables))];

            if ((size_t)(end - title) + strlen(syllable) > LONGEST)
                break;
            end = stpcpy(end, syllable);
        }
        *end++ = words > 1 ? ' ' : '\0';
    }
}

static int draw_color(struct game *game)
{
    return random_below(game, COLOR_COUNT);
}

static int draw_stone(struct game *game)
{
    return random_below(game, STONE_COUNT);
}

static int draw_material(struct game *game)
{
    return random_one_in(game, 2) ? random_below(game, METAL_COUNT) : METAL_COUNT + random_below(game, WOOD_COUNT);
}

static void deal_distinct(struct game *game, uint8_t *dealt, int count, int (*draw)(struct game *))
{
    for (int i = 0; i < count; i++)
        do
            dealt[i] = draw(game);
        while (memchr(dealt, dealt[i], (size_t)i));
}

void appearance_shuffle(struct game *game)
{
    struct appearance *appearance = &game->appearance;

    for (int i = 0; i < SCROLL_COUNT; i++)
        invent_title(game, appearance->titles[i]);
    deal_distinct(game, appearance->colors, POTION_COUNT, draw_color);
    deal_distinct(game, appearance->stones, RING_COUNT, draw_stone);
    deal_distinct(game, appearance->materials, WAND_COUNT, draw_material);
}

bool appearance_is_staff(struct game *game, const struct item *wand)
{
    return game->appearance.materials[wand->kind] >= METAL_COUNT;
}

const char *appearance_of(struct game *game, const struct item *item)
{
    const struct appearance *appearance = &game->appearance;

    if (item->class == ITEM_POTION)
        return colors[appearance->colors[item->kind]];
    if (item->class == ITEM_SCROLL)
        return appearance->titles[item->kind];
    if (item->class == ITEM_RING)
        return stones[appearance->stones[item->kind]].name;
    return appearance_is_staff(game, item) ? woods[appearance->materials[item->kind] - METAL_COUNT]
                                           : metals[appearance->materials[item->kind]];
}

int appearance_stone_worth(struct game *game, const struct item *ring)
{
    return stones[game->appearance.stones[ring->kind]].worth;
}

const char *appearance_random_color(struct game *game)
{
    return colors[draw_color(game)];
}

const char *appearance_apparent_color(struct game *game, const char *color)
{
    return game->hero.hallucinating ? appearance_random_color(game) : color;
}
