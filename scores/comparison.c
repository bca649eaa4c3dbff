#include "scores/comparison.h"

#include "scores/accounts.h"
#include "scores/listing.h"
#include "scores/sql_terms.h"

/* An id alone does not say that two rows are the same: the former data may be another server's. */
#define SAME_PLAYER "old.id = new.id AND old.created = new.created"
#define BOTH_PLAYERS "SELECT new.shown_name FROM main.players AS new JOIN former.players AS old ON " SAME_PLAYER
#define OWNER_IN(schema) "coalesce((SELECT shown_name FROM " schema ".players WHERE id = old.player), 'nobody')"
#define RESTORED_OWNER OWNER_IN("main")
#define FORMER_OWNER OWNER_IN("former")

static const struct {
    const char *heading, *sql;
    const char *new_table; /* One that it needs, and that format 1 lacks. */
} changes[] = {
    {"Finished games that are lost",
     .sql = "SELECT id FROM former.games AS old"
            " WHERE NOT EXISTS (SELECT * FROM main.games WHERE id = old.id AND ended = old.ended)"},
    {"Finished games that are in progress again, and can be played to another end",
     .sql = "SELECT old.id || ' (' || " RESTORED_OWNER " || ')' FROM main.saves AS new"
            " CROSS JOIN former.games AS old ON old.save = new.id AND old.started = new.started"},
    {"Games in progress that are lost",
     .sql = "SELECT " FORMER_OWNER " FROM former.saves AS old"
            " WHERE NOT EXISTS (SELECT * FROM main.saves WHERE id = old.id AND started = old.started)"},
    {"Games in progress that go back to an earlier move",
     .sql = "SELECT " RESTORED_OWNER " FROM former.saves AS old JOIN main.saves AS new USING (id, started)"
            " WHERE (SELECT max(start + length(bytes)) FROM former.save_inputs WHERE save = id) >"
            " (SELECT max(start + length(bytes)) FROM main.save_inputs WHERE save = id)"},
    {"Removed scores that are back",
     .sql = "SELECT id FROM (SELECT id, ended FROM former.games WHERE NOT (" IS_NOT_REMOVED "))"
            " CROSS JOIN main.games USING (id, ended) WHERE " IS_NOT_REMOVED},
    {"Accounts that are lost", .sql = "SELECT shown_name FROM former.players AS old"
                                      " WHERE NOT EXISTS (SELECT * FROM main.players AS new WHERE " SAME_PLAYER ")"},
    {"Deleted accounts that are back",
     .sql = "SELECT shown_name FROM main.players AS new"
            " WHERE id <= (SELECT seq FROM former.sqlite_sequence WHERE name = 'players')"
            " AND NOT EXISTS (SELECT * FROM former.players AS old WHERE old.id = new.id)"},
    {"Accounts that go back to an earlier name, key or password",
     .sql = BOTH_PLAYERS " WHERE (old.name, old.key_hash, old.password) IS NOT (new.name, new.key_hash, new.password)"},
    {"Accounts that lose newer keys, or get revoked ones back",
     .sql = BOTH_PLAYERS " WHERE new.id IN (SELECT player FROM (SELECT hash, player, revoked FROM former.keys"
                         " EXCEPT SELECT hash, player, revoked FROM main.keys) WHERE hash != new.key_hash OR revoked)",
     .new_table = "keys"},
    {"Accounts that go back to an earlier role or ban", .sql = BOTH_PLAYERS " WHERE old.roles != new.roles"},
    {"Contests that are lost", .sql = "SELECT name FROM former.contests EXCEPT SELECT name FROM main.contests",
     .new_table = "contests"},
    {"Bans that are lifted", .sql = "SELECT range FROM former.bans EXCEPT SELECT range FROM main.bans"},
    {"Bans that are back", .sql = "SELECT range FROM main.bans EXCEPT SELECT range FROM former.bans"},
};

static bool has_table(struct database *restored, const char *name)
{
    return database_number(restored, "SELECT 1 FROM former.sqlite_schema WHERE name = ?", name);
}

bool comparison_report(struct database *restored, const char *former_path, FILE *report)
{
    bool whole = true;

    database_run(restored, "ATTACH ? AS former", former_path);
    for (int i = 0; i < COUNT_OF(changes); i++) {
        database_begin(restored, false);
        if (!changes[i].new_table || has_table(restored, changes[i].new_table))
            listing_print(restored, database_query(restored, changes[i].sql), changes[i].heading, report);
        whole &= database_commit(restored);
    }
    database_forget_failure(restored);
    database_run(restored, "DETACH former");
    database_forget_failure(restored);
    return whole;
}
