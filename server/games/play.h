/* A game that someone is playing. Its process comes and goes; the game itself is its record. */
#ifndef SERVER_GAMES_PLAY_H
#define SERVER_GAMES_PLAY_H

#include "protocol/view/view.h"
#include "server/games/keeper.h"
#include <sys/queue.h>

#define PLAY_PAUSED_TEXT "Play is paused: the server cannot write to its disk. Nothing is lost. Please try again soon."

struct seat;

/* What a game tells whoever is playing it. */
struct seat_events {
    void (*frame)(struct seat *seat); /* The view has changed; its events and changed rows say how. */
    void (*ready)(struct seat *seat); /* It will take input again. */
    void (*notice)(struct seat *seat, const char *text);
    void (*watched)(struct seat *seat); /* The audience has changed in size. */
    /* After any of these, the seat is empty. */
    void (*ended)(struct seat *seat, const struct outcome *outcome, int64_t game);
    void (*failed)(struct seat *seat, const char *text);
    void (*taken)(struct seat *seat);
};

struct seat {
    const struct seat_events *events;
    struct play *play;
};

struct play {
    enum { PLAY_ASLEEP, PLAY_REVIVING, PLAY_SHOWING, PLAY_READY, PLAY_THINKING, PLAY_SNAPSHOTTING, PLAY_ENDING } state;
    int64_t serial; /* Names it to watchers. */
    TAILQ_ENTRY(play) in_server;
    struct audience *audience; /* NULL until someone watches. */
    struct seat *seat;
    struct process *process;
    struct revival *revival;
    struct keeper keeper;
    uint32_t unseen_from;
    int losses; /* Of its process, since it last showed anything. */
    bool has_view, waking, wizard_due;
    int64_t active_at;
    struct options options; /* As the game has them. */
    struct view view;
};

/* Seats the player at their game of that kind: taking it over, resuming it, or starting one. */
void play_open(struct server *server, struct player *player, bool numbered, uint32_t dungeon, struct seat *seat);
/* NULL if no game that is being played has that serial. */
struct play *play_find(struct server *server, int64_t serial);

/* A key that is under way is played out first, so leaving never dodges it. */
void play_leave(struct seat *seat, bool line_dropped);

/* Whether play_send() may be called. Asking wakes a sleeping game. */
bool play_prepare(struct play *play);
void play_send(struct play *play, struct input input);

/* The caller has checked the player's password. */
void play_enter_wizard_mode(struct play *play);

/* Ends the process of a game that has been idle. */
void play_tick(struct play *play);

#endif
