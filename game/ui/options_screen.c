#include "game/ui/options_screen.h"

#include "game/actors/sight.h"
#include "game/state.h"
#include "game/ui/prompt.h"
#include "protocol/text.h"
#include <ctype.h>
#include <stdio.h>

/* By how many options to move. */
enum move { MOVE_BACK = -1, MOVE_STAY, MOVE_ON, MOVE_OUT = OPTION_COUNT };

static const struct choice switch_choices[] = {{'t', "true"}, {'f', "false"}, {0}};
/* In the order of enum inventory_style. */
static const struct choice style_choices[] = {{'o', "overwrite"}, {'s', "slow"}, {'c', "clear"}, {0}};
static const struct choice move_choices[] = {{'\n', "keep"}, {'-', "go back"}, {0}};

enum { LABEL_SIZE = SCREEN_COLUMNS };

static const char *format_label(enum option_id option, char label[static LABEL_SIZE])
{
    snprintf(label, LABEL_SIZE, "%s (\"%s\"): ", option_label(option), option_name(option));
    return label;
}
#define LABEL(option) format_label(option, (char[LABEL_SIZE]){0})

/* Leaves the cursor after the value. */
static void draw_row(struct screen *screen, enum option_id option, const char *value)
{
    screen_print(screen, option, 0, ROLE_TEXT, LABEL(option));
    screen_print(screen, option, screen->cursor.x, ROLE_TEXT, value);
}

static struct view *draw_page(struct game *game, const char *hint)
{
    struct view *view = display_open_page(game, LAYOUT_LIST);

    for (enum option_id option = 0; option < OPTION_COUNT; option++)
        draw_row(&view->screen, option, option_value(&game->options, option));
    screen_print(&view->screen, STATUS_ROW, 0, ROLE_TEXT, hint);
    return view;
}

#define MOVE_HINT ", Enter keeps, - goes back, Escape is done"

static const char *hint_for(enum option_id option)
{
    if (option < OPTION_SWITCH_COUNT)
        return "t or f sets" MOVE_HINT;
    return option == OPTION_INVENTORY ? "o, s or c sets" MOVE_HINT : "Type a new one" MOVE_HINT;
}

/* Whatever has been typed so far stands in place of the option's value, and the cursor follows it. */
static struct view *draw_question(struct game *game, enum option_id option)
{
    struct view *view = draw_page(game, hint_for(option));

    view->wait = WAIT_ANSWER;
    snprintf(view->message, sizeof view->message, "%s%s", LABEL(option), option_value(&game->options, option));
    if (view->typed[0] != '\0')
        screen_clear_row(&view->screen, option, 0);
    draw_row(&view->screen, option, view->typed);
    return view;
}

static void show_summary(struct game *game)
{
    struct view *view = draw_page(game, VIEW_PRESS_SPACE);

    for (enum option_id option = 0; option < OPTION_COUNT; option++)
        entries_addf(&view->entries, 0, "%s%s", LABEL(option), option_value(&game->options, option));
    display_show_page(game);
}

static enum move move_for(int key)
{
    if (key == '\n' || key == '\r')
        return MOVE_ON;
    if (key == '-')
        return MOVE_BACK;
    return key == ESCAPE ? MOVE_OUT : MOVE_STAY;
}

static void set_switch(struct game *game, enum option_id option, bool on)
{
    bool was_on = game->options.on[option];

    game->options.on[option] = on;
    if (option != OPTION_SEE_FLOOR || on == was_on)
        return;
    if (on)
        sight_glance(game);
    else
        sight_erase_lamplight(game, game->hero.at, game->hero.room);
}

static enum move edit_choice(struct game *game, struct view *view, enum option_id option)
{
    const struct choice *choices = option == OPTION_INVENTORY ? style_choices : switch_choices;
    int key, chosen;

    view->prompt = PROMPT_CHOICE;
    prompt_offer(view, choices);
    prompt_offer(view, move_choices);
    key = tolower(prompt_read_key(game));
    chosen = prompt_choice_index(choices, key);
    if (chosen < 0)
        return move_for(key);
    if (option == OPTION_INVENTORY)
        game->options.inventory = chosen;
    else
        set_switch(game, option, key == 't');
    return MOVE_ON;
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
        struct view *view = draw_question(game, option);

        if (move != MOVE_STAY)
            display_event(game, EVENT_MESSAGE);
        move = option <= OPTION_INVENTORY ? edit_choice(game, view, option) : edit_text(game, view, option);
    }
    show_summary(game);
}
