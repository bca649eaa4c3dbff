#include "server/pages/keys_page.h"

#include "protocol/key.h"
#include "protocol/text.h"
#include "protocol/view/commands.h"
#include "server/pages/menu.h"
#include "server/pages/options_page.h"
#include "server/players/player.h"
#include "server/session/session.h"
#include <stdio.h>

enum { ACTION_COUNT = DIRECTION_COUNT + COMMAND_HELP_COUNT };

struct keymap_edit {
    struct keymap keymap;
    int action; /* Being asked for. */
};

static int command_of(int action)
{
    return action < DIRECTION_COUNT ? directions[action].key : command_help[action - DIRECTION_COUNT].key;
}

static void draw_review(struct session *session, struct view *view)
{
    const struct keymap_edit *keymap_edit = session->page_data;
    char name[KEY_NAME_SIZE], text[SCREEN_COLUMNS];

    menu_title(view, "Your keys would be");
    for (int action = 0; action < ACTION_COUNT; action++) {
        int command = command_of(action), typed = keymap_key_for(&keymap_edit->keymap, command);

        commands_describe(command, text, sizeof text);
        if (action < DIRECTION_COUNT || typed != command)
            entries_addf(&view->entries, ENTRY_PLAIN, "%-4s%s", text_key_name(typed, name), text);
    }
    menu_paragraph(view, "The rest are Rogue's own.");
    entries_add(&view->entries, 'y', "Yes");
    entries_add(&view->entries, 'n', "No");
    text_copy(view->message, sizeof view->message, "Use these keys? (y/n)");
}

static void take_review_key(struct session *session, int key)
{
    if (menu_letter(key) == 'y') {
        session->player->preferences.keymap = ((const struct keymap_edit *)session->page_data)->keymap;
        player_save_preferences(session->player);
        session_notice(session, "Your keys are set. The game's help lists them.");
    }
    if (menu_letter(key) == 'y' || menu_letter(key) == 'n' || menu_is_back(key))
        keys_page_show(session);
}

static void review(struct session *session, struct keymap keymap)
{
    static const struct page page = {.draw = draw_review, .key = take_review_key};

    ((struct keymap_edit *)session_go(session, &page, sizeof(struct keymap_edit)))->keymap = keymap;
}

static void draw_action(struct session *session, struct view *view)
{
    const struct keymap_edit *keymap_edit = session->page_data;
    char name[KEY_NAME_SIZE], text[SCREEN_COLUMNS];
    int command = command_of(keymap_edit->action);

    commands_describe(command, text, sizeof text);
    menu_title(view, "Redefine keys");
    entries_addf(&view->entries, ENTRY_PLAIN, "Action %d of %d. Enter keeps its key. Escape keeps all the rest.",
                 keymap_edit->action + 1, ACTION_COUNT);
    view->prompt = PROMPT_KEY;
    snprintf(view->message, sizeof view->message, "Key to %s (now %s):", text,
             text_key_name(keymap_key_for(&keymap_edit->keymap, command), name));
}

static bool is_settled(const struct keymap_edit *keymap_edit, int typed)
{
    for (int action = 0; action < keymap_edit->action; action++)
        if (keymap_edit->keymap.command[typed] == command_of(action))
            return true;
    return false;
}

static void take_action_key(struct session *session, int key)
{
    struct keymap_edit *keymap_edit = session->page_data;

    if (key == ESCAPE || key == CONTROL('C')) {
        keymap_edit->action = ACTION_COUNT;
    } else if (key == KEY_ENTER) {
        keymap_edit->action++;
    } else if (!keymap_may_bind(key)) {
        session_notice(session, "That key always keeps its own meaning.");
    } else if (is_settled(keymap_edit, key)) {
        session_notice(session, "You have given that key to another action.");
    } else {
        keymap_bind(&keymap_edit->keymap, key, command_of(keymap_edit->action++));
    }
    if (keymap_edit->action == ACTION_COUNT)
        review(session, keymap_edit->keymap);
}

static void draw(struct session *session, struct view *view)
{
    menu_title(view, "Keys");
    menu_paragraph(view, "The arrows always move. A command whose key is taken gets the one that was freed.");
    for (enum keymap_preset preset = 0; preset < PRESET_COUNT; preset++)
        entries_addf(&view->entries, '1' + (int)preset, "%s%s", keymap_preset_label(preset),
                     keymap_is_preset(&session->player->preferences.keymap, preset) ? " (in use)" : "");
    entries_add(&view->entries, 'r', "Redefine: press each key in turn");
    menu_finish(view);
}

static void take_key(struct session *session, int key)
{
    static const struct page action_page = {.draw = draw_action, .key = take_action_key};

    if (key >= '1' && key < '1' + PRESET_COUNT)
        review(session, keymap_preset(key - '1'));
    else if (menu_letter(key) == 'r')
        ((struct keymap_edit *)session_go(session, &action_page, sizeof(struct keymap_edit)))->keymap =
            session->player->preferences.keymap;
    else if (menu_is_back(key))
        options_page_show(session);
}

void keys_page_show(struct session *session)
{
    static const struct page page = {.draw = draw, .key = take_key};

    session_go(session, &page, 0);
}
