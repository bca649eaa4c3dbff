#include "game/ui/command.h"

#include "game/actors/sight.h"
#include "game/actors/walk.h"
#include "game/history.h"
#include "game/items/underfoot.h"
#include "game/state.h"
#include "game/ui/dispatch.h"
#include "game/ui/prompt.h"
#include "game/ui/wizard.h"
#include "game/world/secrets.h"
#include "protocol/view/commands.h"

/* Ends a fight or a run in a loop of passages, which in the original can be endless. Hunger ends any other sooner. */
enum { MOST_UNATTENDED_MOVES = 5000 };

void command_interrupt(struct game *game)
{
    game->command.running = false;
    game->command.count = 0;
}

void command_end_fight(struct game *game)
{
    game->command.fighting = game->command.to_the_finish = false;
}

void command_flush_for_fight(struct game *game)
{
    if (game->options.on[OPTION_FLUSH])
        display_event(game, EVENT_FLUSH);
}

void command_cancel(struct game *game)
{
    game->command.last = game->command.before_last;
    game->command.takes_turn = false;
}

void command_forget_item(struct game *game, char letter)
{
    game->command.last.item = 0;
    if (game->command.before_last.item == letter)
        game->command.before_last.item = 0;
}

static int read_command_key(struct game *game)
{
    display_compose(game, WAIT_COMMAND, PROMPT_NONE);
    return prompt_read_key(game);
}

static bool is_digit(int key)
{
    return key >= '0' && key <= '9';
}

/* Reads the digits that follow the first, and returns the key after them. */
static int finish_count(struct game *game)
{
    struct command *command = &game->command;
    int key;

    command->in_count = true;
    for (key = read_command_key(game); is_digit(key); key = read_command_key(game))
        command->count = MIN(command->count * 10 + key - '0', LARGEST_COUNT);
    command->in_count = false;
    command->counted_key = key;
    if (!dispatch_is_countable(key))
        command->count = 0;
    return key;
}

static int read_command(struct game *game)
{
    struct command *command = &game->command;
    int key;

    command->at_prompt = true;
    key = read_command_key(game);
    command->at_prompt = command->leave_items = false;
    command->unattended_moves = 0;
    message_dismiss(game);
    if (!is_digit(key))
        return key;
    command->count = key - '0';
    return finish_count(game);
}

static void act(struct game *game)
{
    struct command *command = &game->command;
    int key;

    if (command->in_count) /* Only in a game that was just restored. */
        key = finish_count(game);
    else if (command->running || command->fighting)
        key = direction_of_step(command->heading)->key;
    else if (command->count > 0)
        key = command->counted_key;
    else
        key = read_command(game);
    if (key == KEY_WIZARD) {
        command->takes_turn = false;
        wizard_enter(game);
        return;
    }
    if (command->count > 0 && !command->running)
        command->count--;
    /* Quirk: a counted command is remembered only on its last round. */
    if (key != 'a' && key != ESCAPE && !command->running && !command->fighting && command->count == 0) {
        command->before_last = command->last;
        command->last = (struct past_command){.key = key};
    }
    dispatch_key(game, key);
}

static void pass_helpless_move(struct game *game)
{
    game->hero.helpless_turns--;
    if (game->hero.helpless_turns == 0) {
        game->hero.alert = true;
        say(game, "your limbs obey you once more");
    }
}

static void begin_move(struct game *game)
{
    struct command *command = &game->command;

    if (command->moves_left == 0) {
        command->moves_left = game->hero.hasted ? 2 : 1;
        timers_run(game, PHASE_BEFORE);
    }
    command->unattended_moves++;
    if (command->unattended_moves > MOST_UNATTENDED_MOVES) {
        command_interrupt(game);
        command->fighting = false;
    }
    command->repeating = false;
    message_finish_blow(game);
    sight_look(game);
    command->careful &= command->running;
    display_status(game);
    command->on_item = false;
    command->takes_turn = true;
}

static void end_turn(struct game *game)
{
    game->turns++;
    timers_run(game, PHASE_AFTER);
    for (enum slot hand = SLOT_LEFT_HAND; hand <= SLOT_RIGHT_HAND; hand++) {
        const struct item *ring = pack_in_slot(game, hand);

        if (item_is(ring, ITEM_RING, RING_SEARCHING))
            secrets_search(game);
        else if (item_is(ring, ITEM_RING, RING_TELEPORTATION) && random_one_in(game, 50))
            walk_teleport(game);
    }
    history_keep(game);
}

void command_play_move(struct game *game)
{
    struct command *command = &game->command;

    if (!command->at_prompt && !command->in_count) /* A game that was just restored has begun its move. */
        begin_move(game);
    if (game->hero.helpless_turns == 0)
        act(game);
    else
        pass_helpless_move(game);
    command->careful &= command->running;
    if (command->on_item)
        underfoot_collect(game);
    if (!command->takes_turn)
        return;
    command->moves_left--;
    if (command->moves_left == 0)
        end_turn(game);
}
