#include "server/server.h"

#include "server/base/clock.h"
#include "server/base/command_line.h"
#include "server/base/log.h"
#include "server/base/memory.h"
#include "server/base/worker.h"
#include "server/database/db_reader.h"
#include "server/database/db_writer.h"
#include "server/games/lockout.h"
#include "server/games/process.h"
#include "server/games/spawner.h"
#include "server/games/verifier.h"
#include "server/links/terminals.h"
#include "server/net/address.h"
#include "server/net/listener.h"
#include "server/players/player.h"
#include "server/session/session.h"
#include "server/web/web.h"
#include <event2/event.h>
#include <pwd.h>
#include <signal.h>
#include <sodium/core.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

enum { TICK_MS = 500, HASHING_THREADS = 2, STOP_TIMEOUT_MS = 4000 };

static void on_tick(evutil_socket_t unused, short what, void *argument)
{
    struct server *server = argument;
    struct session *session;

    (void)unused, (void)what;
    LIST_FOREACH (session, &server->sessions, in_server)
        session_tick(session);
    watchdog_tick(server->watchdog);
    players_tick(server->players);
    addresses_tick(server->addresses);
    web_tick(server->web);
    if (server->lockout)
        lockout_admit_waiting(server->lockout);
}

/* The user need not exist: the operator may add it later, and reload. */
static void find_gateway(struct server *server)
{
    const struct passwd *user = server->settings.gateway_user[0] ? getpwnam(server->settings.gateway_user) : NULL;

    server->gateway = user ? user->pw_uid : (uid_t)-1;
}

bool server_is_gateway(const struct server *server, const struct peer *peer)
{
    return peer->local && peer->uid == server->gateway;
}

bool server_prepare(struct server *server)
{
    struct rlimit descriptors;

    if (getrlimit(RLIMIT_NOFILE, &descriptors) == 0) {
        descriptors.rlim_cur = descriptors.rlim_max;
        setrlimit(RLIMIT_NOFILE, &descriptors);
    }
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN); /* A file size limit is one more way for the disk to be full. */
    if (sodium_init() < 0 || !(server->base = event_base_new()))
        return log_failure("cannot set up the event loop or the random generator");
    server->tick = require(event_new(server->base, -1, EV_PERSIST, on_tick, server));
    TAILQ_INIT(&server->live_games);
    server->counters.started_at = time(NULL);
    find_gateway(server);
    server->watchdog = watchdog_new(server);
    server->players = players_new(server);
    server->addresses = addresses_new(&server->settings);
    return (server->spawner = spawner_new(server->base, server->settings.game_program)) != NULL;
}

bool server_open(struct server *server)
{
    if (!spawner_launch(server->spawner) || !(server->db_writer = db_writer_open(server)) ||
        !(server->db_reader = db_reader_open(server->base)) ||
        !(server->hashers = worker_new(server->base, HASHING_THREADS)) || !(server->terminals = terminals_new(server)))
        return false;
    server->verifier = verifier_new(server);
    clock_set_timer(server->tick, TICK_MS);
    return true;
}

void server_storage_changed(struct server *server)
{
    struct session *session;

    LIST_FOREACH (session, &server->sessions, in_server)
        session_refresh_soon(session);
}

void server_stop(struct server *server)
{
    server->stopping = true;
    event_base_loopbreak(server->base);
}

static void on_signal(evutil_socket_t signal_number, short what, void *server)
{
    (void)signal_number, (void)what;
    server_stop(server);
}

static void on_reload(evutil_socket_t signal_number, short what, void *argument)
{
    struct server *server = argument;
    struct settings fresh;

    (void)signal_number, (void)what;
    if (!server->listeners) {
        server_stop(server);
    } else if (command_line_load(server->command_line, &fresh) && lockout_resolve_settings(&fresh) &&
               listeners_renew_certificate(server->listeners, &fresh)) {
        settings_replace(&server->settings, &fresh);
        lockout_reschedule(server->lockout);
        find_gateway(server);
        log_line("reloaded");
    } else {
        settings_free(&fresh);
        log_line("not reloaded: the settings stay as they were");
    }
}

static bool is_quiet(struct server *server)
{
    return LIST_EMPTY(&server->sessions) && server->commands == 0 && server->counters.replays == 0 &&
           !players_are_held(server->players) && db_writer_is_idle(server->db_writer) &&
           db_reader_load(server->db_reader) == 0 && web_is_idle(server->web);
}

/* Games are on record already, so whatever this has no time for is finished by the next start. */
static bool shut_down(struct server *server)
{
    int64_t deadline = clock_ms() + STOP_TIMEOUT_MS;
    struct session *session;

    listeners_free(server->listeners);
    server->listeners = NULL;
    web_halt(server->web);
    verifier_halt(server->verifier);
    LIST_FOREACH (session, &server->sessions, in_server)
        session_end(session, GOODBYE_RESTARTING, "The server is going down. Your game is saved: come back soon.");
    while (!is_quiet(server) && clock_ms() < deadline) {
        if (!db_writer_is_failing(server->db_writer))
            db_writer_flush(server->db_writer);
        event_base_loop(server->base, EVLOOP_ONCE);
    }
    return is_quiet(server);
}

void server_run(struct server *server)
{
    static const int signals[] = {SIGTERM, SIGINT, SIGHUP};
    struct event *events[COUNT_OF(signals)];
    bool quiet;

    for (int i = 0; i < COUNT_OF(signals); i++) {
        events[i] =
            require(evsignal_new(server->base, signals[i], signals[i] == SIGHUP ? on_reload : on_signal, server));
        event_add(events[i], NULL);
    }
    while (!server->stopping)
        event_base_dispatch(server->base);
    quiet = shut_down(server);
    for (int i = 0; i < COUNT_OF(signals); i++)
        event_free(events[i]);
    if (!quiet) /* Threads are still at work on what would be freed. */
        _Exit(EXIT_SUCCESS);
    server_free(server);
}

void server_free(struct server *server)
{
    listeners_free(server->listeners);
    web_free(server->web);
    lockout_free(server->lockout);
    verifier_free(server->verifier);
    terminals_free(server->terminals);
    worker_free(server->hashers);
    db_reader_close(server->db_reader);
    db_writer_close(server->db_writer);
    spawner_free(server->spawner);
    addresses_free(server->addresses);
    players_free(server->players);
    watchdog_free(server->watchdog);
    if (server->tick)
        event_free(server->tick);
    if (server->base)
        event_base_free(server->base);
}
