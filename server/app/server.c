#include "server/app/server.h"

#include "scores/bans.h"
#include "server/app/command_line.h"
#include "server/base/clock.h"
#include "server/base/folder.h"
#include "server/base/log.h"
#include "server/base/memory.h"
#include "server/base/operator_texts.h"
#include "server/contests/schedule.h"
#include "server/database/chore_runner.h"
#include "server/games/capacity.h"
#include "server/games/load_warnings.h"
#include "server/games/process.h"
#include "server/games/spawner.h"
#include "server/games/verifier.h"
#include "server/links/terminals.h"
#include "server/net/address.h"
#include "server/net/listener.h"
#include "server/news/webhook.h"
#include "server/players/hash_queue.h"
#include "server/players/player.h"
#include <event2/event.h>
#include <fcntl.h>
#include <pwd.h>
#include <signal.h>
#include <sodium/core.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

enum { TICK_MS = 500, FILE_THREADS = 2, STOP_TIMEOUT_MS = 4000, EXPECTED_DESCRIPTORS = 32768 };

static void on_tick(evutil_socket_t unused, short what, void *argument)
{
    struct server *server = argument;

    (void)unused, (void)what;
    sessions_tick(&server->sessions);
    games_tick(&server->games);
    schedule_tick(server->schedule);
    webhook_tick(server->webhook);
    lobby_tick(&server->lobby);
    processes_tick(server->processes);
    players_tick(server->players);
    addresses_tick(server->addresses);
    if (server->listeners)
        listeners_tick(server->listeners);
    exchanges_tick(&server->web.exchanges);
    waiting_line_admit(&server->line);
}

/* The user need not exist: the operator may add it later, and reload. */
static void find_gateway(struct server *server)
{
    const struct passwd *user =
        server->runtime.settings.gateway_user[0] ? getpwnam(server->runtime.settings.gateway_user) : NULL;

    server->gateway = user ? user->pw_uid : (uid_t)-1;
}

/* Once there are threads, Linux holds the loop up for tens of milliseconds each time that it doubles the table. */
static void make_room_for_descriptors(void)
{
    struct rlimit limit;

    if (getrlimit(RLIMIT_NOFILE, &limit) != 0)
        return;
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
    close(fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, (int)MIN(limit.rlim_max, EXPECTED_DESCRIPTORS) - 1));
}

bool server_prepare(struct server *server)
{
    struct runtime *runtime = &server->runtime;

    make_room_for_descriptors();
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN); /* A file size limit is one more way for the disk to be full. */
    runtime->loop = event_base_new();
    if (!runtime->loop || sodium_init() < 0)
        return log_failure("cannot set up the event loop or the random generator");
    tzset(); /* Or the first date to be formatted would open a file, on the loop. */
    counters_start(&runtime->counters, &runtime->events);
    find_gateway(server);
    server->spawner = spawner_new(runtime->loop, runtime->settings.game_program);
    return server->spawner != NULL;
}

static void build_games(struct server *server)
{
    struct runtime *runtime = &server->runtime;

    server->addresses = addresses_new(&runtime->settings);
    server->players = players_new(runtime, &server->storage);
    server->processes = processes_new(runtime, server->spawner);
    games_init(&server->games, runtime, &server->storage, server->processes);
    milestones_start(&server->milestones, &runtime->events, server->storage.writer);
    waiting_line_init(&server->line, &server->games);
}

static void build_interfaces(struct server *server)
{
    struct runtime *runtime = &server->runtime;

    sessions_init(&server->sessions, runtime);
    server->lobby = (struct lobby){.sessions = &server->sessions,
                                   .settings = &runtime->settings,
                                   .storage = &server->storage,
                                   .players = server->players,
                                   .listeners = server->listeners,
                                   .games = &server->games,
                                   .line = &server->line,
                                   .hashers = server->hashers,
                                   .file_readers = server->file_readers};
    lobby_subscribe(&server->lobby, &runtime->events);
    server->terminals = terminals_new(server->file_readers, runtime->settings.baud);
    server->control = (struct control){.runtime = runtime,
                                       .storage = &server->storage,
                                       .addresses = server->addresses,
                                       .players = server->players,
                                       .games = &server->games,
                                       .line = &server->line,
                                       .sessions = &server->sessions};
    server->web = (struct web){.runtime = runtime,
                               .storage = &server->storage,
                               .listeners = server->listeners,
                               .games = &server->games,
                               .lobby = &server->lobby,
                               .mega65 = server->web.mega65};
    web_start(&server->web, server->addresses);
}

static bool load_bans(struct server *server)
{
    struct database *database = db_reader_database(server->storage.reader);
    char *bans;

    database_begin(database, false);
    bans = bans_list(database);
    database_commit(database);
    if (!bans)
        return log_failure("cannot read rogue.db in %s: %s", server->runtime.settings.data, database_error(database));
    addresses_set_bans(server->addresses, bans);
    free(bans);
    return true;
}

bool server_open(struct server *server)
{
    struct event_base *loop = server->runtime.loop;

    if (!spawner_launch(server->spawner))
        return false;
    if (!storage_open(&server->storage, &server->runtime))
        return false;
    server->hashers = hash_queue_new(loop);
    server->file_readers = worker_new(loop, FILE_THREADS);
    if (!server->hashers || !server->file_readers)
        return false;
    build_games(server);
    build_interfaces(server);
    server->tick = require(event_new(loop, -1, EV_PERSIST, on_tick, server));
    clock_set_timer(server->tick, TICK_MS);
    return load_bans(server);
}

void server_start_background(struct server *server)
{
    server->load_warnings = load_warnings_new(&server->games);
    server->chore_runner = chore_runner_new(&server->runtime, &server->storage);
    server->webhook = webhook_new(&server->runtime, &server->storage, http_post_send); /* Before any news is made. */
    server->verifier = verifier_new(&server->games);
    server->schedule = schedule_new(&server->games, server->players);
}

void server_stop(struct server *server)
{
    server->stopping = true;
    event_base_loopbreak(server->runtime.loop);
}

static void on_signal(evutil_socket_t signal_number, short what, void *server)
{
    (void)signal_number, (void)what;
    server_stop(server);
}

/* Each of these settings is there only to let others in, even if every listener is on loopback. */
static bool is_reachable(const struct server *server, const struct settings *settings)
{
    return listeners_are_public(server->listeners) || settings->proxies[0] || settings->trusted_proxies[0] ||
           settings->gateway_user[0] || settings->local_socket[0] || settings->hostname[0];
}

bool server_give_up_root(const struct server *server, const struct settings *settings)
{
    const char *user = server->runtime.settings.user;

    if (!user[0] && geteuid() == 0 && is_reachable(server, settings))
        user = "nobody";
    return user[0] ? folder_hand_over(user) : true;
}

static bool load_fresh_settings(struct server *server, struct settings *fresh)
{
    if (!command_line_load(server->command_line, fresh))
        return false;
    if (!operator_texts_load(fresh))
        return false;
    if (!capacity_resolve_settings(fresh))
        return false;
    if (!listeners_renew_certificate(server->listeners, fresh))
        return false;
    return server_give_up_root(server, fresh);
}

static void on_reload(evutil_socket_t signal_number, short what, void *argument)
{
    struct server *server = argument;
    struct settings fresh;

    (void)signal_number, (void)what;
    if (!server->listeners || server->stopping) {
        server_stop(server);
    } else if (load_fresh_settings(server, &fresh)) {
        settings_replace(&server->runtime.settings, &fresh);
        webhook_reload(server->webhook);
        load_warnings_reschedule(server->load_warnings);
        find_gateway(server);
        log_line("reloaded");
    } else {
        settings_free(&fresh);
        log_line("not reloaded: the settings stay as they were");
    }
}

static bool is_idle(struct server *server)
{
    return server->sessions.count == 0 && server->control.commands == 0 && games_are_idle(&server->games) &&
           !players_are_held(server->players) && storage_is_idle(&server->storage) &&
           TAILQ_EMPTY(&server->web.exchanges.all) && listeners_are_idle(server->listeners) &&
           webhook_is_idle(server->webhook);
}

bool server_shut_down(struct server *server)
{
    int64_t deadline = clock_ms() + STOP_TIMEOUT_MS;
    struct session *session;

    listeners_stop(server->listeners);
    server->control.stopping = true;
    exchanges_close(&server->web.exchanges);
    if (server->verifier)
        verifier_halt(server->verifier);
    schedule_halt(server->schedule);
    webhook_halt(server->webhook);
    chore_runner_halt(server->chore_runner);
    LIST_FOREACH (session, &server->sessions.all, among_all)
        session_end(session, GOODBYE_RESTARTING,
                    session_is_playing(session) ? "The server is going down. Your game is saved: come back soon."
                                                : "The server is going down. Come back soon.");
    while (!is_idle(server) && clock_ms() < deadline) {
        if (!db_writer_is_failing(server->storage.writer))
            db_writer_flush(server->storage.writer);
        event_base_loop(server->runtime.loop, EVLOOP_ONCE);
    }
    return is_idle(server);
}

void server_run(struct server *server)
{
    static const int signals[] = {SIGTERM, SIGINT, SIGHUP};
    struct event *events[COUNT_OF(signals)];
    bool idle;

    for (int i = 0; i < COUNT_OF(signals); i++) {
        events[i] = require(
            evsignal_new(server->runtime.loop, signals[i], signals[i] == SIGHUP ? on_reload : on_signal, server));
        event_add(events[i], NULL);
    }
    highlights_refresh(&server->lobby);
    while (!server->stopping)
        event_base_dispatch(server->runtime.loop);
    idle = server_shut_down(server);
    for (int i = 0; i < COUNT_OF(signals); i++)
        event_free(events[i]);
    if (!idle) { /* Threads are still at work on what would be freed. */
        log_line("stopping with work left, which the next start will finish");
        _Exit(EXIT_SUCCESS);
    }
    server_free(server);
}

void server_free(struct server *server)
{
    listeners_free(server->listeners);
    web_clear(&server->web);
    sessions_clear(&server->sessions);
    terminals_free(server->terminals);
    load_warnings_free(server->load_warnings);
    verifier_free(server->verifier);
    schedule_free(server->schedule);
    webhook_free(server->webhook);
    chore_runner_free(server->chore_runner);
    games_clear(&server->games);
    processes_free(server->processes);
    spawner_free(server->spawner);
    players_free(server->players);
    addresses_free(server->addresses);
    worker_free(server->file_readers);
    hash_queue_free(server->hashers);
    storage_close(&server->storage);
    if (server->tick)
        event_free(server->tick);
    if (server->runtime.loop)
        event_base_free(server->runtime.loop);
}
