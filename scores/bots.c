#include "scores/bots.h"

#include "scores/entrants.h"
#include "scores/results.h"
#include "scores/sql_terms.h"

enum { GAMES_AT_ONCE = 64 };

static enum chore_kind chore_for(bool is_bot)
{
    return is_bot ? CHORE_MARK_BOT_GAMES : CHORE_UNMARK_BOT_GAMES;
}

bool bots_declare(struct database *database, int64_t player, bool is_bot)
{
    struct chore chore = {chore_for(is_bot), .subject = player};
    bool more = true;

    database_run(database, "UPDATE players SET roles = roles & ~?1 | ?1 * ?2 WHERE id = ?3", ACCOUNT_BOT, is_bot,
                 player);
    entrants_recount_player(database, player);
    chores_remove(database, (struct chore){chore_for(!is_bot), .subject = player});
    for (int i = 0; more && i < GAMES_AT_ONCE; i++)
        more = bots_continue(database, &chore);
    if (more)
        chores_put(database, chore);
    else
        chores_remove(database, chore);
    return more;
}

bool bots_continue(struct database *database, struct chore *chore)
{
    int64_t game = results_next_of_player(database, chore->subject, chore->position);

    if (game == 0)
        return false;
    chore->position = game;
    results_set_declared(database, game, chore->kind == CHORE_MARK_BOT_GAMES);
    return true;
}

void bots_catch_up(struct database *database, int64_t player, int64_t game)
{
    int64_t kind = database_number(database, "SELECT kind FROM chores WHERE kind IN (?, ?) AND subject = ?",
                                   CHORE_MARK_BOT_GAMES, CHORE_UNMARK_BOT_GAMES, player);

    if (kind != CHORE_NONE)
        results_set_declared(database, game, kind == CHORE_MARK_BOT_GAMES);
}

/* A player who came back from the indexes has no `created`, and no roles. Their latest game tells what they were. */
void bots_mend(struct database *database)
{
    database_run(database,
                 "UPDATE players SET roles = roles | ? WHERE created = 0"
                 " AND (SELECT bot_declared FROM games WHERE player = players.id ORDER BY id DESC LIMIT 1)",
                 ACCOUNT_BOT);
    database_run(database, "UPDATE games SET bot_declared = " PLAYER_IS_BOT " WHERE bot_declared != " PLAYER_IS_BOT);
    database_run(database, "UPDATE games SET standing = iif(" IS_BY_BOT ", ?1, ?2) WHERE standing IN (?1, ?2)",
                 STANDING_BOT, STANDING_RANKED);
}
