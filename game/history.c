#include "game/history.h"

#include "game/state.h"

void history_add_sample(const struct game *game, struct history *history)
{
    if (history->count == HISTORY_LENGTH) {
        history->count /= 2;
        history->interval *= 2;
        for (int i = 0; i < history->count; i++)
            history->samples[i] = history->samples[2 * i + 1];
    }
    history->samples[history->count++] = (struct sample){game->depth, CLAMP(game->hero.hit_points, 0, INT16_MAX),
                                                         CLAMP(game->hero.max_hit_points, 0, INT16_MAX)};
}

/* Sample i is taken after turn (i + 1) * interval. */
void history_keep(struct game *game)
{
    struct history *history = &game->history;
    uint64_t ahead = history->count == HISTORY_LENGTH ? 2 : 1;

    if (game->turns == (history->count + ahead) * history->interval)
        history_add_sample(game, history);
}
