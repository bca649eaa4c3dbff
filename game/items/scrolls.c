#include "game/items/scrolls.h"

#include "game/actors/sight.h"
#include "game/actors/walk.h"
#include "game/items/naming.h"
#include "game/state.h"
#include "game/ui/prompt.h"
#include "game/world/secrets.h"

/* Each effect returns whether it identifies the scroll. */

static bool fizzle(struct game *game)
{
    say(game, "you feel that something has gone to waste");
    return false;
}

static bool give_confusing_touch(struct game *game)
{
    game->hero.confusing_touch = true;
    say(game, "%s light gathers in your palms", appearance_apparent_color(game, "red"));
    return false;
}

static bool map_level(struct game *game)
{
    say(game, "the ink runs together into a map");
    FOR_EACH_MAP_POINT (at) {
        char glyph = secrets_reveal(level_tile(&game->level, at));
        struct monster *monster = monster_at(game, at);

        if (glyph == GLYPH_ROCK)
            continue;
        if (monster)
            monster->covers = glyph;
        if (!monster || !game->hero.detects_monsters)
            display_draw(game, at, glyph);
    }
    return true;
}

static bool hold_monsters(struct game *game)
{
    enum { REACH = 2 };
    int held = 0;

    for (struct point offset = {-REACH, 0}; offset.y <= REACH; offset.y++)
        for (offset.x = -REACH; offset.x <= REACH; offset.x++) {
            struct monster *monster = monster_at(game, point_add(game->hero.at, offset));

            if (monster && monster->awake) {
                monster->awake = false;
                monster->held = true;
                held++;
            }
        }
    if (held == 0)
        return fizzle(game);
    say(game, "the %s still as stone", held == 1 ? "monster stands" : "monsters stand");
    return true;
}

static bool put_to_sleep(struct game *game)
{
    hero_knock_out(game, 4 + random_below(game, 5));
    say(game, "you nod off before the last line");
    return true;
}

static bool enchant_armor(struct game *game)
{
    struct item *armor = pack_in_slot(game, SLOT_ARMOR);

    if (armor) {
        armor->armor_class--;
        armor->cursed = false;
        say(game, "%s light washes over your armor", appearance_apparent_color(game, "silver"));
    }
    return false;
}

static bool read_scare_monster(struct game *game)
{
    say(game, "far away, someone is laughing at you");
    return false;
}

static bool detect_food(struct game *game)
{
    struct chart chart = {.caption = "You sniff the air, and catch the scent of a meal."};

    FOR_EACH_FLOOR_ITEM (thing, game)
        if (thing->item.class == ITEM_FOOD)
            display_mark(game, &chart, thing->at, GLYPH_FOOD, false);
    if (display_show_chart(game, &chart))
        return true;
    say(game, "you sniff the air");
    return false;
}

static bool teleport(struct game *game)
{
    int room = game->hero.room;

    walk_teleport(game);
    return game->hero.room != room;
}

static bool enchant_weapon(struct game *game)
{
    struct item *weapon = pack_in_slot(game, SLOT_WEAPON);

    if (!weapon || weapon->class != ITEM_WEAPON)
        return fizzle(game);
    weapon->cursed = false;
    if (random_one_in(game, 2))
        weapon->hit_bonus++;
    else
        weapon->damage_bonus++;
    say(game, "%s light runs along your %s", appearance_apparent_color(game, "blue"), item_kind(weapon)->name);
    return false;
}

static bool create_monster(struct game *game)
{
    struct point chosen = game->hero.at;
    const struct monster *created = NULL;
    int candidates = 0;

    FOR_EACH_NEIGHBOR (at, game->hero.at)
        if (!point_equal(at, game->hero.at) && glyph_is_open(level_glyph_at(game, at)) && !floor_scares_at(game, at) &&
            random_replaces_pick(game, &candidates))
            chosen = at;
    if (candidates > 0)
        created = monster_create(game, species_for_depth(game, false), chosen);
    if (!created)
        say(game, "somewhere inside the rock, something wails");
    return false;
}

static bool remove_curses(struct game *game)
{
    FOR_EACH_PACK_ITEM (item, game)
        if (pack_slot_of(game, item) != SLOT_NONE)
            item->cursed = false;
    say(game, "%s",
        by_hallucination(game, "you and the universe are, like, fine now", "a kindly presence passes over you"));
    return false;
}

static bool aggravate(struct game *game)
{
    monster_provoke_all(game);
    say(game, "a shrill whine carries down every passage");
    return false;
}

static bool protect_armor(struct game *game)
{
    struct item *armor = pack_in_slot(game, SLOT_ARMOR);

    if (!armor)
        return fizzle(game);
    armor->rustproof = true;
    say(game, "a film of %s seals your armor", appearance_apparent_color(game, "gold"));
    return false;
}

/* A scroll either has an effect or identifies some classes of item. */
static const struct {
    bool (*effect)(struct game *game);
    unsigned identifies;
} scrolls[SCROLL_COUNT] = {
    [SCROLL_CONFUSE_MONSTER] = {.effect = give_confusing_touch},
    [SCROLL_MAPPING] = {.effect = map_level},
    [SCROLL_HOLD_MONSTER] = {.effect = hold_monsters},
    [SCROLL_SLEEP] = {.effect = put_to_sleep},
    [SCROLL_ENCHANT_ARMOR] = {.effect = enchant_armor},
    [SCROLL_IDENTIFY_POTION] = {.identifies = CLASS_SET(ITEM_POTION)},
    [SCROLL_IDENTIFY_SCROLL] = {.identifies = CLASS_SET(ITEM_SCROLL)},
    [SCROLL_IDENTIFY_WEAPON] = {.identifies = CLASS_SET(ITEM_WEAPON)},
    [SCROLL_IDENTIFY_ARMOR] = {.identifies = CLASS_SET(ITEM_ARMOR)},
    [SCROLL_IDENTIFY_RING_OR_WAND] = {.identifies = CLASS_SET(ITEM_RING) | CLASS_SET(ITEM_WAND)},
    [SCROLL_SCARE_MONSTER] = {.effect = read_scare_monster},
    [SCROLL_DETECT_FOOD] = {.effect = detect_food},
    [SCROLL_TELEPORT] = {.effect = teleport},
    [SCROLL_ENCHANT_WEAPON] = {.effect = enchant_weapon},
    [SCROLL_CREATE_MONSTER] = {.effect = create_monster},
    [SCROLL_REMOVE_CURSE] = {.effect = remove_curses},
    [SCROLL_AGGRAVATE] = {.effect = aggravate},
    [SCROLL_PROTECT_ARMOR] = {.effect = protect_armor},
};

/* Escape only asks again. The prompt ends with a choice, or with a list in which nothing suits. */
static void identify(struct game *game, const struct item *scroll)
{
    unsigned classes = scrolls[scroll->kind].identifies;
    struct item *item;

    knowledge_of(game, scroll)->known = true;
    say(game, "it is a scroll of %s", item_kind(scroll)->name);
    game->command.repeating = false; /* `a` repeats the reading, not the choice. */
    for (;;) {
        enum pick pick = prompt_pick(game, "identify", classes, &item);

        if (pick == PICK_NOTHING_SUITS)
            return;
        if (pick == PICK_MADE && classes & CLASS_SET(item->class))
            break;
        say(game, "%s",
            pick == PICK_MADE ? "the scroll cannot tell you about that"
                              : "you must choose something to identify (* for a list)");
    }
    knowledge_identify(game, item);
    say(game, "%s", LISTED_NAME(game, item));
}

void scrolls_read(struct game *game)
{
    struct item *chosen = prompt_item_of_class(game, "read", ITEM_SCROLL, "not a word is written on it"), scroll;

    if (!chosen)
        return;
    scroll = pack_consume(game, chosen);
    if (scrolls[scroll.kind].identifies)
        identify(game, &scroll);
    else if (scrolls[scroll.kind].effect(game))
        knowledge_of(game, &scroll)->known = true;
    sight_look(game);
    display_status(game);
    knowledge_ask_for_guess(game, &scroll);
}
