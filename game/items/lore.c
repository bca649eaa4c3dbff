#include "game/items/lore.h"

#include "game/state.h"
#include "protocol/text.h"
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

static void deal_distinct(struct game *game, uint8_t *looks, int count, int (*draw)(struct game *))
{
    for (int i = 0; i < count; i++)
        do
            looks[i] = draw(game);
        while (memchr(looks, looks[i], (size_t)i));
}

void lore_shuffle(struct game *game)
{
    struct lore *lore = &game->lore;

    for (int i = 0; i < SCROLL_COUNT; i++)
        invent_title(game, lore->titles[i]);
    deal_distinct(game, lore->colors, POTION_COUNT, draw_color);
    deal_distinct(game, lore->stones, RING_COUNT, draw_stone);
    deal_distinct(game, lore->materials, WAND_COUNT, draw_material);
}

struct kind_lore *lore_of(struct game *game, const struct item *item)
{
    struct kind_lore *first = game->lore.kinds;

    switch (item->class) {
    case ITEM_POTION:
        return first + item->kind;
    case ITEM_SCROLL:
        return first + POTION_COUNT + item->kind;
    case ITEM_RING:
        return first + POTION_COUNT + SCROLL_COUNT + item->kind;
    case ITEM_WAND:
        return first + POTION_COUNT + SCROLL_COUNT + RING_COUNT + item->kind;
    default:
        return NULL;
    }
}

bool lore_is_staff(struct game *game, const struct item *wand)
{
    return game->lore.materials[wand->kind] >= METAL_COUNT;
}

const char *lore_appearance(struct game *game, const struct item *item)
{
    const struct lore *lore = &game->lore;

    if (item->class == ITEM_POTION)
        return colors[lore->colors[item->kind]];
    if (item->class == ITEM_SCROLL)
        return lore->titles[item->kind];
    if (item->class == ITEM_RING)
        return stones[lore->stones[item->kind]].name;
    return lore_is_staff(game, item) ? woods[lore->materials[item->kind] - METAL_COUNT]
                                     : metals[lore->materials[item->kind]];
}

int lore_stone_worth(struct game *game, const struct item *ring)
{
    return stones[game->lore.stones[ring->kind]].worth;
}

void lore_identify(struct game *game, struct item *item)
{
    struct kind_lore *lore = lore_of(game, item);

    item->identified = true;
    if (lore)
        *lore = (struct kind_lore){.known = true};
}

const char *lore_label(struct game *game, const struct item *item)
{
    return item->label ? game->lore.labels[item->label - 1] : "";
}

/* Labels are shared by the parts of a split stack and never rewritten, so naming one part leaves the others alone. */
void lore_set_label(struct game *game, struct item *item, const char *text)
{
    uint64_t carried = 0, lying = 0, taken;

    item->label = 0;
    FOR_EACH_PACK_ITEM (other, game)
        carried |= 1ULL << other->label;
    for (int i = 0; i < game->floor.count; i++)
        lying |= 1ULL << game->floor.things[i].item.label;
    taken = carried | lying;
    if (taken >> 1 == (1ULL << LABEL_COUNT) - 1) /* All in use: something on the floor gives up its name. */
        taken = carried;
    item->label = __builtin_ctzll(~taken);
    for (int i = 0; i < game->floor.count; i++)
        if (game->floor.things[i].item.label == item->label)
            game->floor.things[i].item.label = 0;
    text_copy(game->lore.labels[item->label - 1], VIEW_TYPED_SIZE, text);
}

const char *lore_random_color(struct game *game)
{
    return colors[draw_color(game)];
}

const char *lore_seeming_color(struct game *game, const char *color)
{
    return game->hero.hallucinating ? lore_random_color(game) : color;
}
