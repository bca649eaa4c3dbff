#include "server/contests/deadline.h"

#include "protocol/text.h"
#include "server/games/games.h"
#include "server/games/live_game.h"
#include <stdio.h>
#include <time.h>

/* The rest take no keys in the meantime, and the loop is not held up. */
enum { MOST_ENDED_PER_TICK = 100 };

static void warn(struct live_game *game, int64_t seconds_left)
{
    static const int warnings[] = {10, 60, 10 * 60, 60 * 60};
    const int *due = warnings;
    bool in_minutes = seconds_left >= 55;
    int amount = (int)(in_minutes ? (seconds_left + 30) / 60 : seconds_left);
    char text[SCREEN_COLUMNS];

    while (due < warnings + COUNT_OF(warnings) && seconds_left > *due)
        due++;
    if (due == warnings + COUNT_OF(warnings) || *due == game->warned_seconds || !game->has_view)
        return;
    game->warned_seconds = *due;
    snprintf(text, sizeof text, "The contest closes in %d %s%s. Your game then counts as a quit.", amount,
             in_minutes ? "minute" : "second", text_plural(amount));
    game->controller->events->notice(game->controller, text);
}

static bool is_closing(int mode, const struct contest *contests, int count)
{
    for (int i = 0; i < count; i++)
        if (contests[i].id == mode)
            return contests[i].state == CONTEST_CLOSING;
    return false;
}

void deadline_enforce(struct games *games, const struct contest *contests, int count)
{
    bool may_write = db_writer_takes_more(games->storage->writer);
    int64_t now = time(NULL);
    struct live_game *game;
    int ended = 0;

    TAILQ_FOREACH (game, &games->live, link) {
        struct saved_game *save = &game->recorder.save;

        if (!mode_is_contest(save->mode) || !game->controller || game->resigning)
            continue;
        if (is_closing(save->mode, contests, count))
            save->contest.ends = MIN(save->contest.ends, now);
        if (now < save->contest.ends) {
            warn(game, save->contest.ends - now);
        } else if (may_write && ended < MOST_ENDED_PER_TICK) {
            live_game_resign(game);
            ended++;
        }
    }
}
