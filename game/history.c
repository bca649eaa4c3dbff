#include "game/history.h"

#include "game/state.h"
#include <string.h>

#define NO_EXTREMES ((struct extremes){0, INT16_MAX})

void history_init(struct game *game)
{
    game->history.interval = 1;
    game->recap.is_known = true;
    game->unsampled = NO_EXTREMES;
}

static struct sample take_sample(const struct game *game)
{
    return (struct sample){game->depth, CLAMP(game->hero.hit_points, 0, INT16_MAX),
                           CLAMP(game->hero.max_hit_points, 0, INT16_MAX)};
}

static struct extremes merge(struct extremes a, struct extremes b)
{
    return (struct extremes){MAX(a.deepest, b.deepest), MIN(a.lowest_hit_points, b.lowest_hit_points)};
}

static struct extremes extremes_up_to_now(const struct game *game)
{
    struct sample now = take_sample(game);

    return merge(game->unsampled, (struct extremes){now.depth, now.hit_points});
}

static void add_sample(const struct game *game, struct history *history, struct recap *recap)
{
    if (history->count == HISTORY_LENGTH) {
        history->count /= 2;
        history->interval *= 2;
        for (int i = 0; i < history->count; i++) {
            history->samples[i] = history->samples[2 * i + 1];
            recap->extremes[i] = merge(recap->extremes[2 * i], recap->extremes[2 * i + 1]);
        }
    }
    recap->extremes[history->count] = extremes_up_to_now(game);
    history->samples[history->count++] = take_sample(game);
}

/* Sample i is taken after turn (i + 1) * interval. */
void history_keep(struct game *game)
{
    struct history *history = &game->history;
    uint64_t ahead = history->count == HISTORY_LENGTH ? 2 : 1;

    game->unsampled = extremes_up_to_now(game);
    if (game->turns != (history->count + ahead) * history->interval)
        return;
    add_sample(game, history, &game->recap);
    game->unsampled = NO_EXTREMES;
}

void history_keep_message(struct game *game, const char *message)
{
    struct recap *recap = &game->recap;

    if (!message[0])
        return;
    if (recap->message_count == RECAP_MESSAGES) {
        recap->message_count--;
        memmove(recap->messages, recap->messages + 1, recap->message_count * sizeof recap->messages[0]);
    }
    text_copy(recap->messages[recap->message_count++], VIEW_MESSAGE_SIZE, message);
}

void history_report(const struct game *game, struct outcome *outcome)
{
    outcome->history = game->history;
    outcome->recap = game->recap;
    add_sample(game, &outcome->history, &outcome->recap);
}
