#include "scores/reports/name_search.h"

#include "scores/reports/boards.h"
#include "scores/sql_terms.h"
#include <string.h>
#include <strings.h>

enum { MOST_UNOWNED_READ = 10000 };

#define BEGINS_WITH_PREFIX " COLLATE NOCASE BETWEEN ?1 AND ?1 || char(127)"

const char *name_search_trim(struct database *database, const char *prefix)
{
    if (prefix[0] == ' ' &&
        database_number(database, "SELECT 1 FROM games WHERE imported_name" BEGINS_WITH_PREFIX, prefix))
        return prefix;
    return prefix + strspn(prefix, " ");
}

static bool add_owners(struct database *database, sqlite3_stmt *row, int64_t *owners, int most, int *count)
{
    while (database_step(database, row)) {
        if (*count == most)
            return false;
        owners[(*count)++] = sqlite3_column_int64(row, 0);
    }
    return true;
}

/* A deleted player's number is left only in their places, and in the chore that is still disowning their games. */
static bool add_nobodies(struct database *database, int64_t *owners, int most, int *count)
{
    static const char query[] = "SELECT owner FROM games INDEXED BY games_by_player"
                                " CROSS JOIN places ON board IN (?, ?) AND sort_key = -gold AND game = id"
                                " WHERE player IS NULL AND trim(coalesce(imported_name, '')) = ''"
                                " UNION SELECT subject FROM chores WHERE " IS_DELETION;

    if (database_number(database, "SELECT 1 FROM games WHERE player IS NULL LIMIT 1 OFFSET ?", MOST_UNOWNED_READ))
        return false;
    return add_owners(database, database_query(database, query, BOARD_ALL, BOARD_BOTS), owners, most, count);
}

bool name_search_owners(struct database *database, const char *prefix, int64_t *owners, int most, int *count)
{
    static const char query[] = "SELECT id FROM players WHERE shown_name" BEGINS_WITH_PREFIX
                                " UNION ALL SELECT -id FROM games WHERE imported_name" BEGINS_WITH_PREFIX;

    *count = 0;
    if (!add_owners(database, database_query(database, query, prefix), owners, most, count))
        return false;
    return strncasecmp(NOBODY, prefix, strlen(prefix)) != 0 || add_nobodies(database, owners, most, count);
}
