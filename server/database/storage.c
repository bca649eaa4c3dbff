#include "server/database/storage.h"

#include "scores/upkeep.h"
#include "server/base/runtime.h"

bool storage_open(struct storage *storage, struct runtime *runtime)
{
    storage->writer = db_writer_open(runtime);
    if (!storage->writer)
        return false;
    upkeep_make_shrinkable("rogue.db");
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
