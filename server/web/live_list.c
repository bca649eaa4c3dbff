#include "server/web/live_list.h"

#include "server/games/games.h"
#include "server/games/live_game.h"
#include "server/games/watchers.h"
#include "server/players/player.h"

static void describe(const struct live_game *game, struct live_entry *entry)
{
    const struct account *account = &game->recorder.player->account;

    *entry = (struct live_entry){.serial = game->serial,
                                 .status = game->view.status,
                                 .turns = game->view.turns,
                                 .watchers = watchers_count(game),
                                 .mode = game->recorder.save.mode,
                                 .idle = game->state == LIVE_GAME_ASLEEP};
    accounts_display_name(account->id, account->name, entry->name);
}

void live_list(const struct games *games, int64_t from, int length, struct live_list *list)
{
    list->next = list->count = list->total = 0;
    for (const struct live_game *game = TAILQ_FIRST(&games->live); game; game = TAILQ_NEXT(game, link)) {
        if (!watchers_allowed(game))
            continue;
        list->total++;
        if (game->serial >= from && list->count < MIN(length, LISTING_MOST_LINES))
            describe(game, &list->games[list->count++]);
        else if (game->serial >= from && list->next == 0)
            list->next = game->serial;
    }
}
