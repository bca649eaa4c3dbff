/* Whatever is compressed comes back the same, and whatever is found in the database can be unpacked safely. */
#include "scores/compression.h"
#include "tests/fuzz/fuzz.h"
#include <string.h>

static void unpack(struct database *database, enum compression kind, struct sql_value packed, struct buffer *plain)
{
    sqlite3_stmt *row = database_query(database, "SELECT ?", packed);

    REQUIRE(database_step(database, row));
    compression_unpack(database, kind, row, 0, plain);
    REQUIRE(plain->size <= PLAIN_MAX_SIZE && !database_failed(database));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const uint8_t all_rows[] = {0xff, 0xff, 0xff, 0x07};
    struct database *database = database_connect(":memory:", DATABASE_DRAFT);
    struct buffer given = {MIN(size, PLAIN_MAX_SIZE), {0}}, packed, plain;

    if (size > 0)
        memcpy(given.bytes, data, given.size);
    if (given.size > UINT8_MAX + sizeof all_rows) /* As if a screen began there. */
        memcpy(given.bytes + data[0], all_rows, sizeof all_rows);
    for (enum compression kind = 0; kind <= COMPRESS_XLOG_LINE; kind++) {
        unpack(database, kind, compression_pack(database, kind, given.bytes, given.size, &packed), &plain);
        REQUIRE(plain.size == given.size && memcmp(plain.bytes, given.bytes, given.size) == 0);
        unpack(database, kind, sql_blob(data, size), &plain);
        if (size == 0)
            continue;
        packed.bytes[data[0] % MIN(packed.size, 8)] ^= data[size - 1];
        unpack(database, kind, sql_blob(packed.bytes, packed.size), &plain);
    }
    database_close(database);
    return 0;
}
