#include "server/database/storage.h"

#include "scores/upkeep.h"
#include "server/base/file_names.h"
#include "server/base/runtime.h"

/* Players wait for that, once: a few seconds at most. A larger file waits for `roguectl shrink`. */
enum { MOST_BYTES_REWRITTEN = 256 * 1024 * 1024 };

bool storage_open(struct storage *storage, struct runtime *runtime)
{
    storage->writer = db_writer_open(runtime);
    if (!storage->writer)
        return false;
    upkeep_make_shrinkable(DATABASE_FILE, MOST_BYTES_REWRITTEN, (char[DATABASE_ERROR_SIZE]){0});
    storage->reader = db_reader_open(runtime->loop, db_writer_set_aside(storage->writer));
    if (!storage->reader)
        return false;
    db_writer_set_reader(storage->writer, storage->reader);
    storage->bulk_reader = db_reader_open(runtime->loop, db_writer_set_aside(storage->writer));
    return storage->bulk_reader != NULL;
}

void storage_close(struct storage *storage)
{
    db_reader_close(storage->bulk_reader);
    db_reader_close(storage->reader);
    db_writer_close(storage->writer);
}

bool storage_is_idle(const struct storage *storage)
{
    return db_writer_is_idle(storage->writer) && db_reader_load(storage->reader) == 0 &&
           db_reader_load(storage->bulk_reader) == 0;
}
