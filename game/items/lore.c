#include "game/items/lore.h"

#include "game/state.h"
#include "game/ui/prompt.h"
#include "protocol/text.h"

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

/* If all are in use, whatever lies on the floor with the first that the pack does not need gives it up. */
static int claim_label(struct game *game)
{
    uint64_t carried = 1, lying = 0; /* A bit for each. Label 0 stands for none, and is never free. */
    int label;

    FOR_EACH_PACK_ITEM (item, game)
        carried |= 1ULL << item->label;
    for (int i = 0; i < game->floor.count; i++)
        lying |= 1ULL << game->floor.things[i].item.label;
    if ((label = __builtin_ctzll(~(carried | lying))) <= LABEL_COUNT)
        return label;
    label = __builtin_ctzll(~carried);
    for (int i = 0; i < game->floor.count; i++)
        if (game->floor.things[i].item.label == label)
            game->floor.things[i].item.label = 0;
    return label;
}

/* Labels are shared by the parts of a split stack and never rewritten, so naming one part leaves the others alone. */
static void set_label(struct game *game, struct item *item, const char *text)
{
    item->label = 0; /* It may get its old one back. */
    item->label = claim_label(game);
    text_copy(game->lore.labels[item->label - 1], VIEW_TYPED_SIZE, text);
}

static bool ask_name(struct game *game, char name[static VIEW_TYPED_SIZE])
{
    return prompt_text(game, by_length(game, "name:", "what will you call it?"), name);
}

void lore_name_item(struct game *game)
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
        set_label(game, item, name);
}

void lore_ask_for_guess(struct game *game, const struct item *item)
{
    struct kind_lore *lore = lore_of(game, item);
    char name[VIEW_TYPED_SIZE];

    if (!lore_has_name(lore) && ask_name(game, name))
        text_copy(lore->guess, sizeof lore->guess, name);
}
