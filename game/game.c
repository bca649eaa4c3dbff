#include "game/game.h"

#include "game/history.h"
#include "game/state.h"
#include "game/world/descent.h"
#include <string.h>

_Static_assert(sizeof(struct game) <= 32 * 1024, "a game's live state has outgrown its budget");

bool game_implements_rules(int version)
{
    return version >= 1 && version <= RULES_VERSION;
}

void game_init(struct game *game, const struct origin *origin)
{
    memset(game, 0, offsetof(struct game, floor.items));
    game->rules = origin->rules;
    random_init(&game->random, origin);
    game->options = origin->options;
    game->wizard = game->was_wizard = game->hero.detects_monsters = origin->wizard;
    history_init(game);
    screen_clear(&game->display.memory);
}

static void begin(struct game *game)
{
    random_begin_shared(game, 0);
    hero_create(game);
    appearance_shuffle(game);
    random_end_shared(game);
    descent_to(game, 1);
    game->hero.looked_from = game->hero.at;
    game->hero.looked_in = level_room_at(&game->level, game->hero.at);
    timer_start(game, TIMER_MONSTERS, PHASE_AFTER, EVERY_TURN);
    timer_start(game, TIMER_HEALING, PHASE_AFTER, EVERY_TURN);
    timer_start(game, TIMER_WANDERER_PAUSE, PHASE_AFTER, random_spread(game, WANDERER_PAUSE_TURNS));
    timer_start(game, TIMER_DIGESTION, PHASE_AFTER, EVERY_TURN);
}

bool game_run(struct game *game, struct game_host *host)
{
    game->host = host;
    view_clear(&host->view);
    game->display.memory.changed_rows = SCREEN_ALL_ROWS;
    if (setjmp(game->stop) != 0)
        return game->over;
    if (game->depth == 0)
        begin(game);
    for (;;)
        command_play_move(game);
}
