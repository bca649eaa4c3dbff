#include "server/web/live.h"

#include "server/games/audience.h"
#include "server/games/play.h"
#include "server/players/player.h"
#include "server/server.h"

static void describe(const struct play *play, struct live_game *game)
{
    const struct account *account = &play->keeper.player->account;

    *game = (struct live_game){.serial = play->serial,
                               .status = play->view.status,
                               .turns = play->view.turns,
                               .watchers = audience_size(play),
                               .numbered = play->keeper.numbered,
                               .idle = play->state == PLAY_ASLEEP};
    accounts_display_name(account->id, account->name, game->name);
}

void live_list(const struct server *server, int64_t from, int length, struct live_list *list)
{
    list->next = list->count = list->total = 0;
    for (const struct play *play = TAILQ_FIRST(&server->plays); play; play = TAILQ_NEXT(play, in_server)) {
        if (!audience_may_watch(play))
            continue;
        list->total++;
        if (play->serial >= from && list->count < MIN(length, LISTING_MOST_LINES))
            describe(play, &list->games[list->count++]);
        else if (play->serial >= from && list->next == 0)
            list->next = play->serial;
    }
}
