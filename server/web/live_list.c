#include "server/web/live_list.h"

#include "server/games/live_game.h"
#include "server/games/watchers.h"
#include "server/players/player.h"
#include "server/server.h"

static void describe(const struct live_game *live_game, struct live_entry *game)
{
    const struct account *account = &live_game->recorder.player->account;

    *game = (struct live_entry){.serial = live_game->serial,
                                .status = live_game->view.status,
                                .turns = live_game->view.turns,
                                .watchers = watchers_count(live_game),
                                .numbered = live_game->recorder.numbered,
                                .idle = live_game->state == LIVE_GAME_ASLEEP};
    accounts_display_name(account->id, account->name, game->name);
}

void live_list(const struct server *server, int64_t from, int length, struct live_list *list)
{
    list->next = list->count = list->total = 0;
    for (const struct live_game *live_game = TAILQ_FIRST(&server->live_games); live_game;
         live_game = TAILQ_NEXT(live_game, in_server)) {
        if (!watchers_allowed(live_game))
            continue;
        list->total++;
        if (live_game->serial >= from && list->count < MIN(length, LISTING_MOST_LINES))
            describe(live_game, &list->games[list->count++]);
        else if (live_game->serial >= from && list->next == 0)
            list->next = live_game->serial;
    }
}
