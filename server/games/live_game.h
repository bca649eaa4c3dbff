/* A game that someone is playing. Its process comes and goes; the game itself is its record. */
#ifndef SERVER_GAMES_LIVE_GAME_H
#define SERVER_GAMES_LIVE_GAME_H

#include "protocol/view/view.h"
#include "server/games/recorder.h"
#include <sys/queue.h>

#define PLAY_PAUSED_TEXT "Play is paused: the server cannot write to its disk. Nothing is lost. Please try again soon."

struct controller;

/* What a game tells whoever is playing it. */
struct controller_events {
    void (*frame)(struct controller *controller); /* The view has changed; its events and changed rows say how. */
    void (*ready)(struct controller *controller); /* It will take input again. */
    void (*notice)(struct controller *controller, const char *text);
    void (*watched)(struct controller *controller); /* The audience has changed in size. */
    /* After any of these, the seat is empty. */
    void (*ended)(struct controller *controller, const struct outcome *outcome, int64_t game);
    void (*failed)(struct controller *controller, const char *text);
    void (*taken)(struct controller *controller);
};

struct controller {
    const struct controller_events *events;
    struct live_game *live_game;
};

struct live_game {
    enum {
        LIVE_GAME_ASLEEP,
        LIVE_GAME_RESUMING,
        LIVE_GAME_SHOWING,
        LIVE_GAME_READY,
        LIVE_GAME_THINKING,
        LIVE_GAME_SNAPSHOTTING,
        LIVE_GAME_ENDING
    } state;
    int64_t serial; /* Names it to watchers. */
    TAILQ_ENTRY(live_game) in_server;
    struct watchers *watchers; /* NULL until someone watches. */
    struct controller *controller;
    struct process *process;
    struct resume *resume;
    struct recorder recorder;
    uint32_t unseen_from;
    int losses; /* Of its process, since it last showed anything. */
    bool has_view, waking, wizard_due;
    int64_t active_at;
    struct options options; /* As the game has them. */
    struct view view;
};

/* Seats the player at their game of that kind: taking it over, resuming it, or starting one. */
void live_game_open(struct server *server, struct player *player, bool numbered, uint32_t dungeon,
                    struct controller *controller);
/* NULL if no game that is being played has that serial. */
struct live_game *live_game_find(struct server *server, int64_t serial);

/* A key that is under way is played out first, so leaving never dodges it. */
void live_game_leave(struct controller *controller, bool line_dropped);

/* Whether live_game_send() may be called. Asking wakes a sleeping game. */
bool live_game_prepare(struct live_game *live_game);
void live_game_send(struct live_game *live_game, struct input input);

/* The caller has checked the player's password. */
void live_game_enter_wizard_mode(struct live_game *live_game);

/* Ends the process of a game that has been idle. */
void live_game_tick(struct live_game *live_game);

#endif
