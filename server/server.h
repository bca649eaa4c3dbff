/* The parts of a running server, and its life from start to stop. */
#ifndef SERVER_SERVER_H
#define SERVER_SERVER_H

#include "server/base/settings.h"
#include <stdint.h>
#include <sys/queue.h>
#include <sys/types.h>

struct peer;

struct server {
    struct settings settings;
    const struct command_line *command_line;
    struct event_base *base;
    struct event *tick;
    struct db_writer *db_writer;
    struct worker *hashers; /* For passwords, and the odd other long job. */
    struct spawner *spawner;
    struct watchdog *watchdog;
    struct verifier *verifier;
    struct players *players;
    struct addresses *addresses;
    struct terminals *terminals;
    struct lockout *lockout; /* Only in a server that listens. */
    struct listeners *listeners;
    struct web *web;
    struct db_reader *db_reader;
    LIST_HEAD(, session) sessions;
    TAILQ_HEAD(, live_game) live_games; /* Oldest first. */
    uid_t gateway;                      /* (uid_t)-1 for none. */
    struct counters {
        int64_t started_at;
        int sessions, watching, replays; /* Now. */
        int64_t connections, refusals, keys, games_opened, games_finished, processes_lost,
            commits; /* Since the start. */
    } counters;
    int games_awake;
    int commands; /* From roguectl, under way. */
    bool stopping;
};

/*
 * In three steps, each of which logs why if it fails. The first takes hold of what is outside the data folder; the
 * caller then enters and locks the folder, and gives up root, before the second opens what is inside.
 */
bool server_prepare(struct server *server);
bool server_open(struct server *server);
/* Runs until server_stop(), then saves everything and frees the server's parts. */
void server_run(struct server *server);

void server_stop(struct server *server);
/* For a server that was never run. */
void server_free(struct server *server);

bool server_is_gateway(const struct server *server, const struct peer *peer);

/* Storage has begun or ceased to fail, or has room again. */
void server_storage_changed(struct server *server);

#endif
