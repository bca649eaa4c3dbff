#include "game/ui/options_screen.h"

#include "game/actors/sight.h"
#include "game/state.h"
#include "game/ui/prompt.h"
#include "protocol/text.h"
#include <ctype.h>
#include <stdio.h>

enum move { MOVE_BACK = -1, MOVE_STAY, MOVE_ON, MOVE_OUT = OPTION_COUNT };

static const struct choice switch_choices[] = {{'t', "true"}, {'f', "false"}, {0}};
static const struct choice style_choices[] = {{'o', "overwrite"}, {'s', "slow"}, {'c', "clear"}, {0}};
static const struct choice move_choices[] = {{'\n', "keep"}, {'-', "go back"}, {0}};

/* Lists the options, with the cursor at `current`, if that is one. */
static struct view *draw(struct game *game, enum option_id current)
{
    struct view *view = display_open_page(game, LAYOUT_LIST);
    struct point cursor = {0, 0};

    for (enum option_id option = 0; option < OPTION_COUNT; option++) {
        bool typing = option == current && view->typed[0] != '\0';
        const char *value = typing ? view->typed : option_value(&game->options, option);
        char label[SCREEN_COLUMNS];

        snprintf(label, sizeof label, "%s (\"%s\"): ", option_label(option), option_name(option));
        screen_print(&view->screen, option, 0, ROLE_TEXT, label);
        if (option == current)
            cursor = view->screen.cursor;
        screen_print(&view->screen, option, view->screen.cursor.x, ROLE_TEXT, value);
        if (typing)
            cursor = view->screen.cursor;
        if (option == current)
            snprintf(view->message, sizeof view->message, "%s%s", label, option_value(&game->options, option));
        else if (current == OPTION_COUNT)
            entries_addf(&view->entries, 0, "%s%s", label, value);
    }
    screen_print(&view->screen, STATUS_ROW, 0, ROLE_TEXT,
                 current == OPTION_COUNT       ? VIEW_PRESS_SPACE
                 : current < OPTION_INVENTORY  ? "t or f sets, Enter keeps, - goes back, Escape is done"
                 : current == OPTION_INVENTORY ? "o, s or c sets, Enter keeps, - goes back, Escape is done"
                                               : "Type a new one, Enter keeps, - goes back, Escape is done");
    if (current != OPTION_COUNT)
        view->screen.cursor = cursor;
    return view;
}

static enum move move_for(int key)
{
    return key == '\n' || key == '\r' ? MOVE_ON : key == '-' ? MOVE_BACK : key == ESCAPE ? MOVE_OUT : MOVE_STAY;
}

static void set_switch(struct game *game, enum option_id option, bool on)
{
    bool changed = game->options.on[option] != on;

    game->options.on[option] = on;
    if (changed && option == OPTION_SEE_FLOOR && on)
        sight_glance(game);
    else if (changed && option == OPTION_SEE_FLOOR)
        sight_erase_lamplight(game, game->hero.at, game->hero.room);
}

static enum move edit_choice(struct game *game, struct view *view, enum option_id option)
{
    const struct choice *choices = option == OPTION_INVENTORY ? style_choices : switch_choices;
    int key;

    view->prompt = PROMPT_CHOICE;
    prompt_offer(view, choices);
    prompt_offer(view, move_choices);
    key = tolower(prompt_read_key(game));
    for (int i = 0; choices[i].key; i++) {
        if (choices[i].key != key)
            continue;
        if (option == OPTION_INVENTORY)
            game->options.inventory = i;
        else
            set_switch(game, option, key == 't');
        return MOVE_ON;
    }
    return move_for(key);
}

static enum move edit_text(struct game *game, struct view *view, enum option_id option)
{
    enum move move;
    int key;

    view->prompt = PROMPT_TEXT;
    key = prompt_read_key(game);
    move = key == '-' && view->typed[0] != '\0' ? MOVE_STAY : move_for(key);
    if (move == MOVE_STAY) {
        text_edit(view->typed, sizeof view->typed, key);
        return move;
    }
    if (move == MOVE_ON && view->typed[0] != '\0')
        text_copy(option == OPTION_NAME ? game->options.name : game->options.fruit, OPTION_TEXT_SIZE, view->typed);
    view->typed[0] = '\0';
    return move;
}

void options_screen_show(struct game *game)
{
    enum move move = MOVE_ON;

    for (int option = 0; option < OPTION_COUNT; option = MAX(option + move, 0)) {
        struct view *view = draw(game, option);

        view->wait = WAIT_ANSWER;
        if (move != MOVE_STAY)
            display_event(game, EVENT_MESSAGE);
        move = option <= OPTION_INVENTORY ? edit_choice(game, view, option) : edit_text(game, view, option);
    }
    draw(game, OPTION_COUNT);
    display_show_page(game);
}
