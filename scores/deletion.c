#include "scores/deletion.h"

#include "scores/bots.h"
#include "scores/entrants.h"
#include "scores/recordings.h"
#include "scores/reports/xlog.h"
#include "scores/sql_terms.h"

/* The rest are left to the chore. */
enum { GAMES_AT_ONCE = 8 };

void deletion_begin(struct database *database, int64_t player, enum deletion deletion)
{
    struct chore chore = {deletion == DELETION_TAKES_ALL ? CHORE_REMOVE_GAMES : CHORE_DELETE_RECORDINGS,
                          .subject = player};
    sqlite3_stmt *row = database_query(database, "SELECT id FROM saves WHERE player = ?", player);
    bool more = true;

    while (database_step(database, row))
        saves_discard_inputs(database, sqlite3_column_int64(row, 0));
    database_run(database, "DELETE FROM players WHERE id = ?", player);
    if (deletion == DELETION_TAKES_ALL)
        entrants_remove_player(database, player);
    for (int i = 0; more && i < GAMES_AT_ONCE; i++)
        more = deletion_continue(database, &chore);
    chores_put(database, more ? chore : (struct chore){.kind = CHORE_SHRINK_FILE});
}

int deletion_remove_imported(struct database *database, const char *name)
{
    static const char next[] =
        "SELECT min(id) FROM games INDEXED BY games_by_imported_name WHERE imported_name = ? COLLATE NOCASE AND id > ?";
    int count = 0;

    for (int64_t game = database_number(database, next, name, 0); game;
         game = database_number(database, next, name, game))
        count += results_remove(database, game);
    return count;
}

/* A game that is still to be ranked keeps its recording until it is: see results_take_replay(). */
bool deletion_continue(struct database *database, struct chore *chore)
{
    int64_t game = results_next_of_player(database, chore->subject, chore->position);
    bool unconfirmed;

    if (game == 0)
        return false;
    chore->position = game;
    if (chore->kind == CHORE_REMOVE_GAMES)
        results_remove(database, game);
    bots_catch_up(database, chore->subject, game);
    unconfirmed =
        database_number(database, "UPDATE games SET player = NULL WHERE id = ? RETURNING " IS_UNCONFIRMED, game);
    xlog_erase_name(database, game);
    if (chore->kind != CHORE_DISOWN_GAMES && !unconfirmed)
        recordings_delete(database, game);
    return true;
}
