/*
 * A game that someone is playing. Its process comes and goes: the game itself is its record.
 *
 * It frees itself, and only from the loop, so a pointer to it stays good until the present callback returns.
 */
#ifndef SERVER_GAMES_LIVE_GAME_H
#define SERVER_GAMES_LIVE_GAME_H

#include "protocol/view/view.h"
#include "server/games/recorder.h"
#include <sys/queue.h>

#define PLAY_PAUSED_TEXT "Play is paused: the server cannot write to its disk. Nothing is lost. Please try again soon."

struct controller;
struct games;

/* What a game tells whoever is playing it. None of them may read or parse a client's input. */
struct controller_events {
    void (*frame)(struct controller *controller); /* The view has changed; its events and changed rows say how. */
    void (*ready)(struct controller *controller); /* It will take input again. */
    void (*notice)(struct controller *controller, const char *text);
    void (*watched)(struct controller *controller);                 /* The number of watchers has changed. */
    void (*heard)(struct controller *controller, const char *line); /* From one of them. Never in a contest. */

    /* Before any of these, the controller has been parted from the game. */
    void (*ended)(struct controller *controller, const struct outcome *outcome, int64_t number);
    void (*stopped)(struct controller *controller, const char *text); /* The game is saved. */
    void (*taken)(struct controller *controller);                     /* By another login. */
};

/* Whoever is playing a game. It has at most one. */
struct controller {
    const struct controller_events *events;
    struct live_game *game;
    struct address *address; /* Which is charged for what the game uses. NULL for the server itself. */
    bool is_bot;             /* By its hello. Any key of its makes the game a bot's. */
};

/* live_game.c has the table of transitions. */
enum live_game_state {
    LIVE_GAME_ASLEEP,       /* It has no process. */
    LIVE_GAME_RESUMING,     /* A new process is being brought to the end of the record. */
    LIVE_GAME_SHOWING,      /* That process has been asked for its screen. */
    LIVE_GAME_READY,        /* It waits for an input. */
    LIVE_GAME_THINKING,     /* It has been sent an input, which is on record. */
    LIVE_GAME_SNAPSHOTTING, /* It has been asked for a snapshot. */
    LIVE_GAME_ENDING,       /* The game is over, and its result is being stored. */
    LIVE_GAME_CLOSED,       /* It waits to be freed. */
};

struct live_game {
    enum live_game_state state;
    struct games *games;
    TAILQ_ENTRY(live_game) link;
    LIST_ENTRY(live_game) in_player;
    struct watchers *watchers;     /* NULL until someone watches. */
    struct controller *controller; /* NULL only while THINKING, ENDING or CLOSED. */
    struct process *process;
    struct resume *resume;
    struct recorder recorder;
    uint32_t unseen_from; /* The player has seen nothing of the inputs from this byte on. */
    int losses;           /* Of its process, since the last key. */
    bool has_view;
    bool waking; /* From sleep, so that its player has the view already. */
    bool slowed; /* It is READY, but takes no input until its address may store more. */
    bool told_slowed;
    bool resigned;       /* It has been told to end, at its limit. */
    bool wizard_pending; /* Wizard mode is to be entered before the next key. */
    bool resigning;      /* Its contest is over. */
    int warned_seconds;  /* For contests/: the last warning of the close that it was given, or 0. */
    int milestone;       /* The last that was published. */
    int64_t active_at;
    struct options options; /* As the process has them. */
    struct view view;
};

/* NULL if the player's game in that mode is not being played. */
struct live_game *live_game_of(const struct player *player, int mode);

/* Whether a bot has played any of it, or its player is declared one. */
bool live_game_is_by_bot(const struct live_game *game);

/* If so, no one but its player may learn anything of it: not its screen, its depth or how it ended. */
static inline bool live_game_is_secret(const struct live_game *game)
{
    return game->recorder.save.contest.secret;
}

/*
 * Gives the controller the player's game in that mode: taking it over, resuming it, or starting one. A contest's game
 * must be in the player's account already.
 */
void live_game_open(struct games *games, struct player *player, int mode, uint32_t dungeon,
                    struct controller *controller);
/* A key that is under way is played out first, so leaving never dodges it. */
void live_game_leave(struct controller *controller, bool line_dropped);
/* The same, but a visitor's game is stored even if it has not taken a turn. */
void live_game_save(struct controller *controller);
/* Saves it, and tells its controller why. */
void live_game_stop(struct live_game *game, const char *text);
/* For a game whose save has been deleted. One that is ending is left to end. */
void live_game_discard(struct live_game *game, const char *text);

/* Starts to resume it, if it is asleep. */
void live_game_wake(struct live_game *game);
bool live_game_takes_input(const struct live_game *game);
/* Only while it does. */
void live_game_send(struct live_game *game, struct input input);
/* It takes no more keys, and ends as a quit as soon as it can. */
void live_game_resign(struct live_game *game);
/* The caller has checked the player's password. */
void live_game_enter_wizard_mode(struct live_game *game);

/* For games.c. The first ends the process of a game that has been idle, and lets one that was slowed go on. */
void live_game_tick(struct live_game *game);
void live_game_free(struct live_game *game);

#endif
