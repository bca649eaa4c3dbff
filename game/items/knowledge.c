#include "game/items/knowledge.h"

#include "game/state.h"
#include "game/ui/prompt.h"
#include "protocol/text.h"

/* An index into `kinds`, or -1 for a class whose kinds are always known. */
static int kind_index(const struct item *item)
{
    switch (item->class) {
    case ITEM_POTION:
        return item->kind;
    case ITEM_SCROLL:
        return POTION_COUNT + item->kind;
    case ITEM_RING:
        return POTION_COUNT + SCROLL_COUNT + item->kind;
    case ITEM_WAND:
        return POTION_COUNT + SCROLL_COUNT + RING_COUNT + item->kind;
    default:
        return -1;
    }
}

struct kind_knowledge *knowledge_of(struct game *game, const struct item *item)
{
    int index = kind_index(item);

    return index < 0 ? NULL : &game->knowledge.kinds[index];
}

void knowledge_identify(struct game *game, struct item *item)
{
    struct kind_knowledge *knowledge = knowledge_of(game, item);

    item->identified = true;
    if (knowledge)
        *knowledge = (struct kind_knowledge){.known = true};
}

const char *knowledge_label(struct game *game, const struct item *item)
{
    return item->label ? game->knowledge.labels[item->label - 1] : "";
}

/* Returns a free label. If there is none, takes the first that the pack does not use from the floor's items. */
static int claim_label(struct game *game)
{
    uint64_t carried = 1, lying = 0; /* A bit for each. Label 0 stands for none, and is never free. */
    int label;

    FOR_EACH_PACK_ITEM (item, game)
        carried |= 1ULL << item->label;
    for (int i = 0; i < game->floor.count; i++)
        lying |= 1ULL << game->floor.items[i].item.label;
    label = __builtin_ctzll(~(carried | lying));
    if (label <= LABEL_COUNT)
        return label;
    label = __builtin_ctzll(~carried);
    for (int i = 0; i < game->floor.count; i++)
        if (game->floor.items[i].item.label == label)
            game->floor.items[i].item.label = 0;
    return label;
}

/* Labels are shared by the parts of a split stack and never rewritten, so naming one part leaves the others alone. */
static void set_label(struct game *game, struct item *item, const char *text)
{
    item->label = 0; /* Frees its old label for reuse. */
    item->label = claim_label(game);
    text_copy(game->knowledge.labels[item->label - 1], VIEW_TYPED_SIZE, text);
}

static bool ask_name(struct game *game, const char *old_name, char name[static VIEW_TYPED_SIZE])
{
    if (old_name[0] != '\0')
        say(game, "so far it is called \"%s\"", old_name);
    return prompt_text(game, by_terseness(game, "name:", "what will you call it?"), name);
}

static void name_kind(struct game *game, struct kind_knowledge *knowledge)
{
    char name[VIEW_TYPED_SIZE];

    if (knowledge->known)
        say(game, "you already know what that is");
    else if (ask_name(game, knowledge->guess, name))
        text_copy(knowledge->guess, sizeof knowledge->guess, name);
}

void knowledge_name_item(struct game *game)
{
    struct item *item = prompt_item(game, "name", ANY_CLASS & ~(CLASS_SET(ITEM_FOOD) | CLASS_SET(ITEM_AMULET)));
    char name[VIEW_TYPED_SIZE];

    if (!item)
        return;
    if (item->class == ITEM_FOOD)
        say(game, "food needs no name");
    else if (kind_index(item) >= 0)
        name_kind(game, knowledge_of(game, item));
    else if (ask_name(game, knowledge_label(game, item), name))
        set_label(game, item, name);
}

void knowledge_ask_for_guess(struct game *game, const struct item *item)
{
    struct kind_knowledge *knowledge = knowledge_of(game, item);

    if (!knowledge_has_name(knowledge))
        name_kind(game, knowledge);
}
