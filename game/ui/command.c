#include "game/ui/command.h"

#include "game/actors/sight.h"
#include "game/actors/walk.h"
#include "game/ending.h"
#include "game/items/flight.h"
#include "game/items/gear.h"
#include "game/items/naming.h"
#include "game/items/potions.h"
#include "game/items/scrolls.h"
#include "game/items/wands.h"
#include "game/state.h"
#include "game/ui/info.h"
#include "game/ui/options_screen.h"
#include "game/ui/prompt.h"
#include "game/ui/wizard.h"
#include "game/world/descent.h"
#include "game/world/traps.h"
#include "protocol/text.h"
#include "protocol/view/commands.h"
#include <ctype.h>

/* In the original, a fight or a run round a ring of passages can last for ever. Hunger ends any other long before. */
enum { MOST_UNATTENDED_MOVES = 5000, LARGEST_COUNT = 255 };

static void dispatch(struct game *game, int key);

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

/* The direction as it was typed, whatever confusion made of it. */
static const struct direction *typed_direction(const struct game *game)
{
    return direction_of_key(game->command.last.direction);
}

static void fight(struct game *game)
{
    struct command *command = &game->command;
    struct monster *monster;
    struct point step;

    if (!prompt_direction(game, &step))
        return;
    monster = monster_at(game, point_add(game->hero.at, step));
    if (!monster || !(sight_sees_monster(game, monster) || game->hero.detects_monsters)) {
        say(game, "you see nothing there to fight");
        command->takes_turn = false;
    } else if (level_allows_step(&game->level, game->hero.at, monster->at)) {
        monster->targeted = command->fighting = true;
        command->worst_blow = 0;
        command->heading = typed_direction(game)->step;
        walk_step(game, command->heading);
    }
}

static void fight_to_the_finish(struct game *game)
{
    game->command.to_the_finish = true; /* Quirk: if this fight never starts, it holds for the next. */
    fight(game);
}

static void step_over(struct game *game)
{
    struct point step;

    game->command.leave_items = true;
    if (prompt_direction(game, &step)) {
        game->command.counted_key = typed_direction(game)->key;
        walk_step(game, typed_direction(game)->step);
    }
}

static void repeat(struct game *game)
{
    if (game->command.last.key == 0) {
        say(game, "there is nothing to repeat yet");
        game->command.takes_turn = false;
    } else {
        game->command.repeating = true;
        dispatch(game, game->command.last.key);
    }
}

static void do_nothing(struct game *game)
{
    (void)game;
}

static void refuse_shell(struct game *game)
{
    say(game, "there is no way out of the dungeon by that key");
}

/* Quirk: some commands become free only once they are done, and until then a glance rolls for hallucinations. */
enum { FREE = 1, FREE_WHEN_DONE = 2, COUNTABLE = 4 };

static const struct {
    void (*run)(struct game *game);
    int flags;
} commands[DELETE] = {
    ['.'] = {do_nothing, COUNTABLE},
    [','] = {pack_pick_up_here, 0},
    ['a'] = {repeat, COUNTABLE},
    ['d'] = {pack_drop, 0},
    ['e'] = {hero_eat, 0},
    ['f'] = {fight, 0},
    ['F'] = {fight_to_the_finish, 0},
    ['m'] = {step_over, COUNTABLE},
    ['P'] = {gear_put_on_ring, 0},
    ['q'] = {potions_quaff, COUNTABLE},
    ['r'] = {scrolls_read, COUNTABLE},
    ['R'] = {gear_remove_ring, 0},
    ['s'] = {traps_search, COUNTABLE},
    ['t'] = {flight_throw, COUNTABLE},
    ['T'] = {gear_take_off, 0},
    ['w'] = {gear_wield, 0},
    ['W'] = {gear_wear, 0},
    ['z'] = {wands_zap, COUNTABLE},
    ['>'] = {descent_go_down, FREE},
    ['<'] = {descent_go_up, FREE},
    ['^'] = {traps_name, FREE},
    ['?'] = {info_help, FREE},
    ['/'] = {info_explain_glyph, FREE},
    [')'] = {info_weapon, FREE},
    [']'] = {info_armor, FREE},
    ['='] = {info_rings, FREE},
    ['+'] = {wizard_leave, FREE},
    ['!'] = {refuse_shell, FREE},
    ['D'] = {info_discoveries, FREE},
    ['i'] = {info_inventory, FREE},
    ['I'] = {info_one_item, FREE | COUNTABLE},
    ['@'] = {info_status, FREE_WHEN_DONE},
    ['c'] = {naming_call, FREE_WHEN_DONE},
    ['o'] = {options_screen_show, FREE_WHEN_DONE},
    ['Q'] = {prompt_quit, FREE},
    ['v'] = {info_version, FREE},
    [CONTROL('C')] = {prompt_quit, FREE},
    [CONTROL('P')] = {message_recall, FREE},
    [' '] = {do_nothing, FREE},
    [ESCAPE] = {do_nothing, FREE},
    /* The server saves and redraws. */
    ['S'] = {do_nothing, FREE},
    [CONTROL('R')] = {do_nothing, FREE},
    /* For wizards. */
    ['C'] = {NULL, COUNTABLE},
    [CONTROL('A')] = {NULL, COUNTABLE},
    [CONTROL('D')] = {NULL, COUNTABLE},
};

/* For a direction key, alone or with Shift or Ctrl. */
static const struct direction *direction_of_command(int key)
{
    return key >= DELETE ? NULL : direction_of_key(key < ' ' ? key + 'a' - 1 : tolower(key));
}

static void go(struct game *game, int key, const struct direction *direction)
{
    struct command *command = &game->command;

    if (key == direction->key) {
        walk_step(game, direction->step);
        return;
    }
    if (key < ' ' && !game->hero.blind)
        command->careful = command->first_step = true;
    command->running = true;
    command->takes_turn = false;
    command->heading = direction->step;
}

static void refuse(struct game *game, int key)
{
    char name[KEY_NAME_SIZE];

    game->command.takes_turn = false;
    game->command.count = 0;
    message_add(game, "no such command: ");
    message_add(game, text_key_name(key, name));
    message_add(game, by_length(game, "", " (? for help)"));
    message_end_fleeting(game);
}

static void dispatch(struct game *game, int key)
{
    const struct direction *direction = direction_of_command(key);

    if (direction) {
        go(game, key, direction);
    } else if (game->wizard && wizard_command(game, key)) {
        return;
    } else if (key < COUNT_OF(commands) && commands[key].run) {
        if (commands[key].flags & FREE)
            game->command.takes_turn = false;
        commands[key].run(game);
        if (commands[key].flags & FREE_WHEN_DONE)
            game->command.takes_turn = false;
    } else {
        refuse(game, key);
    }
}

static int read_command_key(struct game *game)
{
    display_compose(game, WAIT_COMMAND, PROMPT_NONE);
    return prompt_read_key(game);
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
    if (key < '0' || key > '9')
        return key;
    for (; key >= '0' && key <= '9'; key = read_command_key(game))
        command->count = MIN(command->count * 10 + key - '0', LARGEST_COUNT);
    command->counted_key = key;
    if (!direction_of_command(key) && !(key < COUNT_OF(commands) && commands[key].flags & COUNTABLE))
        command->count = 0;
    return key;
}

static void act(struct game *game)
{
    struct command *command = &game->command;
    int key;

    if (command->running || command->fighting)
        key = direction_of_step(command->heading)->key;
    else
        key = command->count > 0 ? command->counted_key : read_command(game);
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
        command->last = (struct recollection){.key = key};
    }
    dispatch(game, key);
}

static void begin_move(struct game *game)
{
    struct command *command = &game->command;

    if (command->moves_left == 0) {
        command->moves_left = game->hero.hasted ? 2 : 1;
        timers_run(game, PHASE_BEFORE);
    }
    if (++command->unattended_moves > MOST_UNATTENDED_MOVES) {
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
            traps_search(game);
        else if (item_is(ring, ITEM_RING, RING_TELEPORTATION) && random_one_in(game, 50))
            walk_teleport(game);
    }
    ending_keep_history(game);
}

void command_play_move(struct game *game)
{
    struct command *command = &game->command;

    if (!command->at_prompt) /* It is, in a game that was just restored. */
        begin_move(game);
    if (game->hero.helpless_turns == 0) {
        act(game);
    } else if (--game->hero.helpless_turns == 0) {
        game->hero.alert = true;
        say(game, "your limbs obey you once more");
    }
    command->careful &= command->running;
    if (command->on_item)
        pack_pick_up(game);
    if (command->takes_turn && --command->moves_left == 0)
        end_turn(game);
}
