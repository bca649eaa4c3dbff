#include "scores/reports/xlog.h"

#include "protocol/text.h"
#include "scores/compression.h"
#include "scores/sql_terms.h"
#include <inttypes.h>
#include <string.h>

enum { LINE_SIZE = 512 };

/* In the words of NetHack's tournaments. Junethack ignores a game whose mode is any of these but "normal". */
static const char *mode_of(const struct score *score)
{
    static const char *const modes[STANDING_COUNT] = {[STANDING_RANKED] = "normal",
                                                      [STANDING_NUMBERED] = "setseed",
                                                      [STANDING_CONTEST] = "setseed",
                                                      [STANDING_WIZARD] = "debug"};

    return modes[score->standing] && !score->imported ? modes[score->standing] : "abnormal";
}

void xlog_append(struct database *database, const struct score *score)
{
    const struct result *result = &score->result;
    char line[LINE_SIZE] = "", name[SCORE_NAME_SIZE], killer[KILLER_TEXT_SIZE];
    struct buffer packed;

    text_copy(name, sizeof name, score->nameless ? "_" : score->name);
    for (char *sign = strchr(name, '='); sign; sign = strchr(sign, '='))
        *sign = '_';
    /* The name goes first, where blank_name() looks for it. */
    text_append(line, sizeof line,
                "name=%s\tgame=%" PRId64 "\tstanding=%s\tpoints=%d\tdeathlev=%d\tmaxlvl=%d\tending=%s", name,
                score->game, catalog_standing_name(score->standing), result->gold, result->depth, score->deepest,
                ending_name(result->ending));
    if (ending_is_death(result->ending))
        text_append(line, sizeof line, "\tdeath=killed by %s", killer_phrase(result->killer, killer));
    else
        text_append(line, sizeof line, "\tdeath=%s", ending_name(result->ending));
    if (score->dungeon >= 0)
        text_append(line, sizeof line, "\tdungeon=%" PRId64, score->dungeon);
    if (score->imported)
        text_append(line, sizeof line, "\timported=1");
    else
        text_append(line, sizeof line, "\tturns=%" PRId64 "\trules=%d\tstarttime=%" PRId64, score->turns, score->rules,
                    score->started);
    text_append(line, sizeof line, "\tendtime=%" PRId64 "\tversion=5.4.4\tmode=%s", score->ended, mode_of(score));
    if (score->player)
        text_append(line, sizeof line, "\tplayer=%" PRId64, score->player);
    if (score->contest)
        text_append(line, sizeof line, "\tcontest=%s", score->contest_name);
    if (score->bot)
        text_append(line, sizeof line, "\tbot=1");
    text_append(line, sizeof line, "\n");
    database_run(database, "INSERT OR IGNORE INTO xlog VALUES (?, ?, ?)", xlog_size(database), score->game,
                 compression_pack(database, COMPRESS_XLOG_LINE, line, strlen(line), &packed));
}

/* Format 1 stored its lines as text. */
static void read_line(struct database *database, sqlite3_stmt *row, int column, struct buffer *line)
{
    const unsigned char *text;

    if (sqlite3_column_type(row, column) != SQLITE_TEXT) {
        compression_unpack(database, COMPRESS_XLOG_LINE, row, column, line);
        return;
    }
    text = sqlite3_column_text(row, column);
    line->size = text ? MIN((size_t)sqlite3_column_bytes(row, column), PLAIN_MAX_SIZE) : 0;
    if (text)
        memcpy(line->bytes, text, line->size);
}

static void blank_name(struct buffer *line)
{
    for (size_t i = strlen("name="); i < line->size && line->bytes[i] != '\t'; i++)
        line->bytes[i] = '_';
}

static void blank_all(struct buffer *line)
{
    static const char opening[] = "name=_\tstanding=removed\tpadding=";

    memset(line->bytes, '_', line->size - 1);
    memcpy(line->bytes, opening, MIN(strlen(opening), line->size - 1));
}

static void edit_line(struct database *database, int64_t game, void (*edit)(struct buffer *line))
{
    sqlite3_stmt *row = database_query(database, "SELECT line FROM xlog WHERE game = ?", game);
    struct buffer line, packed;

    if (!database_step(database, row))
        return;
    read_line(database, row, 0, &line);
    if (line.size == 0)
        return;
    edit(&line);
    database_run(database, "UPDATE xlog SET line = ? WHERE game = ?",
                 compression_pack(database, COMPRESS_XLOG_LINE, line.bytes, line.size, &packed), game);
}

void xlog_erase(struct database *database, int64_t game)
{
    edit_line(database, game, blank_all);
}

void xlog_erase_name(struct database *database, int64_t game)
{
    edit_line(database, game, blank_name);
}

int64_t xlog_size(struct database *database)
{
    sqlite3_stmt *row = database_query(database, "SELECT start, line FROM xlog ORDER BY start DESC LIMIT 1");
    struct buffer line;
    int64_t size = 0;

    while (database_step(database, row)) {
        read_line(database, row, 1, &line);
        size = sqlite3_column_int64(row, 0) + (int64_t)line.size;
    }
    return size;
}

/* A deleted player's name is blanked here, until a chore has erased it. */
size_t xlog_read(struct database *database, int64_t start, char *bytes, size_t most)
{
    sqlite3_stmt *row = database_query(
        database,
        "SELECT start, line, iif(EXISTS (SELECT 1 FROM chores WHERE " IS_DELETION "),"
        " (SELECT player NOT IN (SELECT id FROM players) FROM games WHERE id = game AND player IS NOT NULL), 0)"
        " FROM xlog WHERE start >= (SELECT max(start) FROM xlog WHERE start <= ?1) ORDER BY start",
        start);
    struct buffer line;
    size_t done = 0;

    while (done < most && database_step(database, row)) {
        size_t skipped = (size_t)(start + (int64_t)done - sqlite3_column_int64(row, 0)), length;

        read_line(database, row, 1, &line);
        if (skipped >= line.size)
            break;
        if (sqlite3_column_int(row, 2))
            blank_name(&line);
        length = MIN(line.size - skipped, most - done);
        memcpy(bytes + done, line.bytes + skipped, length);
        done += length;
    }
    return done;
}

/* Moves the lines after a gap up to close it, if told to. Returns where the first gap was, or else the size. */
static int64_t find_gaps(struct database *database, bool close_them)
{
    sqlite3_stmt *row = database_query(database, "SELECT start, line FROM xlog ORDER BY start");
    int64_t end = 0, first_gap = -1;
    struct buffer line;

    while (database_step(database, row)) {
        int64_t start = sqlite3_column_int64(row, 0);
        bool garbled;

        read_line(database, row, 1, &line);
        garbled = line.size == 0 || line.bytes[line.size - 1] != '\n' || start < end;
        if (first_gap < 0 && (garbled || start != end))
            first_gap = end;
        if (close_them && garbled)
            database_run(database, "DELETE FROM xlog WHERE start = ?", start);
        else if (close_them && start != end)
            database_run(database, "UPDATE xlog SET start = ? WHERE start = ?", end, start);
        end += garbled ? 0 : (int64_t)line.size;
    }
    return first_gap < 0 ? end : first_gap;
}

int64_t xlog_sound_size(struct database *database)
{
    return find_gaps(database, false);
}

void xlog_close_gaps(struct database *database)
{
    find_gaps(database, true);
}

struct xlog_edition xlog_edition(struct database *database)
{
    struct xlog_edition edition;

    edition.tag = (uint64_t)database_number(database, "SELECT tag FROM xlog_edition");
    edition.common_size = database_number(database, "SELECT coalesce(common_size, ?) FROM xlog_edition", INT64_MAX);
    return edition;
}

void xlog_begin_edition(struct database *database, int64_t common_size)
{
    database_run(database, "UPDATE xlog_edition SET tag = random(), common_size = min(?1, coalesce(common_size, ?1))",
                 common_size);
}

bool xlog_is_line_start(struct database *database, int64_t offset)
{
    return database_number(database, "SELECT 1 FROM xlog WHERE start = ?", offset);
}
