#include "game/ui/dispatch.h"

#include "game/actors/hunger.h"
#include "game/actors/sight.h"
#include "game/actors/walk.h"
#include "game/items/flight.h"
#include "game/items/gear.h"
#include "game/items/potions.h"
#include "game/items/scrolls.h"
#include "game/items/underfoot.h"
#include "game/items/wands.h"
#include "game/state.h"
#include "game/ui/info.h"
#include "game/ui/options_screen.h"
#include "game/ui/prompt.h"
#include "game/ui/wizard.h"
#include "game/world/descent.h"
#include "game/world/secrets.h"
#include "game/world/traps.h"
#include "protocol/text.h"
#include "protocol/view/commands.h"
#include <ctype.h>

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
        dispatch_key(game, game->command.last.key);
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

/* FREE takes no turn. Quirk: some commands become so only when done, and until then a glance rolls hallucinations. */
enum { FREE = 1, FREE_WHEN_DONE = 2, COUNTABLE = 4 };

static const struct {
    void (*run)(struct game *game);
    int flags;
} commands[DELETE] = {
    ['.'] = {do_nothing, COUNTABLE},
    [','] = {underfoot_pick_up, 0},
    ['a'] = {repeat, COUNTABLE},
    ['d'] = {underfoot_drop, 0},
    ['e'] = {hunger_eat, 0},
    ['f'] = {fight, 0},
    ['F'] = {fight_to_the_finish, 0},
    ['m'] = {step_over, COUNTABLE},
    ['P'] = {gear_put_on_ring, 0},
    ['q'] = {potions_quaff, COUNTABLE},
    ['r'] = {scrolls_read, COUNTABLE},
    ['R'] = {gear_remove_ring, 0},
    ['s'] = {secrets_search, COUNTABLE},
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
    ['c'] = {knowledge_name_item, FREE_WHEN_DONE},
    ['o'] = {options_screen_show, FREE_WHEN_DONE},
    ['Q'] = {prompt_quit, FREE},
    ['v'] = {info_version, FREE},
    [CONTROL('C')] = {prompt_quit, FREE},
    [CONTROL('P')] = {message_recall, FREE},
    [' '] = {do_nothing, FREE},
    [ESCAPE] = {do_nothing, FREE},
    /* The server handles these two: saving and redrawing. */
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
    message_add(game, by_terseness(game, "", " (? for help)"));
    message_end_unrecorded(game);
}

void dispatch_key(struct game *game, int key)
{
    const struct direction *direction = direction_of_command(key);

    if (direction) {
        go(game, key, direction);
        return;
    }
    if (game->wizard) {
        if (wizard_command(game, key))
            return;
    }
    if (key < COUNT_OF(commands) && commands[key].run) {
        if (commands[key].flags & FREE)
            game->command.takes_turn = false;
        commands[key].run(game);
        if (commands[key].flags & FREE_WHEN_DONE)
            game->command.takes_turn = false;
    } else {
        refuse(game, key);
    }
}

bool dispatch_is_countable(int key)
{
    return direction_of_command(key) || (key < COUNT_OF(commands) && commands[key].flags & COUNTABLE);
}
