#include "scores/salvage_copy.h"

#include "protocol/text.h"
#include "scores/page_file.h"
#include "scores/schema.h"
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_TABLES = 64, MOST_TREES = 256, SQL_NAME_SIZE = 64 };

/* The columns of sqlite_schema. */
enum { SCHEMA_NAME = 1, SCHEMA_ROOT = 3, SCHEMA_SQL = 4, SCHEMA_COLUMNS = 5 };

/* Its columns are as its records hold them: no generated ones, and the key first if there is no rowid. */
struct salvaged_table {
    char name[SQL_NAME_SIZE];
    bool has_rowid;
    int count;
    struct column {
        char name[SQL_NAME_SIZE];
        int type; /* Of a sql_value. SQL_END for any. */
        bool is_rowid, nullable, has_default;
    } columns[RECORD_MOST_VALUES];
    sqlite3_stmt *inserts[RECORD_MOST_VALUES + 1]; /* By length: a record lacks the columns that were added after it. */
    int64_t root, rows, faults;
    struct copy *copy;
};

struct copy {
    struct page_file *from;
    struct database *to;
    int tree_count, table_count;
    struct tree {
        char name[SQL_NAME_SIZE];
        int64_t root;
        size_t definition_size;
    } trees[MOST_TREES]; /* The tables and indexes that the damaged file still names. */
    struct salvaged_table tables[MOST_TABLES];
};

static void take_tree(void *taker, const struct record *record)
{
    const struct sql_value *values = record->values;
    struct copy *copy = taker;
    struct tree *tree = &copy->trees[copy->tree_count];

    if (!record->has_rowid || record->count != SCHEMA_COLUMNS || copy->tree_count == MOST_TREES)
        return;
    if (values[0].type != SQL_TEXT || values[SCHEMA_NAME].type != SQL_TEXT || values[SCHEMA_ROOT].type != SQL_INTEGER)
        return;
    text_sanitize(tree->name, sizeof tree->name, values[SCHEMA_NAME].bytes, values[SCHEMA_NAME].size);
    tree->root = values[SCHEMA_ROOT].integer;
    tree->definition_size = values[SCHEMA_SQL].size;
    copy->tree_count++;
}

/* The earliest format that has the most of the trees. */
static int64_t guess_version(const struct copy *copy)
{
    struct database *model = database_connect(":memory:", DATABASE_DRAFT);
    int64_t best = 0, most_matches = 0;

    for (int64_t version = 1; version <= SCHEMA_VERSION; version++) {
        int64_t matches = 0;

        database_migrate(model, version);
        for (const struct tree *tree = copy->trees; tree < copy->trees + copy->tree_count; tree++)
            matches += database_number(model, "SELECT count(*) FROM sqlite_schema WHERE name = ? AND length(sql) = ?",
                                       tree->name, (int64_t)tree->definition_size);
        if (matches > most_matches) {
            most_matches = matches;
            best = version;
        }
    }
    database_close(model);
    return best;
}

static void describe_columns(struct database *database, struct salvaged_table *table)
{
    sqlite3_stmt *row = database_query(
        database,
        "SELECT name, CASE type WHEN 'INTEGER' THEN ?3 WHEN 'TEXT' THEN ?4 WHEN 'BLOB' THEN ?5 ELSE ?6 END,"
        " ?2 AND pk AND type = 'INTEGER' AND max(pk) OVER () = 1, NOT \"notnull\", dflt_value IS NOT NULL"
        " FROM pragma_table_xinfo(?1) WHERE NOT hidden ORDER BY iif(?2 OR NOT pk, 1000, pk), cid",
        table->name, table->has_rowid, SQL_INTEGER, SQL_TEXT, SQL_BLOB, SQL_END);

    while (table->count < RECORD_MOST_VALUES && database_step(database, row)) {
        struct column *column = &table->columns[table->count++];

        *column = (struct column){.type = sqlite3_column_int(row, 1),
                                  .is_rowid = sqlite3_column_int(row, 2),
                                  .nullable = sqlite3_column_int(row, 3),
                                  .has_default = sqlite3_column_int(row, 4)};
        database_text(row, 0, column->name, sizeof column->name);
    }
}

/* SQLite's table of the last ids comes last, so that its rows replace those that the copying has made. */
static void describe_tables(struct copy *copy)
{
    sqlite3_stmt *row = database_query(copy->to, "SELECT name, NOT wr FROM pragma_table_list"
                                                 " WHERE schema = 'main' AND type = 'table' AND name != 'sqlite_schema'"
                                                 " ORDER BY name = 'sqlite_sequence', name");

    while (copy->table_count < MOST_TABLES && database_step(copy->to, row)) {
        struct salvaged_table *table = &copy->tables[copy->table_count++];

        table->copy = copy;
        table->has_rowid = sqlite3_column_int(row, 1);
        database_text(row, 0, table->name, sizeof table->name);
        describe_columns(copy->to, table);
    }
}

static bool column_fits(const struct column *column, const struct record *record, int index, bool by_type)
{
    int type = index < record->count ? (int)record->values[index].type : SQL_END;

    if (column->is_rowid)
        return type == SQL_NULL;
    if (type == SQL_END)
        return column->nullable || column->has_default;
    if (type == SQL_NULL)
        return column->nullable;
    if (!by_type || column->type == SQL_END)
        return true;
    return column->type == type || (column->type == SQL_TEXT && type == SQL_BLOB);
}

/* SQLite lets any column hold any type, so types count only in guessing where a stray belongs. */
static bool table_fits(const struct salvaged_table *table, const struct record *record, bool by_type)
{
    if (record->has_rowid != table->has_rowid || record->count > table->count)
        return false;
    for (int i = 0; i < table->count; i++)
        if (!column_fits(&table->columns[i], record, i, by_type))
            return false;
    return true;
}

static sqlite3_stmt *prepare_insert(struct salvaged_table *table, int count)
{
    struct database *to = table->copy->to;
    char sql[RECORD_MOST_VALUES * (SQL_NAME_SIZE + 8)] = "";

    if (table->inserts[count])
        return table->inserts[count];
    text_append(sql, sizeof sql, "INSERT OR IGNORE INTO %s (", table->name);
    for (int i = 0; i < count; i++)
        text_append(sql, sizeof sql, "%s\"%s\"", i ? ", " : "", table->columns[i].name);
    for (int i = 0; i < count; i++)
        text_append(sql, sizeof sql, "%s?", i ? ", " : ") VALUES (");
    text_append(sql, sizeof sql, ")");
    database_check(to, sqlite3_prepare_v2(database_handle(to), sql, -1, &table->inserts[count], NULL));
    return table->inserts[count];
}

static int bind(sqlite3_stmt *insert, int index, struct sql_value value)
{
    if (value.type == SQL_INTEGER)
        return sqlite3_bind_int64(insert, index, value.integer);
    if (value.type == SQL_TEXT)
        return sqlite3_bind_text(insert, index, value.bytes, (int)value.size, SQLITE_STATIC);
    if (value.type == SQL_BLOB)
        return sqlite3_bind_blob(insert, index, value.bytes, (int)value.size, SQLITE_STATIC);
    return sqlite3_bind_null(insert, index);
}

static void take_row(void *taker, const struct record *record)
{
    struct salvaged_table *table = taker;
    struct database *to = table->copy->to;
    sqlite3_stmt *insert = table_fits(table, record, false) ? prepare_insert(table, record->count) : NULL;

    if (!insert) {
        table->faults++;
        return;
    }
    if (table->rows == 0) /* A new database has rows of its own in some. */
        database_execute_format(to, "DELETE FROM %s", table->name);
    for (int i = 0; i < record->count; i++)
        database_check(
            to, bind(insert, i + 1, table->columns[i].is_rowid ? sql_from_integer(record->rowid) : record->values[i]));
    database_step(to, insert);
    sqlite3_reset(insert);
    if (sqlite3_changes(database_handle(to)) > 0)
        table->rows++;
    else
        table->faults++;
}

/* A row whose page has lost its parent belongs to the damaged table that it fits best, unless two fit equally well. */
static void take_stray(void *taker, const struct record *record)
{
    struct copy *copy = taker;
    struct salvaged_table *best = NULL;
    int fewest_columns = RECORD_MOST_VALUES + 1;

    for (struct salvaged_table *table = copy->tables; table < copy->tables + copy->table_count; table++) {
        if (!table_fits(table, record, true) || table->count > fewest_columns)
            continue;
        if (table->count < fewest_columns || (best && best->faults == 0))
            best = table;
        else if (table->faults > 0)
            best = NULL;
        fewest_columns = table->count;
    }
    if (best && best->faults > 0)
        take_row(best, record);
}

static struct salvaged_table *find_table(struct copy *copy, const char *name)
{
    for (struct salvaged_table *table = copy->tables; table < copy->tables + copy->table_count; table++)
        if (strcmp(table->name, name) == 0)
            return table;
    return NULL;
}

/* An index is walked only so that its pages are not taken for strays. */
static void copy_rows(struct copy *copy)
{
    for (const struct tree *tree = copy->trees; tree < copy->trees + copy->tree_count; tree++) {
        struct salvaged_table *table = find_table(copy, tree->name);

        if (table)
            table->root = tree->root;
        else
            page_file_walk(copy->from, tree->root, NULL, NULL);
    }
    for (struct salvaged_table *table = copy->tables; table < copy->tables + copy->table_count; table++) {
        int64_t unreadable = page_file_walk(copy->from, table->root, take_row, table);

        table->faults += unreadable;
    }
    page_file_scan_strays(copy->from, take_stray, copy);
}

struct player_index {
    const char *name, *sql;
    struct database *to;
};

static void take_player_column(void *taker, const struct record *record)
{
    const struct player_index *index = taker;
    struct sql_value value = record->values[0];
    char text[SQL_NAME_SIZE];

    if (record->has_rowid || record->count != 2 || record->values[1].type != SQL_INTEGER || value.type == SQL_NULL)
        return;
    if (value.type == SQL_TEXT) {
        text_sanitize(text, sizeof text, value.bytes, value.size);
        value = sql_from_text(text);
    }
    database_run(index->to, index->sql, value, record->values[1]);
}

/* The indexes repeat what a player needs in order to come back: their key, their name and their user. */
static void copy_players_from_indexes(struct copy *copy)
{
    struct player_index indexes[] = {
        {"sqlite_autoindex_players_2",
         "INSERT OR IGNORE INTO players (key_hash, id, key_exposed, preferences, created) VALUES (?, ?, 1, x'', 0)",
         copy->to},
        {"sqlite_autoindex_players_1", "UPDATE OR IGNORE players SET name = ? WHERE id = ? AND created = 0", copy->to},
        {"players_by_uid", "UPDATE players SET uid = ? WHERE id = ? AND created = 0", copy->to},
    };

    for (struct player_index *index = indexes; index < indexes + COUNT_OF(indexes); index++)
        for (const struct tree *tree = copy->trees; tree < copy->trees + copy->tree_count; tree++)
            if (strcmp(tree->name, index->name) == 0)
                page_file_walk(copy->from, tree->root, take_player_column, index);
}

static void finish_tables(struct copy *copy, FILE *report)
{
    for (struct salvaged_table *table = copy->tables; table < copy->tables + copy->table_count; table++) {
        for (int i = 0; i < COUNT_OF(table->inserts); i++)
            sqlite3_finalize(table->inserts[i]);
        if (table->faults == 0 || database_failed(copy->to))
            continue;
        fprintf(report,
                "Table %s is damaged: %" PRId64 " of its pages or rows could not be read, and %" PRId64
                " rows could.\n",
                table->name, table->faults, table->rows);
        database_run(copy->to, "INSERT INTO damaged_tables VALUES (?)", table->name);
    }
}

static void copy_file(struct copy *copy, FILE *report)
{
    int64_t version = page_file_version(copy->from);
    const struct salvaged_table *players;

    if (page_file_walk(copy->from, SCHEMA_ROOT_PAGE, take_tree, copy) > 0)
        page_file_scan_strays(copy->from, take_tree, copy);
    if (version <= 0 || version > UINT8_MAX)
        version = guess_version(copy);
    if (version == 0)
        database_fail(copy->to, "nothing in it can be read as a database of rogued's");
    database_migrate(copy->to, version);
    if (database_failed(copy->to))
        return;
    database_begin(copy->to, true);
    sqlite3_db_config(database_handle(copy->to), SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
    describe_tables(copy);
    copy_rows(copy);
    players = find_table(copy, "players");
    if (players && players->faults > 0)
        copy_players_from_indexes(copy);
    database_execute(copy->to, "CREATE TEMP TABLE damaged_tables (name TEXT)");
    finish_tables(copy, report);
    sqlite3_db_config(database_handle(copy->to), SQLITE_DBCONFIG_ENABLE_TRIGGER, 1, NULL);
    database_commit(copy->to);
}

void salvage_copy(const char *from, struct database *to, FILE *report)
{
    struct copy *copy = calloc(1, sizeof *copy);

    if (copy) {
        copy->from = page_file_open(from);
        copy->to = to;
    }
    if (copy && copy->from) {
        copy_file(copy, report);
        page_file_close(copy->from);
    } else {
        database_fail_for_now(to, "%s", strerror(errno));
    }
    free(copy);
}
