/* Shows a finished game again, from its inputs, in a sandboxed process: at any speed, and from any point. */
#ifndef SERVER_GAMES_PLAYBACK_H
#define SERVER_GAMES_PLAYBACK_H

#include "protocol/view/view.h"
#include "scores/results.h"
#include "server/core/library.h"
#include "server/games/replay.h"

struct playback;

/* They come from the loop, and may close the playback. */
struct playback_events {
    /* The view's events and changed rows say how it has changed. Each input ends with one that is `settled`. */
    void (*frame)(struct playback *playback, bool settled);
    void (*failed)(struct playback *playback, const char *text); /* All that is left to do is close it. */
};

/* At PLAYBACK_UNHURRIED a long pause is cut short; beyond that, speeds divide the time. */
enum { PLAYBACK_PAUSED = 0, PLAYBACK_UNHURRIED = 1, PLAYBACK_FASTEST = 64, PLAYBACK_MOST_LEVELS = 256 };
enum { PLAYBACK_MOST_WAYPOINTS = 32 };

struct playback {
    void *owner;
    int64_t game;
    bool has_view, missing; /* The second says that it failed for want of a recording. */
    struct view view;
    uint32_t position, length; /* In inputs. */
    uint64_t elapsed_ms;       /* As it was played, up to the position. */
    int speed;
    int level_count;
    struct level_mark {
        uint32_t position;
        int depth;
    } levels[PLAYBACK_MOST_LEVELS]; /* Each arrival on a level, in order. */

    enum {
        PLAYBACK_LOADING,
        PLAYBACK_SURVEYING,
        PLAYBACK_SEEKING,
        PLAYBACK_SHOWING,
        PLAYBACK_STILL,
        PLAYBACK_STEPPING,
        PLAYBACK_BROKEN
    } state;
    const struct playback_events *events; /* NULL once closed. */
    struct server *server;
    struct lookup lookup;
    struct claim claim;
    struct recording part; /* Borrowed: from a waypoint up to where a seek is going. */
    struct replay replay;
    struct process *process;
    struct event *timer;
    size_t offset; /* Of the position, in bytes. */
    int waypoint_count;
    struct waypoint {
        struct mark mark;
        uint64_t elapsed_ms;
        struct blob snapshot;
    } waypoints[PLAYBACK_MOST_WAYPOINTS]; /* Left by the survey, so that a seek need not play from the start. */
    int64_t sought_at, rested_at;
    struct mark last_input; /* Where it starts. The library's thread finds it. */
    uint32_t wanted;
    bool seek_due;
};

/* It starts paused, at the first screen. NULL if as many are open as `limits.replays` allows. */
struct playback *playback_open(struct server *server, int64_t game, const struct playback_events *events, void *owner);
void playback_close(struct playback *playback);

void playback_set_speed(struct playback *playback, int speed);

/* Plays one input, if the last has settled and there is another. */
void playback_step(struct playback *playback);

/* Of several asked for while one is under way, only the last is made, after a rest as long as that one took. */
void playback_seek(struct playback *playback, uint32_t position);

#endif
