#include "scores/outbox.h"

void outbox_read(struct database *database, struct outbox *outbox)
{
    sqlite3_stmt *row = database_query(database, "SELECT item, body, not_before FROM outbox");

    *outbox = (struct outbox){.is_open = database_step(database, row)};
    if (!outbox->is_open)
        return;
    outbox->item = sqlite3_column_int64(row, 0);
    database_text(row, 1, outbox->body, sizeof outbox->body);
    outbox->not_before = sqlite3_column_int64(row, 2);
    outbox->has_more = news_next(database, outbox->item, &(struct news_item){0});
}

void outbox_write(struct database *database, const struct outbox *outbox)
{
    database_run(database, "UPDATE outbox SET item = ?, body = nullif(?, ''), not_before = ?", outbox->item,
                 outbox->body, outbox->not_before);
}

void outbox_open(struct database *database)
{
    database_run(database, "INSERT INTO outbox SELECT coalesce((SELECT max(id) FROM news), 0), NULL, 0"
                           " WHERE NOT EXISTS (SELECT * FROM outbox)");
}

void outbox_close(struct database *database)
{
    database_run(database, "DELETE FROM outbox");
}

int outbox_trim(struct database *database, int64_t now)
{
    int64_t first = database_number(database, "SELECT item + (body IS NULL) FROM outbox");
    int64_t crowded =
        database_number(database, "SELECT id FROM news ORDER BY id DESC LIMIT 1 OFFSET ?", OUTBOX_MOST_ITEMS);
    int64_t expired = database_number(database, "SELECT max(id) FROM news WHERE id >= ? AND time < ?", first,
                                      now - OUTBOX_MOST_SECONDS);
    int64_t last = MAX(crowded, expired);

    if (last < first)
        return 0;
    database_run(database, "UPDATE outbox SET item = ?, body = NULL", last);
    return (int)database_number(database, "SELECT count(*) FROM news WHERE id BETWEEN ? AND ?", first, last);
}
