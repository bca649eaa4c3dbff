/* The classes of item, and the kinds of each with their odds and figures. */
#ifndef GAME_ITEMS_KINDS_H
#define GAME_ITEMS_KINDS_H

#include "game/world/random.h"

/* The dice choose among classes and kinds in the order given here, and snapshots store their numbers. */
enum item_class {
    ITEM_POTION,
    ITEM_SCROLL,
    ITEM_FOOD,
    ITEM_WEAPON,
    ITEM_ARMOR,
    ITEM_RING,
    ITEM_WAND,
    ITEM_AMULET,
    ITEM_GOLD,
    ITEM_CLASS_COUNT
};

/* Sets of classes. */
#define CLASS_SET(class) (1U << (class))
enum { ANY_CLASS = CLASS_SET(ITEM_CLASS_COUNT) - 1 };

enum potion {
    POTION_CONFUSION,
    POTION_HALLUCINATION,
    POTION_POISON,
    POTION_STRENGTH,
    POTION_SEE_INVISIBLE,
    POTION_HEALING,
    POTION_DETECT_MONSTERS,
    POTION_DETECT_MAGIC,
    POTION_RAISE_LEVEL,
    POTION_EXTRA_HEALING,
    POTION_HASTE,
    POTION_RESTORE_STRENGTH,
    POTION_BLINDNESS,
    POTION_LEVITATION,
    POTION_COUNT
};

enum scroll {
    SCROLL_CONFUSE_MONSTER,
    SCROLL_MAPPING,
    SCROLL_HOLD_MONSTER,
    SCROLL_SLEEP,
    SCROLL_ENCHANT_ARMOR,
    SCROLL_IDENTIFY_POTION,
    SCROLL_IDENTIFY_SCROLL,
    SCROLL_IDENTIFY_WEAPON,
    SCROLL_IDENTIFY_ARMOR,
    SCROLL_IDENTIFY_RING_OR_WAND,
    SCROLL_SCARE_MONSTER,
    SCROLL_DETECT_FOOD,
    SCROLL_TELEPORT,
    SCROLL_ENCHANT_WEAPON,
    SCROLL_CREATE_MONSTER,
    SCROLL_REMOVE_CURSE,
    SCROLL_AGGRAVATE,
    SCROLL_PROTECT_ARMOR,
    SCROLL_COUNT
};

enum food { FOOD_RATION, FOOD_FRUIT, FOOD_COUNT };

enum weapon {
    WEAPON_MACE,
    WEAPON_LONG_SWORD,
    WEAPON_BOW,
    WEAPON_ARROW,
    WEAPON_DAGGER,
    WEAPON_TWO_HANDED_SWORD,
    WEAPON_DART,
    WEAPON_SHURIKEN,
    WEAPON_SPEAR,
    WEAPON_COUNT
};

enum armor {
    ARMOR_LEATHER,
    ARMOR_RING_MAIL,
    ARMOR_STUDDED,
    ARMOR_SCALE,
    ARMOR_CHAIN,
    ARMOR_SPLINT,
    ARMOR_BANDED,
    ARMOR_PLATE,
    ARMOR_COUNT
};

enum ring {
    RING_PROTECTION,
    RING_STRENGTH,
    RING_SUSTAIN_STRENGTH,
    RING_SEARCHING,
    RING_SEE_INVISIBLE,
    RING_ADORNMENT,
    RING_AGGRAVATE,
    RING_DEXTERITY,
    RING_DAMAGE,
    RING_REGENERATION,
    RING_SLOW_DIGESTION,
    RING_TELEPORTATION,
    RING_STEALTH,
    RING_MAINTAIN_ARMOR,
    RING_COUNT
};

enum wand {
    WAND_LIGHT,
    WAND_INVISIBILITY,
    WAND_LIGHTNING,
    WAND_FIRE,
    WAND_COLD,
    WAND_POLYMORPH,
    WAND_MAGIC_MISSILE,
    WAND_HASTE,
    WAND_SLOW,
    WAND_DRAIN_LIFE,
    WAND_NOTHING,
    WAND_TELEPORT_AWAY,
    WAND_TELEPORT_TO,
    WAND_CANCELLATION,
    WAND_COUNT
};

enum { MOST_KINDS = SCROLL_COUNT };

/* Missiles are made `fewest` at a time, plus a roll below `spread`. */
struct bundle_size {
    int fewest, spread;
};

struct item_kind {
    const char *name;
    int percent, worth;
    union {
        struct {
            struct dice wielded, thrown;
            struct bundle_size bundle;
        };
        int armor_class;
        int appetite; /* A ring's extra food per turn; -N is one in N turns. */
    };
};

struct item_class_info {
    char glyph;
    int percent, kind_count;
    const struct item_kind *kinds;
};
extern const struct item_class_info item_classes[ITEM_CLASS_COUNT];

/* ITEM_CLASS_COUNT if no item looks like that. */
enum item_class item_class_of_glyph(int glyph);

#endif
