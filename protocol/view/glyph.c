#include "protocol/view/glyph.h"

#include "protocol/common.h"

static const struct {
    const char *name;
    enum role role;
} glyphs[DELETE] = {
    [GLYPH_ROCK] = {"solid rock", ROLE_TEXT},
    [GLYPH_FLOOR] = {"floor", ROLE_FLOOR},
    [GLYPH_PASSAGE] = {"passage", ROLE_PASSAGE},
    [GLYPH_DOOR] = {"door", ROLE_DOOR},
    [GLYPH_WALL_ACROSS] = {"wall", ROLE_WALL},
    [GLYPH_WALL_DOWN] = {"wall", ROLE_WALL},
    [GLYPH_STAIRS] = {"stairs", ROLE_STAIRS},
    [GLYPH_TRAP] = {"trap", ROLE_TRAP},
    [GLYPH_HERO] = {"you", ROLE_HERO},
    [GLYPH_GOLD] = {"gold", ROLE_GOLD},
    [GLYPH_POTION] = {"potion", ROLE_MAGIC},
    [GLYPH_SCROLL] = {"scroll", ROLE_MAGIC},
    [GLYPH_FOOD] = {"food", ROLE_FOOD},
    [GLYPH_WEAPON] = {"weapon", ROLE_GEAR},
    [GLYPH_ARMOR] = {"armor", ROLE_GEAR},
    [GLYPH_RING] = {"ring", ROLE_MAGIC},
    [GLYPH_WAND] = {"wand or staff", ROLE_MAGIC},
    [GLYPH_AMULET] = {"the Amulet of Yendor", ROLE_AMULET},
    [GLYPH_MAGIC] = {"something magical", ROLE_MAGIC},
};

static const char *const monster_names[] = {
    "aquator",   "bat",         "centaur",    "dragon",      "emu",        "venus flytrap", "griffin",
    "hobgoblin", "ice monster", "jabberwock", "kestrel",     "leprechaun", "medusa",        "nymph",
    "orc",       "phantom",     "quagga",     "rattlesnake", "snake",      "troll",         "black unicorn",
    "vampire",   "wraith",      "xeroc",      "yeti",        "zombie",
};

enum role glyph_role(char glyph)
{
    return glyph_is_monster(glyph) ? ROLE_MONSTER : glyphs[(uint8_t)glyph].role;
}

const char *glyph_name(int glyph)
{
    if (glyph_is_monster(glyph))
        return monster_names[glyph - 'A'];
    return glyph >= 0 && glyph < COUNT_OF(glyphs) ? glyphs[glyph].name : NULL;
}
