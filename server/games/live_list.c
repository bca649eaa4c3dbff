#include "server/games/live_list.h"

#include "server/base/clock.h"
#include "server/games/games.h"
#include "server/games/live_game.h"
#include "server/games/watchers.h"
#include "server/players/player.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { IDLE_SHOWN_SECONDS = 10, ACTIVE_SECONDS = 120, MINUTE = 60, HOUR = 60 * MINUTE };

static int idle_seconds(const struct live_game *game)
{
    return (int)((clock_ms() - game->active_at) / 1000);
}

static bool is_active(const struct live_game *game)
{
    return idle_seconds(game) < ACTIVE_SECONDS;
}

static void describe(struct live_game *game, struct live_entry *entry)
{
    const struct account *account = &game->recorder.player->account;

    *entry = (struct live_entry){.number = recorder_number(&game->recorder),
                                 .has_account = player_is_stored(game->recorder.player),
                                 .bot = live_game_is_by_bot(game),
                                 .status = game->view.status,
                                 .turns = game->view.turns,
                                 .watchers = watchers_count(game),
                                 .mode = game->recorder.save.mode,
                                 .idle = game->state == LIVE_GAME_ASLEEP,
                                 .idle_seconds = idle_seconds(game)};
    accounts_display_name(account->id, account->name, entry->name);
    text_copy(entry->contest, sizeof entry->contest, game->recorder.save.contest.name);
}

static int64_t distance(struct live_game *game, int64_t from)
{
    return llabs(recorder_number(&game->recorder) - from);
}

/* Keeps the `most` whose numbers are nearest to `from`, in order. */
static void insert(struct live_game *game, int64_t from, struct live_game **nearest, int *count, int most)
{
    int place = *count;

    for (; place > 0 && distance(nearest[place - 1], from) > distance(game, from); place--)
        if (place < most)
            nearest[place] = nearest[place - 1];
    if (place < most)
        nearest[place] = game;
    *count = MIN(*count + 1, most);
}

static bool has_hidden(const struct games *games)
{
    const struct live_game *game;

    TAILQ_FOREACH (game, &games->live, link)
        if (game->controller && game->has_view && game->state != LIVE_GAME_ENDING && !watchers_allowed(game))
            return true;
    return false;
}

void live_list(const struct games *games, int64_t from, int length, struct live_list *list)
{
    struct live_game *later[LISTING_MOST_LINES + 1], *earlier[LISTING_MOST_LINES + 1] = {0}, *game;
    int most = CLAMP(length, 1, LISTING_MOST_LINES), later_count = 0, earlier_count = 0;

    list->total = 0;
    TAILQ_FOREACH (game, &games->live, link) {
        if (!watchers_allowed(game))
            continue;
        list->total++;
        if (recorder_number(&game->recorder) >= from)
            insert(game, from, later, &later_count, most + 1);
        else
            insert(game, from, earlier, &earlier_count, most + 1);
    }
    for (list->count = 0; list->count < MIN(later_count, most); list->count++)
        describe(later[list->count], &list->games[list->count]);
    list->next = later_count > most ? recorder_number(&later[most]->recorder) : 0;
    list->previous = earlier_count > most ? recorder_number(&earlier[most - 1]->recorder) : 0;
    list->has_earlier = earlier_count > 0;
    list->has_hidden = has_hidden(games);
    game = live_list_find_deepest(games);
    list->best.number = 0;
    if (game && is_active(game))
        describe(game, &list->best);
}

const char *live_list_mode_text(const struct live_entry *entry)
{
    return mode_is_contest(entry->mode) ? entry->contest : mode_name(entry->mode);
}

const char *live_list_idle_text(const struct live_entry *entry, char text[static IDLE_TEXT_SIZE])
{
    int seconds = entry->idle_seconds;

    if (seconds >= HOUR)
        snprintf(text, IDLE_TEXT_SIZE, "idle %dh", seconds / HOUR);
    else if (seconds >= MINUTE)
        snprintf(text, IDLE_TEXT_SIZE, "idle %dm", seconds / MINUTE);
    else if (seconds >= IDLE_SHOWN_SECONDS || entry->idle)
        snprintf(text, IDLE_TEXT_SIZE, "idle %ds", seconds);
    else
        text[0] = '\0';
    return text;
}

struct live_game *live_list_find(const struct games *games, int64_t number)
{
    struct live_game *game;

    TAILQ_FOREACH (game, &games->live, link)
        if (watchers_allowed(game) && recorder_number(&game->recorder) == number)
            break;
    return game;
}

bool live_list_is_deeper(const struct live_game *one, const struct live_game *other)
{
    if (is_active(one) != is_active(other))
        return is_active(one);
    return one->view.status.depth > other->view.status.depth;
}

static bool is_better(const struct live_game *one, const struct live_game *other)
{
    return live_list_is_deeper(one, other) ||
           (!live_list_is_deeper(other, one) && one->view.status.gold > other->view.status.gold);
}

struct live_game *live_list_find_deepest(const struct games *games)
{
    struct live_game *game, *best = NULL;

    TAILQ_FOREACH (game, &games->live, link)
        if (watchers_allowed(game) && (!best || is_better(game, best)))
            best = game;
    return best;
}
