#include "game/items/naming.h"

#include "game/state.h"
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

static void write_magic(struct game *game, const struct item *item, char *name)
{
    const struct kind_knowledge *knowledge = knowledge_of(game, item);
    const char *look = appearance_of(game, item), *noun = glyph_name(item_glyph(item));
    bool named = knowledge_has_name(knowledge);

    if (item->class == ITEM_WAND)
        noun = appearance_is_staff(game, item) ? "staff" : "wand";
    if (!named && item->class != ITEM_SCROLL) {
        write_count(name, item, look);
        APPEND("%s %s%s", look, noun, text_plural(item->count));
        return;
    }
    write_count(name, item, noun);
    APPEND("%s%s ", noun, text_plural(item->count));
    if (knowledge->known)
        APPEND("of %s", item_kind(item)->name);
    else if (named)
        APPEND("called %s", knowledge->guess);
    else
        APPEND("titled '%s'", look);

    if (item->identified && item->class == ITEM_WAND)
        APPEND(" [%d%s]", item->charges, by_terseness(game, "", " charges"));
    if (item->identified && item->class == ITEM_RING && item_ring_has_bonus(item))
        APPEND(" [%+d]", item->bonus);
    if (item->class != ITEM_SCROLL)
        APPEND("(%s)", look);
}

static void write_food(struct game *game, const struct item *item, char *name)
{
    if (item->kind == FOOD_FRUIT) {
        write_count(name, item, game->options.fruit);
        APPEND("%s%s", game->options.fruit, text_plural(item->count));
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
        APPEND("%s%s", noun, text_plural(item->count));
    } else if (item->identified) {
        APPEND("%+d %s [%s%d]", item_armor_bonus(item), noun, by_terseness(game, "", "protection "),
               BARE_ARMOR_CLASS - item->armor_class);
    } else {
        APPEND("%s", noun);
    }
    if (item->label)
        APPEND(" called %s", knowledge_label(game, item));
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
    if (knowledge_of(game, item))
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
