#include "scores/salvage.h"

#include "protocol/text.h"
#include "protocol/wire.h"
#include "scores/bots.h"
#include "scores/chores.h"
#include "scores/journal.h"
#include "scores/listing.h"
#include "scores/numbering.h"
#include "scores/reports/xlog.h"
#include "scores/results.h"
#include "scores/salvage_copy.h"
#include "scores/schema.h"
#include "scores/set_aside.h"
#include "scores/sql_terms.h"
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>

#define OWNER "(SELECT shown_name FROM players WHERE players.id = player)"

/* A checkpoint copies pages without reading them, so it works even if nothing else does. */
static void fold_log(const char *path, struct database *result)
{
    struct database *source = database_connect(path, DATABASE_WRITE);
    int status = sqlite3_wal_checkpoint_v2(database_handle(source), NULL, SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL);
    char log[PATH_MAX];
    struct stat file;

    database_close(source);
    snprintf(log, sizeof log, "%s-wal", path);
    if (stat(log, &file) == 0 && file.st_size > 0)
        database_fail_for_now(result, "its log cannot be folded in: %s", sqlite3_errstr(status));
}

/* Returns whether there was any. The new file has no bad page, so damage is only a row that could not be stored. */
static bool forget_damage(struct database *database)
{
    bool damaged = database_is_damaged(database);

    if (damaged)
        database_forget_failure(database);
    return damaged;
}

static void report_rows(struct database *database, FILE *report, const char *heading, const char *sql)
{
    listing_print(database, database_query(database, sql), heading, report);
}

static void report_lost_rows(struct database *database, FILE *report)
{
    report_rows(database, report, "Finished games that are lost",
                "SELECT game FROM xlog UNION SELECT game FROM recordings UNION SELECT game FROM format_1_recordings"
                " EXCEPT SELECT id FROM games");
    report_rows(database, report, "Accounts that have lost their password, options, and any role or ban",
                "SELECT shown_name FROM players WHERE created = 0 AND 'players' IN damaged_tables");
    report_rows(database, report, "Accounts that are lost, by number",
                "SELECT player FROM saves UNION SELECT player FROM games WHERE player IS NOT NULL"
                " EXCEPT SELECT id FROM players EXCEPT SELECT subject FROM chores");
    report_rows(
        database, report, "Games in progress that are lost, by number",
        "SELECT DISTINCT save FROM save_inputs EXCEPT SELECT id FROM saves WHERE player IN (SELECT id FROM players)"
        " EXCEPT SELECT save FROM games EXCEPT SELECT subject FROM chores");
    report_rows(database, report, "Finished games that have no recording now",
                "SELECT id FROM games WHERE save IS NOT NULL"
                " AND EXISTS (SELECT * FROM damaged_tables WHERE name LIKE '%recordings')"
                " EXCEPT SELECT game FROM recordings EXCEPT SELECT game FROM format_1_recordings");
    report_rows(database, report, "Contests that are lost, by number",
                "SELECT contest FROM entrants EXCEPT SELECT id FROM contests");
    if (database_number(database, "SELECT 'keys' IN damaged_tables"))
        fprintf(report, "Play keys may be lost: roguectl reset-key gives a player another.\n");
    if (database_number(database, "SELECT 'bans' IN damaged_tables"))
        fprintf(report, "Bans by address may be lost: see roguectl bans.\n");
    if (database_number(database, "SELECT 'save_inputs' IN damaged_tables"))
        fprintf(report, "Games in progress may have lost their latest keys.\n");
}

static void delete_orphans(struct database *database)
{
    sqlite3_stmt *row;

    database_execute(database, "DELETE FROM saves WHERE player NOT IN (SELECT id FROM players);"
                               "DELETE FROM keys WHERE player NOT IN (SELECT id FROM players);"
                               "DELETE FROM invitations WHERE player NOT IN (SELECT id FROM players)"
                               " OR contest NOT IN (SELECT id FROM contests);"
                               "DELETE FROM news WHERE contest != 0 AND contest NOT IN (SELECT id FROM contests)"
                               " OR save != 0 AND save NOT IN"
                               " (SELECT id FROM saves UNION SELECT save FROM games WHERE save IS NOT NULL);"
                               "DELETE FROM snapshots WHERE save NOT IN (SELECT id FROM saves);"
                               "DELETE FROM save_inputs WHERE save NOT IN"
                               " (SELECT id FROM saves UNION SELECT save FROM games WHERE save IS NOT NULL);"
                               "DELETE FROM recordings WHERE game NOT IN (SELECT id FROM games);"
                               "DELETE FROM format_1_recordings WHERE game NOT IN (SELECT id FROM games);"
                               "DELETE FROM recording_pieces WHERE game NOT IN (SELECT game FROM recordings)");
    /* Not for a player whose deletion is under way: this chore would run first, and hide their games from that one. */
    row = database_query(database,
                         "SELECT player FROM games WHERE player IS NOT NULL EXCEPT SELECT id FROM players"
                         " EXCEPT SELECT subject FROM chores WHERE kind IN (?, ?)",
                         CHORE_DELETE_RECORDINGS, CHORE_REMOVE_GAMES);
    while (database_step(database, row))
        chores_put(database, (struct chore){CHORE_DISOWN_GAMES, .subject = sqlite3_column_int64(row, 0)});
}

/* A player has one game in each mode, so any that they have is set aside until finish_games() puts it back. */
static void set_aside_rival(struct database *database, int64_t player, int64_t mode)
{
    saves_set_aside(database,
                    database_number(database, "SELECT id FROM saves WHERE player = ? AND mode = ?", player, mode));
}

/* A note may be here twice, or in the database already, if a kill came just as it was moved. */
static void store_note(struct database *database, const struct note *note)
{
    if (note->kind == NOTE_SAVE) {
        if (database_number(database, "SELECT 1 FROM games WHERE save = ?", note->id))
            return;
        set_aside_rival(database, note->player, note->mode);
    }
    if (note->kind == NOTE_INPUTS) {
        if (database_number(database,
                            "SELECT 1 FROM save_inputs WHERE save = ?1 AND start <= ?2"
                            " AND start + length(bytes) >= ?2 + ?3",
                            note->id, note->start, (int64_t)note->size))
            return;
        database_run(database, "DELETE FROM save_inputs WHERE save = ? AND start = ?", note->id, note->start);
    }
    note_store(note, database);
    forget_damage(database);
}

static void store_notes(struct database *database, const struct notes *notes)
{
    for (size_t i = 0; i < notes->count; i++)
        store_note(database, &notes->items[i]);
}

static void drain_journal(struct database *database, const char *path)
{
    struct journal *journal;
    struct notes notes;

    database_run(database, "UPDATE journal SET position = 1 WHERE position <= 0");
    journal = path ? journal_open(path, database) : NULL;
    if (!journal)
        return;
    if (!journal_read(journal, journal_position(journal), &notes))
        database_fail_for_now(database, "out of memory");
    store_notes(database, &notes);
    journal_mark_drained(database, journal_position(journal));
    notes_free(&notes);
    journal_close(journal);
}

/* A snapshot that lies beyond the last input shows that the latest are lost. */
static int64_t find_lost_inputs(struct database *database, int64_t save)
{
    int64_t gap = saves_find_gap(database, save, 0);
    int64_t end = database_number(database, "SELECT max(start + length(bytes)) FROM save_inputs WHERE save = ?", save);

    if (gap < 0 && database_number(database, "SELECT start FROM snapshots WHERE save = ?", save) > end)
        return end;
    return gap;
}

static void mend_save(struct database *database, int64_t save, const char *owner, FILE *report)
{
    struct recording recording = {0};
    int64_t gap;

    saves_load(database, save, true, &recording);
    if (forget_damage(database))
        database_run(database, "DELETE FROM snapshots WHERE save = ?", save);
    gap = find_lost_inputs(database, save);
    if (!saves_origin_is_whole(&recording.origin)) {
        fprintf(report, "A game in progress of %s has lost its seed, and is lost.\n", owner);
        saves_delete(database, save);
    } else if (gap >= 0) {
        fprintf(report, "A game of %s goes back to before its lost keys, and will not be ranked.\n", owner);
        saves_rewind(database, save, (uint32_t)gap, true);
    }
    recording_free(&recording);
}

static void mend_saves(struct database *database, FILE *report)
{
    sqlite3_stmt *row = database_query(database, "SELECT id, " OWNER " FROM saves ORDER BY id");
    char owner[NAME_SIZE];

    while (database_step(database, row)) {
        database_text(row, 1, owner, sizeof owner);
        mend_save(database, sqlite3_column_int64(row, 0), owner, report);
    }
}

static void finish_game(struct database *database, const struct note *end, FILE *report)
{
    sqlite3_stmt *row = database_query(database, "SELECT player, " TRUE_MODE " FROM saves WHERE id = ?", end->id);
    struct wire wire = wire_reader(end->bytes, end->size);
    struct outcome outcome = {0};
    int64_t game;

    outcome_transfer(&wire, &outcome);
    if (!wire_finished(&wire) || !database_step(database, row))
        return;
    set_aside_rival(database, sqlite3_column_int64(row, 0), sqlite3_column_int64(row, 1));
    saves_put_back(database, end->id);
    game = results_finish(database, end->id, &outcome, end->when);
    fprintf(report, "A finished game that was set aside is now game %" PRId64 ".\n", game);
}

static void finish_games(struct database *database, const struct notes *notes, FILE *report)
{
    for (size_t i = 0; i < notes->count; i++)
        if (notes->items[i].kind == NOTE_END)
            finish_game(database, &notes->items[i], report);
    saves_put_all_back(database);
    report_rows(database, report,
                "Games in progress that come back at the first start after their player's newer game ends",
                "SELECT " OWNER " FROM saves WHERE mode < 0");
}

/* Lines that were lost are written again at the end, so a site that has read the file must read it afresh. */
static void mend_xlog(struct database *database, FILE *report)
{
    int64_t sound_size = xlog_sound_size(database);

    if (sound_size == xlog_size(database) && !database_number(database, "SELECT 'xlog' IN damaged_tables"))
        return;
    xlog_close_gaps(database);
    xlog_begin_edition(database, sound_size);
    fprintf(report, "The xlogfile may have changed from byte %" PRId64 " on, and has a new ETag.\n", sound_size);
}

static void mend(struct database *database, const struct salvage_paths *paths, FILE *report)
{
    struct notes aside;

    if (!set_aside_read(paths->set_aside, &aside))
        database_fail_for_now(database, "%s: %s", paths->set_aside, strerror(errno));
    store_notes(database, &aside);
    drain_journal(database, paths->journal);
    report_lost_rows(database, report);
    mend_xlog(database, report);
    delete_orphans(database);
    if (database_number(database, "SELECT 'sqlite_sequence' IN damaged_tables"))
        numbering_skip(database, (struct numbering){0}, 0);
    mend_saves(database, report);
    database_run(database, "UPDATE players SET uid_settled = 1 WHERE id IN (SELECT player FROM keys WHERE origin = ?)",
                 ORIGIN_UNIX_USER);
    database_run(database, "UPDATE games SET standing = iif(dungeon IS NULL, ?, ?) WHERE standing NOT BETWEEN 0 AND ?",
                 STANDING_UNCONFIRMED, STANDING_NUMBERED, STANDING_COUNT - 1);
    bots_mend(database);
    results_rebuild(database);
    finish_games(database, &aside, report);
    notes_free(&aside);
}

static void report_totals(struct database *database, FILE *report)
{
    sqlite3_stmt *row = database_query(database, "SELECT (SELECT count(*) FROM players), (SELECT count(*) FROM saves),"
                                                 " (SELECT count(*) FROM games WHERE " IS_NOT_REMOVED ")");

    if (database_step(database, row))
        fprintf(report, "Players: %d. Games in progress: %d. Finished games: %d. The boards are made afresh.\n",
                sqlite3_column_int(row, 0), sqlite3_column_int(row, 1), sqlite3_column_int(row, 2));
}

bool salvage(const struct salvage_paths *paths, FILE *report, char error[static DATABASE_ERROR_SIZE])
{
    struct database *database = database_connect(paths->result, DATABASE_DRAFT);
    bool done;

    fold_log(paths->database, database);
    salvage_copy(paths->database, database, report);
    database_migrate(database, SCHEMA_VERSION);
    database_execute(database, "PRAGMA foreign_keys = ON");
    if (!database_failed(database)) {
        database_begin(database, true);
        mend(database, paths, report);
        report_totals(database, report);
    }
    done = database_commit(database);
    text_copy(error, DATABASE_ERROR_SIZE, database_error(database));
    database_close(database);
    return done;
}
