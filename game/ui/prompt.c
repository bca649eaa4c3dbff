#include "game/ui/prompt.h"

#include "game/ending.h"
#include "game/items/naming.h"
#include "game/state.h"
#include "game/ui/list.h"
#include "protocol/text.h"
#include "protocol/view/commands.h"
#include <ctype.h>

static const char quit_question[] = "Give up this game for good? (y/n)";
static const struct choice quit_choices[] = {{'n', "no, play on"}, {'y', "yes, quit"}, {0}};

static int next_key(struct game *game)
{
    struct game_host *host = game->host;
    struct input input;

    for (;;) {
        if (!host->next_input(host, &input))
            longjmp(game->stop, 1);
        if (input.kind == INPUT_KEY)
            return input.key;
        if (input.kind == INPUT_WIZARD && game->command.at_prompt)
            return KEY_WIZARD;
        if (input.kind == INPUT_RESIGN)
            ending_quit(game);
        if (input.kind == INPUT_OPTIONS)
            game->options = input.options;
    }
}

/* Asks over the current view, then restores it. Not inlined, so that other keys do not need its large stack frame. */
static __attribute__((noinline)) void offer_to_quit(struct game *game)
{
    struct view *view = &game->host->view, interrupted = *view;

    game->command.in_count = false; /* The question ends a count, and a snapshot would lose the question. */
    view->wait = WAIT_ANSWER;
    view->prompt = PROMPT_CHOICE;
    view->layout = LAYOUT_MAP;
    view->entries.used = 0;
    view->typed[0] = '\0';
    prompt_offer(view, quit_choices);
    text_copy(view->message, sizeof view->message, quit_question);
    display_event(game, EVENT_MESSAGE);
    screen_print_folded(&view->screen, 0, SCREEN_TEXT_WIDTH, ROLE_TEXT, quit_question);
    if (next_key(game) == 'y')
        ending_quit(game);
    *view = interrupted;
    view->events = 0;
    view->screen.changed_rows = SCREEN_ALL_ROWS;
}

int prompt_read_key(struct game *game)
{
    int key = next_key(game);

    if (key != CONTROL('C') || game->command.at_prompt)
        return key;
    offer_to_quit(game);
    return ESCAPE;
}

void prompt_offer(struct view *view, const struct choice *choices)
{
    for (; choices->key; choices++)
        entries_add(&view->entries, choices->key, choices->label);
}

int prompt_choice_index(const struct choice *choices, int key)
{
    for (int i = 0; choices[i].key; i++)
        if (choices[i].key == key)
            return i;
    return -1;
}

int prompt_choice(struct game *game, const struct choice *choices)
{
    display_compose(game, WAIT_ANSWER, PROMPT_CHOICE);
    prompt_offer(&game->host->view, choices);
    return prompt_read_key(game);
}

int prompt_any_key(struct game *game)
{
    display_compose(game, WAIT_ANSWER, PROMPT_KEY);
    return prompt_read_key(game);
}

int prompt_symbol(struct game *game, const char *question)
{
    int key;

    ask(game, "%s", question);
    key = prompt_any_key(game);
    message_dismiss(game);
    return key;
}

static bool ask_direction(struct game *game)
{
    struct command *command = &game->command;
    const struct direction *direction;
    int key;

    if (!game->options.on[OPTION_TERSE]) /* Quirk: when terse, only a wrong key brings up the question. */
        ask(game, "which way?");
    for (;;) {
        display_compose(game, WAIT_ANSWER, PROMPT_DIRECTION);
        key = prompt_read_key(game);
        if (key == ESCAPE) {
            message_hide(game);
            command_cancel(game);
            return false;
        }
        direction = direction_of_key(tolower(key));
        if (direction)
            break;
        message_dismiss(game);
        ask(game, "which way?");
    }
    command->last.direction = direction->key;
    command->last_step = direction->step;
    return true;
}

bool prompt_direction(struct game *game, struct point *step)
{
    bool repeated = game->command.repeating && game->command.last.direction;

    if (!repeated) {
        if (!ask_direction(game))
            return false;
    }
    *step = game->command.last_step;
    if (game->hero.confused && random_one_in(game, 5))
        do {
            step->y = random_below(game, 3) - 1;
            step->x = random_below(game, 3) - 1;
        } while (step->y == 0 && step->x == 0);
    message_dismiss(game);
    return true;
}

static int ask_letter(struct game *game, unsigned classes)
{
    struct entries *choices = &game->host->view.entries;
    int key;

    display_compose(game, WAIT_ANSWER, PROMPT_CHOICE);
    FOR_EACH_PACK_ITEM (item, game)
        if (classes & CLASS_SET(item->class))
            entries_add(choices, item->letter, LISTED_NAME(game, item));
    if (choices->used == 0)
        entries_add(choices, '*', "nothing suits");
    key = prompt_read_key(game);
    message_dismiss(game);
    return key;
}

static void say_no_such_item(struct game *game, int key)
{
    char name[KEY_NAME_SIZE];

    say(game, "you have no item '%s'", text_key_name(key, name));
}

static enum pick ask_item(struct game *game, const char *verb, unsigned classes, struct item **item)
{
    for (;;) {
        int key;

        ask(game, "%s what? (* %s)", verb, by_terseness(game, "lists", "for a list"));
        key = ask_letter(game, classes);
        if (key == ESCAPE) {
            command_cancel(game);
            return PICK_CANCELLED;
        }
        *item = pack_find(game, key);
        if (*item)
            return PICK_MADE;
        if (key != '*') {
            say_no_such_item(game, key);
        } else if (!list_pack(game, classes)) {
            game->command.takes_turn = false;
            return PICK_NOTHING_SUITS;
        }
    }
}

enum pick prompt_pick(struct game *game, const char *verb, unsigned classes, struct item **item)
{
    *item = NULL;
    if (game->pack.count == 0) {
        say(game, "your pack is empty");
        return PICK_NOTHING_SUITS;
    }
    if (!game->command.repeating)
        return ask_item(game, verb, classes, item);
    *item = pack_find(game, game->command.last.item);
    if (!*item)
        say(game, "you have no more of that");
    return *item ? PICK_MADE : PICK_NOTHING_SUITS;
}

struct item *prompt_item(struct game *game, const char *verb, unsigned classes)
{
    struct item *item;

    prompt_pick(game, verb, classes, &item);
    return item;
}

struct item *prompt_item_of_class(struct game *game, const char *verb, enum item_class class, const char *refusal)
{
    struct item *item = prompt_item(game, verb, CLASS_SET(class));

    if (item && item->class != class) {
        say(game, "%s", refusal);
        return NULL;
    }
    return item;
}

struct item *prompt_item_once(struct game *game, const char *question)
{
    struct item *item;
    int key;

    ask(game, "%s", question);
    key = ask_letter(game, ANY_CLASS);
    item = pack_find(game, key);
    if (!item && key != ESCAPE)
        say_no_such_item(game, key);
    return item;
}

bool prompt_text(struct game *game, const char *question, char answer[static VIEW_TYPED_SIZE])
{
    char *typed = game->host->view.typed;
    int key;

    ask(game, "%s", question);
    do {
        display_compose(game, WAIT_ANSWER, PROMPT_TEXT);
        key = prompt_read_key(game);
        text_edit(typed, VIEW_TYPED_SIZE, key);
    } while (key != '\n' && key != '\r' && key != ESCAPE);
    text_copy(answer, VIEW_TYPED_SIZE, typed);
    typed[0] = '\0';
    /* Quirk: the question counts as unread, so it stays up, with its answer, for a --More--. */
    text_append(game->message.shown, sizeof game->message.shown, " %s", key == ESCAPE ? "" : answer);
    return key != ESCAPE && answer[0] != '\0';
}

void prompt_quit(struct game *game)
{
    bool sure;

    say(game, "%s", quit_question); /* It may be how the game ended. */
    sure = prompt_choice(game, quit_choices) == 'y';
    message_dismiss(game);
    if (sure)
        ending_quit(game);
    command_interrupt(game);
    display_status(game);
}
