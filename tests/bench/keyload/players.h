/* The players: each logs in, presses keys, and knows from its screen when a reply is whole. */
#ifndef TESTS_BENCH_KEYLOAD_PLAYERS_H
#define TESTS_BENCH_KEYLOAD_PLAYERS_H

#include "tests/bench/keyload/samples.h"
#include "tests/bench/keyload/screen.h"
#include "tests/bench/keyload/telnet.h"
#include <openssl/ssl.h>
#include <sys/types.h>

#define SETTLE (100 * MS) /* Well above a 40 ms delayed ACK. */
#define KEY_TIMEOUT (3 * SECOND)
#define LOGIN_TIMEOUT (15 * SECOND)

enum { MAX_STEPS = 16 };

struct workload {
    const char *name;
    char key; /* free command that shows `marker`; 0 means walk */
    const char *marker;
};

struct step {
    const char *expect, *send;
};

struct options {
    int port, players, login_window;
    bool tls;
    pid_t server;
    double rate, paced_seconds, closed_seconds;
    nanos think; /* pause before each SEND; not counted in first_frame_ms */
    struct workload workload;
    struct step script[MAX_STEPS];
    int steps;
};

enum player_state { LOGGING_IN, IDLE, WAITING, RETIRED };

enum goal { GOAL_MARKER, GOAL_RESTORED, GOAL_HERO_AT, GOAL_UNKNOWN };

struct player {
    int fd, index, step;
    SSL *tls; /* NULL on a plain link */
    enum player_state state;
    bool thinking;  /* saw the EXPECT, has yet to type the SEND */
    enum goal goal; /* what the outstanding key must bring about */
    int goal_y, goal_x, heading;
    char map[ROWS - 1][COLS]; /* all but the message line, before the overlay */
    nanos sent_at, last_byte_at, next_key_at;
    nanos timer;
    int heap_slot;
    struct telnet telnet;
    struct screen screen;
};

struct counters {
    struct samples latency;
    long bytes, late_bytes, settled, unanswered, deaths, dropped;
};

struct load {
    struct options opt;
    int epoll;
    SSL_CTX *tls;
    struct player *player;
    struct player **heap; /* the `opened` players, earliest timer first */
    int opened, ready, failed;
    int active;     /* players the current phase is still waiting for */
    nanos interval; /* mean time between one player's keys; 0 is closed loop */
    nanos phase_end;
    struct counters count;
};

void set_timer(struct load *l, struct player *p, nanos when);
/* A failed send needs no handling: it surfaces as EOF or as a timeout. */
void transmit(const struct player *p, const void *bytes, size_t n);
void open_player(struct load *l);
/* Waits for input or the earliest timer, at most SETTLE; true if input came. */
bool poll_once(struct load *l);

#endif
