/* One game of Rogue. It has no clock, file or environment: all input and output goes through its host. */
#ifndef GAME_GAME_H
#define GAME_GAME_H

#include "protocol/channel/record.h"
#include "protocol/view/view.h"

struct game;

struct game_host {
    /* The game draws here. The host clears `events` and the changed rows once it has passed them on. */
    struct view view;
    /* Shows the view and waits. Returning false abandons the game. */
    bool (*next_input)(struct game_host *host, struct input *input);
    /* Shows one frame of something in flight. May be NULL. */
    void (*show_flight)(struct game_host *host);
};

bool game_implements_rules(int version);

/* The caller checks the origin's rules first. */
void game_init(struct game *game, const struct origin *origin);

/* Plays a new or restored game until it ends (true) or its host abandons it (false). */
bool game_run(struct game *game, struct game_host *host);

#endif
