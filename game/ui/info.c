#include "game/ui/info.h"

#include "game/items/naming.h"
#include "game/state.h"
#include "game/ui/list.h"
#include "game/ui/prompt.h"
#include "protocol/text.h"
#include "protocol/view/commands.h"

void info_help(struct game *game)
{
    static const struct choice everything[] = {{'*', "list every command"}, {0}};
    char name[KEY_NAME_SIZE], text[SCREEN_COLUMNS];
    int key;

    ask(game, "help with which key? (* for all of them)");
    key = prompt_choice(game, everything);
    message_dismiss(game);
    if (key == '*') {
        commands_draw_help(display_open_page(game, LAYOUT_HELP), NULL, false);
        display_show_page(game);
    } else {
        say(game, "'%s': %s", text_key_name(key, name),
            commands_describe(key, text, sizeof text) ? text : "not a command");
    }
}

void info_explain_glyph(struct game *game)
{
    char name[KEY_NAME_SIZE];
    int key = prompt_symbol(game, "explain which symbol?");

    if (key != ESCAPE)
        say(game, "'%s': %s", text_key_name(key, name), glyph_name(key) ? glyph_name(key) : "nothing in this dungeon");
}

void info_inventory(struct game *game)
{
    list_pack(game, ANY_CLASS);
}

void info_one_item(struct game *game)
{
    const struct item *item = game->pack.count > 1 ? prompt_item_once(game, "show which item?") : game->pack.items;

    if (game->pack.count == 0)
        say(game, "your pack is empty");
    else if (item)
        say(game, "%c) %s", item->letter, LISTED_NAME(game, item));
}

/* Shuffled, so that the order gives nothing away. */
static void list_discoveries(struct list *list, enum item_class class)
{
    struct game *game = list->game;
    int count = item_classes[class].kind_count, order[MOST_KINDS];
    bool any = false;

    for (int i = 0; i < MOST_KINDS; i++)
        order[i] = i;
    for (int left = count; left > 0; left--) {
        int pick = random_below(game, left), kind = order[pick];

        order[pick] = order[left - 1];
        order[left - 1] = kind;
    }
    for (int i = 0; i < count; i++) {
        struct item sample = {.class = class, .kind = order[i], .count = 1};

        if (knowledge_has_name(knowledge_of(game, &sample))) {
            list_add(list, "%s", LISTED_NAME(game, &sample));
            any = true;
        }
    }
    if (!any)
        list_add(list, "No %s is known to you yet", glyph_name(item_classes[class].glyph));
}

/* Returns '*', the glyph of a class of magic item, or Escape. */
static int ask_class(struct game *game, const struct choice *choices)
{
    for (;;) {
        int key;

        ask(game, "discoveries of which kind? (! ? = / or * for all)");
        key = prompt_choice(game, choices);
        if (key == ESCAPE || prompt_choice_index(choices, key) >= 0)
            return key;
        say(game, "that is none of them; Escape cancels");
    }
}

void info_discoveries(struct game *game)
{
    static const struct choice choices[] = {
        {'*', "everything"},   {GLYPH_POTION, "potions"},        {GLYPH_SCROLL, "scrolls"},
        {GLYPH_RING, "rings"}, {GLYPH_WAND, "wands and staffs"}, {0}};
    const struct choice *classes = choices + 1;
    struct list list;
    int key;

    list_begin(&list, game, false); /* Before asking, since the options may change meanwhile. */
    key = ask_class(game, choices);
    if (key == ESCAPE) {
        message_dismiss(game);
        return;
    }
    for (const struct choice *choice = classes; choice->key; choice++) {
        if (key == '*' && choice != classes)
            list_add(&list, "%s", "");
        if (key == '*' || key == choice->key)
            list_discoveries(&list, item_class_of_glyph(choice->key));
    }
    list_end(&list);
}

static void show_slot(struct game *game, enum slot slot, const char *label)
{
    const struct item *item = pack_in_slot(game, slot);

    if (item)
        say(game, "%s: %c) %s", label, item->letter, SPOKEN_NAME(game, item));
    else
        say(game, "%s: nothing", label);
}

void info_weapon(struct game *game)
{
    show_slot(game, SLOT_WEAPON, "wielding");
}

void info_armor(struct game *game)
{
    show_slot(game, SLOT_ARMOR, "wearing");
}

void info_rings(struct game *game)
{
    show_slot(game, SLOT_LEFT_HAND, "left hand");
    show_slot(game, SLOT_RIGHT_HAND, "right hand");
}

void info_status(struct game *game)
{
    struct status status = display_current_status(game);
    char text[STATUS_TEXT_SIZE];

    status_format(&status, text);
    say(game, "%s", text);
}

void info_version(struct game *game)
{
    say(game, "Rogue version 5.4.4, as served by rogued (rules %d)", RULES_VERSION);
}
