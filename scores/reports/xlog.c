#include "scores/reports/xlog.h"

#include "protocol/text.h"
#include <inttypes.h>
#include <string.h>

enum { LINE_SIZE = 512 };

void xlog_append(struct database *database, const struct score *score)
{
    const struct result *result = &score->result;
    char line[LINE_SIZE] = "", name[SCORE_NAME_SIZE], killer[KILLER_TEXT_SIZE];

    text_copy(name, sizeof name, score->name[0] ? score->name : "_");
    for (char *sign = strchr(name, '='); sign; sign = strchr(sign, '='))
        *sign = '_';
    /* The name goes first, where the schema's trigger looks for it. */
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
    text_append(line, sizeof line, "\tendtime=%" PRId64 "\tversion=5.4.4\n", score->ended);
    database_run(database, "INSERT OR IGNORE INTO xlog VALUES (?, ?, ?)", xlog_size(database), score->game, line);
}

void xlog_erase(struct database *database, int64_t game)
{
    database_run(database,
                 "UPDATE xlog SET line = printf('%s%.*c\n', ?1, length(line) - length(?1) - 1, '_') WHERE game = ?2",
                 "name=_\tstanding=removed\tpadding=", game);
}

int64_t xlog_size(struct database *database)
{
    return database_number(database, "SELECT start + length(line) FROM xlog ORDER BY start DESC LIMIT 1");
}

size_t xlog_read(struct database *database, int64_t start, char *bytes, size_t most)
{
    sqlite3_stmt *row = database_query(
        database,
        "SELECT start, line FROM xlog WHERE start >= (SELECT max(start) FROM xlog WHERE start <= ?) ORDER BY start",
        start);
    size_t done = 0;

    while (done < most && database_step(database, row)) {
        const char *line = (const char *)sqlite3_column_text(row, 1);
        size_t length = (size_t)sqlite3_column_bytes(row, 1);
        size_t skipped = (size_t)(start + (int64_t)done - sqlite3_column_int64(row, 0));

        if (!line || skipped >= length)
            break;
        length = MIN(length - skipped, most - done);
        memcpy(bytes + done, line + skipped, length);
        done += length;
    }
    return done;
}
