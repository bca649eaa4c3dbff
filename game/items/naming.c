#include "game/items/naming.h"

#include "game/state.h"
#include "game/ui/prompt.h"
#include "protocol/text.h"
#include <ctype.h>

#define APPEND(...) text_append(name, ITEM_NAME_SIZE, __VA_ARGS__)

/* `first_word` decides between "a" and "an". */
static void write_count(char *name, const struct item *item, const char *first_word)
{
    if (item->count > 1)
        APPEND("%d ", item->count);
    else
        APPEND("%s ", text_article(first_word));
}

static const char *plural(const struct item *item)
{
    return item->count > 1 ? "s" : "";
}

static void write_magic(struct game *game, const struct item *item, char *name)
{
    const struct kind_lore *lore = lore_of(game, item);
    const char *look = lore_appearance(game, item), *noun = glyph_name(item_glyph(item));
    bool named = lore->known || lore->guess[0] != '\0';

    if (item->class == ITEM_WAND)
        noun = lore_is_staff(game, item) ? "staff" : "wand";
    if (!named && item->class != ITEM_SCROLL) {
        write_count(name, item, look);
        APPEND("%s %s%s", look, noun, plural(item));
        return;
    }
    write_count(name, item, noun);
    APPEND("%s%s ", noun, plural(item));
    if (lore->known)
        APPEND("of %s", item_kind(item)->name);
    else if (named)
        APPEND("called %s", lore->guess);
    else
        APPEND("titled '%s'", look);

    if (item->identified && item->class == ITEM_WAND)
        APPEND(" [%d%s]", item->charges, by_length(game, "", " charges"));
    if (item->identified && item->class == ITEM_RING && item_ring_has_bonus(item))
        APPEND(" [%+d]", item->bonus);
    if (item->class != ITEM_SCROLL)
        APPEND("(%s)", look);
}

static void write_food(struct game *game, const struct item *item, char *name)
{
    if (item->kind == FOOD_FRUIT) {
        write_count(name, item, game->options.fruit);
        APPEND("%s%s", game->options.fruit, plural(item));
    } else if (item->count > 1) {
        APPEND("%d rations of food", item->count);
    } else {
        APPEND("some food");
    }
}

static void write_equipment(struct game *game, const struct item *item, char *name)
{
    const char *noun = item_kind(item)->name;

    if (item->class == ITEM_WEAPON) {
        write_count(name, item, noun); /* Quirk: "An +0,+0 arrow". */
        if (item->identified)
            APPEND("%+d,%+d ", item->hit_bonus, item->damage_bonus);
        APPEND("%s%s", noun, plural(item));
    } else if (item->identified) {
        APPEND("%+d %s [%s%d]", item_armor_bonus(item), noun, by_length(game, "", "protection "),
               BARE_ARMOR_CLASS - item->armor_class);
    } else {
        APPEND("%s", noun);
    }
    if (item->label)
        APPEND(" called %s", lore_label(game, item));
}

const char *naming_describe(struct game *game, const struct item *item, enum name_style style,
                            char name[static ITEM_NAME_SIZE])
{
    static const char *const uses[SLOT_COUNT] = {[SLOT_WEAPON] = "weapon in hand",
                                                 [SLOT_ARMOR] = "being worn",
                                                 [SLOT_LEFT_HAND] = "on left hand",
                                                 [SLOT_RIGHT_HAND] = "on right hand"};
    enum slot slot = pack_slot_of(game, item);

    name[0] = '\0';
    if (lore_of(game, item))
        write_magic(game, item, name);
    else if (item->class == ITEM_FOOD)
        write_food(game, item, name);
    else if (item->class == ITEM_GOLD)
        APPEND("%d %s", item->gold, item_kind(item)->name);
    else if (item->class == ITEM_AMULET)
        APPEND("%s", item_kind(item)->name);
    else
        write_equipment(game, item, name);
    if (style == NAME_IN_LIST && slot != SLOT_NONE)
        APPEND(" (%s)", uses[slot]);
    name[0] = (char)(style == NAME_IN_LIST ? toupper(name[0]) : tolower(name[0]));
    return name;
}

static bool ask_name(struct game *game, char name[static VIEW_TYPED_SIZE])
{
    return prompt_text(game, by_length(game, "name:", "what will you call it?"), name);
}

void naming_call(struct game *game)
{
    struct item *item = prompt_item(game, "name", ANY_CLASS & ~(CLASS_SET(ITEM_FOOD) | CLASS_SET(ITEM_AMULET)));
    struct kind_lore *lore = item ? lore_of(game, item) : NULL;
    char name[VIEW_TYPED_SIZE];
    const char *old_name;

    if (!item)
        return;
    if (item->class == ITEM_FOOD) {
        say(game, "food needs no name");
        return;
    }
    if (lore && lore->known) {
        say(game, "you already know what that is");
        return;
    }
    old_name = lore ? lore->guess : lore_label(game, item);
    if (old_name[0] != '\0')
        say(game, "so far it is \"%s\"", old_name);
    if (!ask_name(game, name))
        return;
    if (lore)
        text_copy(lore->guess, sizeof lore->guess, name);
    else
        lore_set_label(game, item, name);
}

void naming_offer(struct game *game, const struct item *item)
{
    struct kind_lore *lore = lore_of(game, item);
    char name[VIEW_TYPED_SIZE];

    if (!lore->known && lore->guess[0] == '\0' && ask_name(game, name))
        text_copy(lore->guess, sizeof lore->guess, name);
}
