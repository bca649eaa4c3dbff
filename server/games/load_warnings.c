#include "server/games/load_warnings.h"

#include "server/base/clock.h"
#include "server/base/log.h"
#include "server/base/memory.h"
#include "server/games/capacity.h"
#include "server/games/games.h"
#include "server/games/live_game.h"
#include "server/players/player.h"
#include <event2/event.h>
#include <stdio.h>
#include <stdlib.h>

enum { WARNINGS = 3 };

struct load_warnings {
    struct games *games;
    struct event *timer;
    int64_t checks; /* Of the load, so far. */
    int given;      /* In this round. */
};

static void tell(struct live_game *game, const char *text)
{
    game->controller->events->notice(game->controller, text);
}

/* `step` is the number of the warning, or one more than the last. */
static void warn(struct live_game *game, int step, double seconds)
{
    static const char *const openings[WARNINGS] = {"Warning: the machine is overloaded.",
                                                   "Second warning: it is still overloaded.",
                                                   "Last warning: it is still overloaded."};
    bool in_minutes = seconds >= 90;
    char text[128];

    if (capacity_exempts(game->recorder.player)) {
        tell(game, "The machine's load is high, but you may play on.");
    } else if (step <= WARNINGS) {
        snprintf(text, sizeof text, "%s Your game will be saved in %.3g %s.", openings[step - 1],
                 in_minutes ? seconds / 60 : seconds, in_minutes ? "minutes" : "seconds");
        tell(game, text);
    } else if (game->state != LIVE_GAME_ASLEEP && game->state != LIVE_GAME_ENDING) {
        live_game_stop(game, "The load stayed too high, so your game has been saved.");
    }
}

/* Someone who missed the warning before waits for the next round, and so gets all three. */
static void tell_players(struct load_warnings *warnings, int step, double seconds)
{
    for (struct live_game *game = TAILQ_FIRST(&warnings->games->live), *next; game; game = next) {
        struct player *player = game->recorder.player;

        next = TAILQ_NEXT(game, link);
        if (!game->controller)
            continue;
        if (step == 0) {
            tell(game, "A reprieve: the load has fallen, so play on.");
        } else if (step == 1 || player->warned_at_check >= warnings->checks - 1) {
            player->warned_at_check = warnings->checks;
            warn(game, step, seconds);
        }
    }
}

static void check(evutil_socket_t unused, short what, void *argument)
{
    struct load_warnings *warnings = argument;
    const struct settings *settings = &warnings->games->runtime->settings;
    int before = warnings->given, step = capacity_is_overloaded(settings) ? before + 1 : 0;
    double seconds;

    (void)unused, (void)what;
    warnings->checks++;
    warnings->given = step <= WARNINGS ? step : 0;
    seconds = (double)settings->check_seconds / MAX(warnings->given, 1);
    if (step != before) {
        log_line("lockout: %s", step == 0          ? "the load has fallen"
                                : step <= WARNINGS ? "the load is high; warning the players"
                                                   : "saving all games");
        tell_players(warnings, step, seconds);
    }
    clock_set_timer(warnings->timer, (int64_t)(seconds * 1000));
}

void load_warnings_reschedule(struct load_warnings *warnings)
{
    if (warnings->given == 0) /* Time that a warning has promised is not cut short. */
        clock_set_timer(warnings->timer, (int64_t)warnings->games->runtime->settings.check_seconds * 1000);
}

struct load_warnings *load_warnings_new(struct games *games)
{
    struct load_warnings *warnings = allocate(sizeof *warnings);

    warnings->games = games;
    warnings->timer = require(evtimer_new(games->runtime->loop, check, warnings));
    load_warnings_reschedule(warnings);
    return warnings;
}

void load_warnings_free(struct load_warnings *warnings)
{
    if (warnings)
        event_free(warnings->timer);
    free(warnings);
}
