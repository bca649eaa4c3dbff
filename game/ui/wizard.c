#include "game/ui/wizard.h"

#include "game/actors/senses.h"
#include "game/actors/walk.h"
#include "game/items/naming.h"
#include "game/state.h"
#include "game/ui/list.h"
#include "game/ui/prompt.h"
#include "game/world/descent.h"
#include <stdlib.h>
#include <string.h>

/* The key for each kind's number. */
static const char kind_keys[MOST_KINDS + 1] = "0123456789abcdefgh";

void wizard_enter(struct game *game)
{
    game->wizard = game->was_wizard = true;
    senses_detect_monsters(game);
    say(game, "you are a wizard now, and this game will never be ranked");
}

void wizard_leave(struct game *game)
{
    if (!game->wizard) {
        say(game, "you are no wizard");
        return;
    }
    game->wizard = false;
    senses_end_detection(game);
    say(game, "you hang up your robe");
}

/* 1, -1 or 0. */
static int ask_blessing(struct game *game)
{
    int key = prompt_symbol(game, "blessed, cursed or neither? (+ - n)");

    return (key == '+') - (key == '-');
}

static int roll_blessing(struct game *game, int blessing)
{
    return blessing ? blessing * random_roll(game, 1, 3) : 0;
}

static struct item make_item(struct game *game, enum item_class class, int kind)
{
    struct item item = {.class = class, .kind = kind, .count = 1};
    char amount[VIEW_TYPED_SIZE];
    int blessing;

    if (class == ITEM_WEAPON) { /* Quirk: a cursed one gets the penalty but not the curse. */
        blessing = ask_blessing(game);
        item = item_weapon(game, kind);
        item.hit_bonus = roll_blessing(game, blessing);
    } else if (class == ITEM_ARMOR) {
        blessing = ask_blessing(game);
        item = item_armor(kind, roll_blessing(game, blessing));
        item.cursed = blessing < 0;
    } else if (class == ITEM_RING && item_ring_has_bonus(&item)) {
        item.cursed = ask_blessing(game) < 0;
        item.bonus = item.cursed ? -1 : random_roll(game, 1, 2);
    } else if (class == ITEM_RING) {
        item.cursed = item_ring_is_always_cursed(&item);
    } else if (class == ITEM_WAND) {
        item = item_wand(game, kind);
    } else if (class == ITEM_GOLD) {
        bool answered = prompt_text(game, "how many pieces?", amount);
        long pieces = answered ? strtol(amount, NULL, 10) : 0;

        item.gold = CLAMP(pieces, 0, INT16_MAX);
    }
    return item;
}

static void create_item(struct game *game)
{
    enum item_class class = item_class_of_glyph(prompt_symbol(game, "create what? (its symbol)"));
    const char *found = memchr(kind_keys, prompt_symbol(game, "which one? (0-9, a-h)"), MOST_KINDS);
    int kind = found && class != ITEM_AMULET && class != ITEM_GOLD ? (int)(found - kind_keys) : 0;
    const struct item *packed;
    struct item item;

    if (class == ITEM_CLASS_COUNT || !found || kind >= item_classes[class].kind_count) {
        say(game, "there is no such thing");
        return;
    }
    item = make_item(game, class, kind);
    packed = pack_add(game, &item);
    if (packed)
        pack_announce(game, packed);
}

static void list_kinds(struct game *game)
{
    const struct item_class_info *info;
    enum item_class class;
    struct list list;

    ask(game, "list the kinds of what? (its symbol)");
    class = item_class_of_glyph(prompt_any_key(game));
    if (class >= ITEM_AMULET || class == ITEM_FOOD)
        return;
    info = &item_classes[class];
    list_begin(&list, game, false);
    for (int kind = 0; kind < info->kind_count; kind++)
        list_add(&list, "%c) %s (%d%%)", kind_keys[kind], info->kinds[kind].name, info->kinds[kind].percent);
    list_end(&list);
}

static void list_floor(struct game *game)
{
    struct list list;

    if (floor_is_bare(game)) {
        say(game, "nothing lies on this level");
        return;
    }
    list_begin(&list, game, true);
    FOR_EACH_FLOOR_ITEM (thing, game)
        list_add(&list, "%s", LISTED_NAME(game, &thing->item));
    list_end(&list);
}

static void identify(struct game *game)
{
    struct item *item = prompt_item(game, "identify", ANY_CLASS);

    if (item) {
        knowledge_identify(game, item);
        say(game, "%s", LISTED_NAME(game, item));
    }
}

static void recharge(struct game *game)
{
    struct item *item = prompt_item(game, "charge", CLASS_SET(ITEM_WAND));

    if (item) /* Quirk: on armor or a ring, this sets the armor class or the bonus. */
        item->charges = 10000;
}

static void show_map(struct game *game)
{
    struct chart chart = {.caption = "The whole level, with its secrets marked."};

    FOR_EACH_MAP_POINT (at) {
        const struct tile *tile = level_tile(&game->level, at);

        display_mark(game, &chart, at, tile->glyph, tile->hidden);
    }
    display_show_chart(game, &chart);
}

static void show_passages(struct game *game)
{
    FOR_EACH_MAP_POINT (at) {
        const struct tile *tile = level_tile(&game->level, at);
        char glyph = tile->passage ? GLYPH_PASSAGE : GLYPH_DOOR;

        if (!tile->passage && !tile_is_door(tile))
            continue;
        if (tile->monster)
            monster_at(game, at)->covers = tile->glyph;
        else if (tile->hidden)
            display_draw_standout(game, at, glyph);
        else
            display_draw(game, at, glyph);
    }
}

static void equip(struct game *game, enum slot slot, const struct item *item)
{
    const struct item *packed = pack_add(game, item);

    if (packed)
        game->pack.in_use[slot] = packed->letter;
}

static void make_champion(struct game *game)
{
    struct item sword = item_weapon(game, WEAPON_TWO_HANDED_SWORD), plate = item_armor(ARMOR_PLATE, 8);

    for (int i = 0; i < 9; i++)
        hero_raise_level(game);
    sword.hit_bonus = sword.damage_bonus = 1;
    plate.identified = true;
    equip(game, SLOT_WEAPON, &sword);
    equip(game, SLOT_ARMOR, &plate);
}

static void toggle_detection(struct game *game)
{
    if (game->hero.detects_monsters)
        senses_end_detection(game);
    else
        senses_detect_monsters(game);
}

static void go_down_a_level(struct game *game)
{
    descent_to(game, game->depth + 1);
}

static void go_up_a_level(struct game *game)
{
    descent_to(game, game->depth - 1);
}

static void show_position(struct game *game)
{
    say(game, "row %d, column %d", game->hero.at.y, game->hero.at.x);
}

static void show_load(struct game *game)
{
    say(game, "the pack holds %d of %d", pack_load(game), PACK_CAPACITY);
}

static void show_food(struct game *game)
{
    say(game, "food for %d turns", game->hero.food);
}

bool wizard_command(struct game *game, int key)
{
    static void (*const commands[DELETE])(struct game *) = {
        ['C'] = create_item,
        ['*'] = list_kinds,
        ['|'] = show_position,
        ['$'] = show_load,
        [CONTROL('A')] = go_up_a_level,
        [CONTROL('C')] = show_passages,
        [CONTROL('D')] = go_down_a_level,
        [CONTROL('E')] = show_food,
        [CONTROL('F')] = show_map,
        [CONTROL('G')] = list_floor,
        [CONTROL('I')] = make_champion,
        [CONTROL('T')] = walk_teleport,
        [CONTROL('W')] = identify,
        [CONTROL('X')] = toggle_detection,
        [CONTROL('^')] = recharge,
    };

    if (key >= COUNT_OF(commands) || !commands[key])
        return false;
    game->command.takes_turn = false;
    commands[key](game);
    return true;
}
