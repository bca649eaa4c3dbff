/* All that a game is, in one value of fixed size. Nothing is allocated, so nothing can leak or grow. */
#ifndef GAME_STATE_H
#define GAME_STATE_H

#include "game/actors/hero.h"
#include "game/actors/monster.h"
#include "game/game.h"
#include "game/items/appearance.h"
#include "game/items/floor.h"
#include "game/items/knowledge.h"
#include "game/items/pack.h"
#include "game/ui/command.h"
#include "game/ui/display.h"
#include "game/ui/message.h"
#include "game/world/level.h"
#include "game/world/random.h"
#include "game/world/timers.h"
#include "protocol/channel/outcome.h"
#include <setjmp.h>

struct game {
    int rules; /* Their version. */
    struct random random;
    struct options options;
    bool wizard, was_wizard;
    int depth, deepest;
    int foodless_levels;
    struct {
        int foodless_levels; /* As they were after the deepest level was first dug. */
        int highest_climb;   /* The shallowest level that has been reached from below, or 0. */
    } shared;                /* For a shared dungeon. */
    uint32_t turns;
    uint32_t serial; /* The last number given to a bundle of missiles or a loose item. */
    struct hero hero;
    struct command command;
    struct timers timers;
    struct message message;
    struct pack pack;
    struct display display;
    struct level level;
    struct monsters monsters;
    struct appearance appearance;
    struct knowledge knowledge;
    struct history history;

    /* Not part of a snapshot. */
    struct recap recap;
    struct extremes unsampled; /* Since the history's last sample. */
    bool over;
    struct result result;
    struct game_host *host;
    jmp_buf stop; /* A death can come from deep inside any rule. */

    struct floor floor; /* In a snapshot too. It is last so that its unused pages are never touched. */
};

#endif
