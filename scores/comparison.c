#include "scores/comparison.h"

#include "scores/accounts.h"
#include "scores/listing.h"
#include "scores/sql_terms.h"

/* An id alone does not say that two rows are the same: the former data may be another server's. */
#define SAME_PLAYER "old.id = new.id AND old.created = new.created"
#define BOTH_PLAYERS "SELECT new.shown_name FROM main.players AS new JOIN former.players AS old ON " SAME_PLAYER
#define OWNER_IN(schema) "coalesce((SELECT shown_name FROM " schema ".players WHERE id = old.player), 'nobody')"

static const struct {
    const char *heading, *sql;
} changes[] = {
    {"Finished games that are lost",
     "SELECT id FROM former.games AS old"
     " WHERE NOT EXISTS (SELECT * FROM main.games WHERE id = old.id AND ended = old.ended)"},
    {"Finished games that are in progress again, and can be played to another end",
     "SELECT old.id || ' (' || " OWNER_IN(
         "main") " || ')' FROM main.saves AS new"
                 " CROSS JOIN former.games AS old ON old.save = new.id AND old.started = new.started"},
    {"Games in progress that are lost",
     "SELECT " OWNER_IN(
         "former") " FROM former.saves AS old"
                   " WHERE NOT EXISTS (SELECT * FROM main.saves WHERE id = old.id AND started = old.started)"},
    {"Games in progress that go back to an earlier move",
     "SELECT " OWNER_IN("main") " FROM former.saves AS old JOIN main.saves AS new USING (id, started)"
                                " WHERE (SELECT max(start) FROM former.save_inputs WHERE save = id) >"
                                " (SELECT max(start) FROM main.save_inputs WHERE save = id)"},
    {"Removed scores that are back",
     "SELECT id FROM (SELECT id, ended FROM former.games WHERE NOT (" IS_NOT_REMOVED "))"
     " CROSS JOIN main.games USING (id, ended) WHERE " IS_NOT_REMOVED},
    {"Accounts that are lost", "SELECT shown_name FROM former.players AS old"
                               " WHERE NOT EXISTS (SELECT * FROM main.players AS new WHERE " SAME_PLAYER ")"},
    {"Deleted accounts that are back", "SELECT shown_name FROM main.players AS new"
                                       " WHERE id <= (SELECT seq FROM former.sqlite_sequence WHERE name = 'players')"
                                       " AND NOT EXISTS (SELECT * FROM former.players AS old WHERE old.id = new.id)"},
    {"Accounts that go back to an earlier name, key or password",
     BOTH_PLAYERS " WHERE (old.name, old.key_hash, old.password) IS NOT (new.name, new.key_hash, new.password)"},
    {"Accounts that go back to an earlier role or ban", BOTH_PLAYERS " WHERE old.roles != new.roles"},
    {"Bans that are lifted", "SELECT range FROM former.bans EXCEPT SELECT range FROM main.bans"},
    {"Bans that are back", "SELECT range FROM main.bans EXCEPT SELECT range FROM former.bans"},
};

bool comparison_report(struct database *restored, const char *former_path, FILE *report)
{
    bool whole = true;

    database_run(restored, "ATTACH ? AS former", former_path);
    for (int i = 0; i < COUNT_OF(changes); i++) {
        database_begin(restored, false);
        listing_print(restored, database_query(restored, changes[i].sql), changes[i].heading, report);
        whole &= database_commit(restored);
    }
    database_forget_failure(restored);
    database_run(restored, "DETACH former");
    database_forget_failure(restored);
    return whole;
}
