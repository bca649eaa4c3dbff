#include "scores/listing.h"

#include "protocol/text.h"
#include <inttypes.h>

enum { MOST_NAMED = 20, ITEM_SIZE = 64 };

int64_t listing_print(struct database *database, sqlite3_stmt *rows, const char *heading, FILE *out)
{
    char names[MOST_NAMED * (ITEM_SIZE + 2)] = "", item[ITEM_SIZE];
    int64_t count;

    for (count = 0; database_step(database, rows); count++) {
        if (count >= MOST_NAMED)
            continue;
        database_text(rows, 0, item, sizeof item);
        text_append(names, sizeof names, "%s%s", count > 0 ? ", " : "", item);
    }
    if (count > 0)
        fprintf(out, "%s (%" PRId64 "): %s%s\n", heading, count, names, count > MOST_NAMED ? ", ..." : "");
    return count;
}
