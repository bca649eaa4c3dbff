/* The whole server: it builds the parts, hands each what it needs, and runs them from start to stop. */
#ifndef SERVER_APP_SERVER_H
#define SERVER_APP_SERVER_H

#include "server/control/control.h"
#include "server/games/games.h"
#include "server/games/waiting_line.h"
#include "server/news/milestones.h"
#include "server/pages/lobby.h"
#include "server/web/web.h"

struct server {
    const struct command_line *command_line;
    struct runtime runtime;
    struct event *tick;
    struct hash_queue *hashers;
    struct worker *file_readers;
    struct storage storage;
    struct addresses *addresses;
    struct players *players;
    struct spawner *spawner;
    struct processes *processes;
    struct games games;
    struct chore_runner *chore_runner;
    struct verifier *verifier;
    struct schedule *schedule;
    struct milestones milestones;
    struct waiting_line line;
    struct sessions sessions;
    struct lobby lobby;
    struct terminals *terminals;
    struct control control;
    struct web web;
    uid_t gateway; /* (uid_t)-1 for none. */
    bool stopping;

    /* Only in rogued. The server that roguectl starts for one command does not listen. */
    struct listeners *listeners;
    struct load_warnings *load_warnings;
    struct webhook *webhook;
};

/*
 * Each logs why, if it fails. The first takes hold of what is outside the data folder. The caller then enters and locks
 * the folder, and gives up root, before the second opens what is inside.
 */
bool server_prepare(struct server *server);
bool server_open(struct server *server);
/* The work that no client asks for: chores, checking scores, the contests' clock, load warnings and the webhook. */
void server_start_background(struct server *server);

/* If this is root, becomes `server.user`, or nobody if others have a way in. Logs why, if it cannot. */
bool server_give_up_root(const struct server *server, const struct settings *settings);

/* Runs until server_stop(), then saves everything and frees the server's parts. */
void server_run(struct server *server);
void server_stop(struct server *server);
/* The saving alone. Returns whether it finished in time. If not, the next start finishes it from the journal. */
bool server_shut_down(struct server *server);
/* For a server that was never run, or has shut down in time. */
void server_free(struct server *server);

#endif
