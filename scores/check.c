#include "scores/check.h"

#include "scores/listing.h"
#include "scores/reports/xlog.h"
#include "scores/saves.h"
#include "scores/sql_terms.h"
#include <inttypes.h>
#include <string.h>

enum { MOST_TABLES = 64, TABLE_NAME_SIZE = 64, FINDING_SIZE = 120 };

/* Of one table and its indexes, or of the whole file if `table` is NULL. Says what is wrong in `finding`. */
static bool pages_are_sound(struct database *database, const char *table, char finding[static FINDING_SIZE])
{
#define FINDING \
    "SELECT replace(replace(integrity_check, '*** in database main ***' || char(10), ''), char(10), '; ') FROM "
    sqlite3_stmt *row;

    database_begin(database, false);
    if (table)
        row = database_query(database, FINDING "pragma_integrity_check(?)", table);
    else
        row = database_query(database, FINDING "pragma_integrity_check(1)");
    if (database_step(database, row))
        database_text(row, 0, finding, FINDING_SIZE);
    if (!database_commit(database))
        snprintf(finding, FINDING_SIZE, "%s", database_error(database));
    return strcmp(finding, "ok") == 0;
}

static int check_each_table(struct database *database, FILE *report)
{
    char names[MOST_TABLES][TABLE_NAME_SIZE], finding[FINDING_SIZE] = "";
    int count = 0, faults = 0;
    sqlite3_stmt *row;

    database_begin(database, false);
    row = database_query(database, "SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY name");
    while (count < MOST_TABLES && database_step(database, row))
        database_text(row, 0, names[count++], TABLE_NAME_SIZE);
    database_commit(database);
    for (int i = 0; i < count; i++) {
        if (pages_are_sound(database, names[i], finding))
            continue;
        fprintf(report, "Table %s, or an index of it, is damaged: %s\n", names[i], finding);
        faults++;
    }
    return faults;
}

/* A garbled definition may still parse. */
static int check_definitions(struct database *database, FILE *report)
{
    struct database *model = database_connect(":memory:", DATABASE_DRAFT);
    sqlite3_stmt *row;
    int faults = 0;

    database_begin(database, false);
    database_migrate(model, database_version(database));
    row = database_query(model, "SELECT name, sql FROM sqlite_schema WHERE sql IS NOT NULL");
    while (database_step(model, row)) {
        const char *name = (const char *)sqlite3_column_text(row, 0), *sql = (const char *)sqlite3_column_text(row, 1);

        if (database_number(database, "SELECT 1 FROM sqlite_schema WHERE name = ? AND sql = ?", name, sql))
            continue;
        fprintf(report, "The definition of %s is missing or altered.\n", name);
        faults++;
    }
    database_commit(database);
    database_close(model);
    return faults;
}

int check_pages(struct database *database, FILE *report)
{
    char finding[FINDING_SIZE] = "";
    int faults;

    if (pages_are_sound(database, NULL, finding))
        return check_definitions(database, report);
    faults = check_each_table(database, report);
    if (faults == 0)
        fprintf(report, "The file is damaged: %s\n", finding);
    return MAX(faults, 1);
}

#define RANKED_GAMES "(SELECT id FROM games WHERE " IS_RANKED ")"
#define GAMES_WITH_RANK "(SELECT id FROM games WHERE " HAS_RANK ")"

/* Each finds the rows that break a rule. */
static const struct {
    const char *heading, *sql;
} rules[] = {
    {"Tables with rows whose owner is missing", "SELECT DISTINCT \"table\" FROM pragma_foreign_key_check"},
    {"Games that are on a board, but not ranked",
     "SELECT DISTINCT game FROM places WHERE game NOT IN " GAMES_WITH_RANK},
    {"Ranked games that are on no board", "SELECT * FROM " GAMES_WITH_RANK " EXCEPT SELECT game FROM places"},
    {"Bots' games that are ranked as people's, or the reverse",
     "SELECT id FROM games WHERE " HAS_RANK " AND (" IS_RANKED ") = " IS_BY_BOT
     " AND NOT EXISTS (SELECT 1 FROM chores WHERE subject = player)"},
    {"Boards whose counts are wrong",
     "SELECT board FROM (SELECT board, count(*) AS games FROM places GROUP BY board"
     " UNION ALL SELECT board, -games FROM counts_by_place WHERE shift = 0) GROUP BY board HAVING sum(games) != 0"},
    {"Players' best games that are not ranked", "SELECT game FROM bests WHERE game NOT IN " RANKED_GAMES},
    {"Statistics that are wrong", "SELECT 'games' WHERE (SELECT total(games) FROM counts_by_fate) !="
                                  " (SELECT count(*) FROM " RANKED_GAMES ")"},
    {"Games that the xlogfile lacks", "SELECT id FROM games WHERE contest IS NULL AND NOT " IS_UNCONFIRMED
                                      " AND " IS_NOT_REMOVED " EXCEPT SELECT game FROM xlog"},
};

/* Ends the transaction. A rule that could not be checked is a fault too. */
static int conclude(struct database *database, const char *subject, int faults, FILE *report)
{
    if (database_commit(database))
        return faults;
    fprintf(report, "%s: cannot tell (%s)\n", subject, database_error(database));
    return faults + 1;
}

static int check_xlog(struct database *database, FILE *report)
{
    int64_t sound_size;
    bool broken;

    database_begin(database, false);
    sound_size = xlog_sound_size(database);
    broken = sound_size != xlog_size(database) && !database_failed(database);
    if (broken)
        fprintf(report, "The xlogfile breaks off at byte %" PRId64 ".\n", sound_size);
    return conclude(database, "Gaps in the xlogfile", broken, report);
}

/* Fails the transaction unless the game can be played to its end. */
static void check_save(struct database *database, int64_t save, bool use_snapshot)
{
    struct recording recording = {0};

    saves_load(database, save, use_snapshot, &recording);
    saves_check(database, &recording);
    recording_free(&recording);
}

/* A transaction that only reads can go on after damage. */
static int check_saves(struct database *database, FILE *report)
{
    int faults = 0;
    int64_t save;

    database_begin(database, false);
    save = database_number(database, "SELECT min(id) FROM saves");
    for (; save > 0; save = database_number(database, "SELECT min(id) FROM saves WHERE id > ?", save)) {
        check_save(database, save, false);
        if (!database_failed(database))
            check_save(database, save, true);
        if (!database_failed(database))
            continue;
        fprintf(report, "Game in progress %" PRId64 ": %s\n", save, database_error(database));
        database_forget_failure(database);
        faults++;
    }
    return conclude(database, "Damaged games in progress", faults, report);
}

int check_rows(struct database *database, FILE *report)
{
    int faults = 0;

    for (int i = 0; i < COUNT_OF(rules); i++) {
        int64_t rows;

        database_begin(database, false);
        rows = listing_print(database, database_query(database, rules[i].sql), rules[i].heading, report);
        faults += conclude(database, rules[i].heading, rows > 0, report);
    }
    faults += check_xlog(database, report);
    return faults + check_saves(database, report);
}
