/* Shows a finished game again, from its inputs, in a sandboxed process: at any speed, and from any point. */
#ifndef SERVER_GAMES_REPLAY_PLAYER_H
#define SERVER_GAMES_REPLAY_PLAYER_H

#include "protocol/view/view.h"
#include "server/database/db_reader.h"
#include "server/games/fast_forward.h"

struct games;
struct replay_player;

/* They come from the loop, and may close the replay. */
struct replay_player_events {
    /* The view's events and changed rows say how it has changed. Each input ends with one that is `settled`. */
    void (*frame)(struct replay_player *replay, bool settled);
    void (*failed)(struct replay_player *replay, const char *text); /* All that is left to do is close it. */
};

/* At REPLAY_NORMAL a long pause is cut short; beyond that, speeds divide the time. */
enum { REPLAY_PAUSED = 0, REPLAY_NORMAL = 1, REPLAY_FASTEST = 64, REPLAY_MOST_LEVELS = 256 };
enum { REPLAY_MOST_WAYPOINTS = 32 };

struct replay_player {
    void *owner;
    int64_t game;
    bool has_view, missing; /* The second says that it failed for want of a recording. */
    struct view view;
    uint32_t position, length; /* In inputs. The length is known by the first frame. */
    uint64_t elapsed_ms;       /* As it was played, up to the position. */
    int speed;
    int level_count;
    struct level_mark {
        uint32_t position;
        int depth;
    } levels[REPLAY_MOST_LEVELS]; /* Each arrival on a level, in order. */

    enum {
        REPLAY_LOADING,
        REPLAY_SURVEYING,
        REPLAY_SEEKING,
        REPLAY_SHOWING,
        REPLAY_STILL,
        REPLAY_STEPPING,
        REPLAY_BROKEN
    } state;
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
    int waypoint_count;
    uint32_t waypoint_interval;
    struct waypoint {
        struct mark mark;
        uint64_t elapsed_ms;
        struct blob snapshot;
    } waypoints[REPLAY_MOST_WAYPOINTS]; /* Left by the survey, so that a seek need not play from the start. */
    int64_t sought_at, rested_at;
    uint32_t wanted;
    bool seek_due;
};

/* It starts paused, at the first screen. NULL if the server, or that address, has as many as it may. */
struct replay_player *replay_player_open(struct games *games, struct address *address, int64_t game,
                                         const struct replay_player_events *events, void *owner);
void replay_player_close(struct replay_player *replay);

void replay_player_set_speed(struct replay_player *replay, int speed);

/* Plays one input, if the last has settled and there is another. */
void replay_player_step(struct replay_player *replay);

/* Of several asked for while one is under way, only the last is made, after a rest as long as that one took. */
void replay_player_seek(struct replay_player *replay, uint32_t position);

#endif
