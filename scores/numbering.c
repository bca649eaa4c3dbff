#include "scores/numbering.h"

/* The margin is for imported scores, which come in bursts, and for a clock that is behind. */
enum { MS_PER_NUMBER = 100, MARGIN = 10000 };

#define LAST_ID(table) \
    "SELECT max(coalesce(max(id), 0), coalesce((SELECT seq FROM sqlite_sequence WHERE name = '" table "'), 0))" \
    " FROM " table

struct numbering numbering_read(struct database *database)
{
    struct numbering last;

    last.game = database_number(database, LAST_ID("games"));
    last.player = database_number(database, LAST_ID("players"));
    last.save = database_number(database, LAST_ID("saves"));
    return last;
}

static void set_last_id(struct database *database, const char *table, int64_t id)
{
    database_run(database, "DELETE FROM sqlite_sequence WHERE name = ?", table);
    database_run(database, "INSERT INTO sqlite_sequence VALUES (?, ?)", table, id);
}

void numbering_skip(struct database *database, struct numbering used, int64_t unaccounted_ms)
{
    struct numbering last = numbering_read(database);
    int64_t unknown = MAX(unaccounted_ms, 0) / MS_PER_NUMBER;

    set_last_id(database, "games", MAX(last.game + unknown, used.game) + MARGIN);
    set_last_id(database, "players", MAX(last.player + unknown, used.player) + MARGIN);
    set_last_id(database, "saves", MAX(last.save + unknown, used.save) + MARGIN);
    /* Readers of the feed would take a new item for one that they have seen. There is less news than games. */
    set_last_id(database, "news", database_number(database, LAST_ID("news")) + unknown + MARGIN);
}
