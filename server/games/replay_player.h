/* Shows a finished game again, from its inputs, in a sandboxed process: at any speed, and from any point. */
#ifndef SERVER_GAMES_REPLAY_PLAYER_H
#define SERVER_GAMES_REPLAY_PLAYER_H

#include "protocol/view/view.h"
#include "scores/reports/catalog.h"
#include "server/database/db_reader.h"
#include "server/games/replay_survey.h"

struct games;
struct replay_player;

/* They come from the loop. The first two may close the replay. */
struct replay_player_events {
    /* The view's events and changed rows say how it has changed. Each input ends with one that is `settled`. */
    void (*frame)(struct replay_player *replay, bool settled);
    void (*failed)(struct replay_player *replay, const char *text); /* All that is left to do is close it. */
    /* The survey, which begins after the first frame, has learned more. NULL for none, if there will be no seeking. */
    void (*surveyed)(struct replay_player *replay);
};

/* At REPLAY_NORMAL a long pause is cut short; beyond that, speeds divide the time. */
enum { REPLAY_PAUSED = 0, REPLAY_NORMAL = 1, REPLAY_FASTEST = 64 };

/* Positions are counted in inputs. */
struct replay_player {
    void *owner;
    int64_t game;
    bool has_view, missing; /* The second says that it failed for want of a recording. */
    struct score score;
    struct view view;
    uint32_t position;
    bool seeking;
    uint64_t played_ms; /* How long the player took over all the inputs that have been shown. */
    int speed;
    struct replay_survey survey;

    enum { REPLAY_LOADING, REPLAY_JUMPING, REPLAY_STILL, REPLAY_STEPPING, REPLAY_BROKEN } state;
    const struct replay_player_events *events; /* NULL once closed. */
    struct games *games;
    struct address *address; /* Which counts it, until it is freed. */
    struct job job;
    struct recording recording;
    struct input_fetch *fetch;
    struct fast_forward forward;
    struct process *process;
    struct event *timer;
    uint32_t offset; /* Of the position, in bytes. */
    int64_t jumped_at, rested_at;
    uint32_t wanted; /* While it is seeking. */
};

/* It starts paused, at the first screen. NULL if the server, or that address, has as many as it may. */
struct replay_player *replay_player_open(struct games *games, struct address *address, int64_t game,
                                         const struct replay_player_events *events, void *owner);
void replay_player_close(struct replay_player *replay);

void replay_player_set_speed(struct replay_player *replay, int speed);

/* Plays one input, if the last has settled and there is another. */
void replay_player_step(struct replay_player *replay);

/*
 * Of several asked for while one is under way, only the last is made, after a rest as long as that one took. A far one
 * waits until the survey has been there.
 */
void replay_player_seek(struct replay_player *replay, uint32_t position);

/* Where it will be when any seek is done. Count from here, and no move is lost. */
uint32_t replay_player_goal(const struct replay_player *replay);
bool replay_player_is_at_end(const struct replay_player *replay);

#endif
