#include "server/games/lockout.h"

#include "server/base/clock.h"
#include "server/base/log.h"
#include "server/base/memory.h"
#include "server/pages/game_page.h"
#include "server/pages/start_game.h"
#include "server/players/player.h"
#include "server/server.h"
#include "server/session/session.h"
#include <event2/event.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum { LOAD_PER_CORE = 4, WARNINGS = 3, RESERVED_DESCRIPTORS = 48 };

struct lockout {
    struct server *server;
    struct event *timer;
    int warnings; /* Given so far. */
    int waiting;
    TAILQ_HEAD(, session) line;
};

/* Below 0 if it cannot be read. */
static double read_load(const char *path)
{
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    char text[128] = "", *second, *end;
    double load;

    if (file < 0)
        return -1;
    if (read(file, text, sizeof text - 1) < 0)
        text[0] = '\0';
    close(file);
    strtod(text, &second);
    load = strtod(second, &end);
    return end > second ? load : -1;
}

static bool is_overloaded(const struct settings *settings)
{
    return settings->max_load > 0 && read_load(settings->load_file) > settings->max_load;
}

static bool has_room(const struct server *server)
{
    return server->settings.max_games == 0 || server->games_awake < server->settings.max_games;
}

bool lockout_is_closed(struct lockout *lockout)
{
    lockout_admit_waiting(lockout);
    return lockout->waiting > 0 || !has_room(lockout->server) || is_overloaded(&lockout->server->settings);
}

bool lockout_exempts(const struct session *session)
{
    return session->player->account.roles & (ACCOUNT_WIZARD | ACCOUNT_AUTHOR);
}

static void warn(struct session *session, int warnings, double seconds)
{
    static const char *const openings[WARNINGS] = {"Warning: the machine is overloaded.",
                                                   "Second warning: it is still overloaded.",
                                                   "Last warning: it is still overloaded."};
    struct player *player = session->player;

    /* Someone who has come in since the first warning waits for the next round, and so gets all three. */
    if (warnings > 1 && player->warnings < warnings - 1)
        return;
    player->warnings = warnings % (WARNINGS + 1);
    if (lockout_exempts(session))
        session_notice(session, "The machine's load is high, but you may play on.");
    else if (warnings <= WARNINGS)
        session_notice(session, "%s Your game will be saved in %.3g %s.", openings[warnings - 1],
                       seconds >= 90 ? seconds / 60 : seconds, seconds >= 90 ? "minutes" : "seconds");
    else if (session->controller.live_game->state != LIVE_GAME_ASLEEP &&
             session->controller.live_game->state != LIVE_GAME_ENDING)
        game_page_interrupt(session, "The load stayed too high, so your game has been saved.");
}

static void reprieve(struct session *session)
{
    if (session->controller.live_game)
        session_notice(session, "A reprieve: the load has fallen, so play on.");
    session->player->warnings = 0;
}

static void check(evutil_socket_t unused, short what, void *argument)
{
    struct lockout *lockout = argument;
    const struct settings *settings = &lockout->server->settings;
    int before = lockout->warnings, warnings = is_overloaded(settings) ? before + 1 : 0;
    double seconds;
    struct session *session;

    (void)unused, (void)what;
    lockout->warnings = warnings % (WARNINGS + 1);
    seconds = (double)settings->check_seconds / MAX(lockout->warnings, 1);
    if (warnings != before)
        log_line("lockout: %s", warnings == 0          ? "the load has fallen"
                                : warnings <= WARNINGS ? "the load is high; warning the players"
                                                       : "saving all games");
    LIST_FOREACH (session, &lockout->server->sessions, in_server)
        if (session->controller.live_game && warnings > 0)
            warn(session, warnings, seconds);
        else if (session->player && warnings == 0 && before > 0)
            reprieve(session);
    clock_set_timer(lockout->timer, (int64_t)(seconds * 1000));
}

bool lockout_resolve_settings(struct settings *settings)
{
    struct rlimit descriptors = {1024, 1024};

    if (settings->max_load == SETTING_AUTOMATIC)
        settings->max_load = (double)(LOAD_PER_CORE * sysconf(_SC_NPROCESSORS_ONLN));
    /* A game takes two descriptors. A twentieth are left for the lobby and the line. */
    getrlimit(RLIMIT_NOFILE, &descriptors);
    if (settings->max_games == SETTING_AUTOMATIC)
        settings->max_games = MAX(((int)MIN(descriptors.rlim_max, 1 << 24) * 19 / 20 - RESERVED_DESCRIPTORS) / 2, 1);
    return settings->max_load == 0 || read_load(settings->load_file) >= 0 ||
           log_failure("lockout.load_file: cannot read a load average, as in /proc/loadavg, from %s",
                       settings->load_file);
}

void lockout_reschedule(struct lockout *lockout)
{
    if (lockout->warnings == 0) /* Time that a warning has promised is not cut short. */
        clock_set_timer(lockout->timer, (int64_t)lockout->server->settings.check_seconds * 1000);
}

struct lockout *lockout_new(struct server *server)
{
    struct lockout *lockout = allocate(sizeof *lockout);

    lockout->server = server;
    lockout->timer = require(evtimer_new(server->base, check, lockout));
    TAILQ_INIT(&lockout->line);
    lockout_reschedule(lockout);
    return lockout;
}

void lockout_free(struct lockout *lockout)
{
    if (lockout)
        event_free(lockout->timer);
    free(lockout);
}

void lockout_join_line(struct lockout *lockout, struct session *session)
{
    session->place_in_line = ++lockout->waiting;
    TAILQ_INSERT_TAIL(&lockout->line, session, in_line);
}

void lockout_leave_line(struct lockout *lockout, struct session *session)
{
    if (session->place_in_line == 0)
        return;
    TAILQ_REMOVE(&lockout->line, session, in_line);
    session->place_in_line = 0;
    lockout->waiting--;
}

void lockout_admit_waiting(struct lockout *lockout)
{
    bool open = lockout->waiting > 0 && !is_overloaded(&lockout->server->settings);
    int place = 0;

    for (struct session *session = TAILQ_FIRST(&lockout->line), *next; session; session = next) {
        next = TAILQ_NEXT(session, in_line);
        open &= has_room(lockout->server) && !session->session_job && !session->ended;
        if (open) {
            lockout_leave_line(lockout, session);
            start_game_now(session);
        } else if (session->place_in_line != ++place) {
            session->place_in_line = place;
            session_refresh_soon(session);
        }
    }
}
