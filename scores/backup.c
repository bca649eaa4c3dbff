#include "scores/backup.h"

#include "protocol/text.h"
#include "protocol/wire.h"
#include "scores/descriptor_vfs.h"
#include <errno.h>
#include <fcntl.h>
#include <sodium/crypto_generichash.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { PAGES_PER_STEP = 4096, FOOTER_SIZE = 96, HASH_SIZE = crypto_generichash_BYTES };

static const char signature[] = "rogued backup 2";

/* The hash comes after it, and is of all before. */
struct footer {
    int64_t made, database_size, part_sizes[BACKUP_PART_COUNT];
};

void backup_free(struct backup *backup)
{
    for (int i = 0; i < BACKUP_PART_COUNT; i++)
        free(backup->parts[i].bytes);
    *backup = (struct backup){0};
}

static void transfer_footer(struct wire *wire, struct footer *footer)
{
    char text[sizeof signature];

    memcpy(text, signature, sizeof text);
    WIRE_TEXT(wire, text);
    wire_require(wire, strcmp(text, signature) == 0);
    WIRE_NUMBER(wire, footer->made, 0, INT64_MAX);
    WIRE_NUMBER(wire, footer->database_size, 0, INT64_MAX / 2);
    for (int i = 0; i < BACKUP_PART_COUNT; i++)
        WIRE_NUMBER(wire, footer->part_sizes[i], 0, INT32_MAX);
}

static bool hash_file(int file, off_t size, uint8_t hash[static HASH_SIZE])
{
    crypto_generichash_state state;
    uint8_t chunk[64 * 1024];

    crypto_generichash_init(&state, NULL, 0, HASH_SIZE);
    for (off_t done = 0; done < size;) {
        ssize_t piece = pread(file, chunk, (size_t)MIN(size - done, (off_t)sizeof chunk), done);

        if (piece <= 0)
            return false;
        crypto_generichash_update(&state, chunk, (size_t)piece);
        done += piece;
    }
    return crypto_generichash_final(&state, hash, HASH_SIZE) == 0;
}

static void copy_pages(struct database *database, int file, void (*progress)(int percent))
{
    struct descriptor_vfs vfs;
    sqlite3 *copy = NULL;
    int status = descriptor_vfs_open(&vfs, file, &copy);
    sqlite3_backup *steps = sqlite3_backup_init(copy, "main", database_handle(database), "main");

    while (steps && status == SQLITE_OK) {
        status = sqlite3_backup_step(steps, PAGES_PER_STEP);
        progress(100 - (int)(INT64_C(100) * sqlite3_backup_remaining(steps) / MAX(sqlite3_backup_pagecount(steps), 1)));
    }
    if (status != SQLITE_DONE)
        database_fail_for_now(database, "%s", vfs.fault ? strerror(vfs.fault) : sqlite3_errstr(status));
    sqlite3_backup_finish(steps);
    sqlite3_close(copy);
    descriptor_vfs_close(&vfs);
}

static bool append(int file, const uint8_t *bytes, size_t size)
{
    errno = ENOSPC; /* What a short write means. */
    return size == 0 || write(file, bytes, size) == (ssize_t)size;
}

static bool append_parts(int file, const struct backup *backup)
{
    struct footer footer = {.made = backup->made, .database_size = lseek(file, 0, SEEK_END)};
    uint8_t bytes[FOOTER_SIZE] = {0}, hash[HASH_SIZE];
    struct wire wire = wire_writer(bytes, sizeof bytes);

    for (int i = 0; i < BACKUP_PART_COUNT; i++) {
        footer.part_sizes[i] = (int64_t)backup->parts[i].size;
        if (!append(file, backup->parts[i].bytes, backup->parts[i].size))
            return false;
    }
    transfer_footer(&wire, &footer);
    if (!append(file, bytes, sizeof bytes))
        return false;
    if (!hash_file(file, lseek(file, 0, SEEK_END), hash))
        return false;
    return append(file, hash, sizeof hash);
}

void backup_write(struct database *database, const struct backup *backup, int file, void (*progress)(int percent))
{
    if (!database_failed(database))
        copy_pages(database, file, progress);
    if (!database_failed(database) && !append_parts(file, backup))
        database_fail_for_now(database, "%s", strerror(errno));
}

/* Release 0.1 wrote a plain database, with the certificate in a table of its own. */
static bool unpack_first_format(const char *path, struct backup *backup, char error[static DATABASE_ERROR_SIZE])
{
    struct database *database = database_connect(path, DATABASE_DRAFT);
    sqlite3_stmt *row;
    bool unpacked;

    if (database_number(database, "SELECT count(*) FROM sqlite_schema WHERE name = 'backup'") == 0)
        database_fail(database, "it is not whole, or roguectl backup did not make it");
    if (database_number(database, "SELECT count(*) FROM pragma_integrity_check(1) WHERE integrity_check != 'ok'") != 0)
        database_fail(database, "it is damaged");
    row = database_query(database, "SELECT certificate FROM backup");
    while (database_step(database, row))
        database_append(database, row, 0, 0, &backup->parts[BACKUP_CERTIFICATE]);
    backup->made =
        database_number(database, "SELECT max(time) FROM (SELECT max(created) AS time FROM players"
                                  " UNION SELECT max(started) FROM saves UNION SELECT max(ended) FROM games)");
    database_run(database, "DROP TABLE backup");
    unpacked = !database_failed(database);
    text_copy(error, DATABASE_ERROR_SIZE, database_error(database));
    database_close(database);
    return unpacked;
}

static bool read_footer(int file, off_t size, struct footer *footer, uint8_t hash[static HASH_SIZE])
{
    uint8_t bytes[FOOTER_SIZE + HASH_SIZE];
    struct wire wire;

    if (pread(file, bytes, sizeof bytes, size - (off_t)sizeof bytes) != sizeof bytes)
        return false;
    wire = wire_reader(bytes, FOOTER_SIZE);
    memcpy(hash, bytes + FOOTER_SIZE, HASH_SIZE);
    transfer_footer(&wire, footer);
    return !wire.failed;
}

static bool take_parts(int file, const struct footer *footer, struct backup *backup)
{
    off_t offset = footer->database_size;

    backup->made = footer->made;
    for (int i = 0; i < BACKUP_PART_COUNT; i++) {
        struct blob *part = &backup->parts[i];

        *part = (struct blob){malloc((size_t)footer->part_sizes[i] + 1), (size_t)footer->part_sizes[i]};
        if (!part->bytes || pread(file, part->bytes, part->size, offset) != (ssize_t)part->size)
            return false;
        offset += (off_t)part->size;
    }
    return ftruncate(file, footer->database_size) == 0;
}

bool backup_unpack(const char *path, struct backup *backup, char error[static DATABASE_ERROR_SIZE])
{
    int file = open(path, O_RDWR | O_CLOEXEC);
    off_t size = lseek(file, 0, SEEK_END);
    uint8_t stated[HASH_SIZE], actual[HASH_SIZE];
    struct footer footer = {0};
    const char *fault = NULL;

    if (!read_footer(file, size, &footer, stated)) {
        close(file);
        return unpack_first_format(path, backup, error);
    }
    if (!hash_file(file, size - HASH_SIZE, actual) || memcmp(stated, actual, HASH_SIZE) != 0)
        fault = "it has been damaged since it was made";
    else if (!take_parts(file, &footer, backup))
        fault = strerror(errno);
    close(file);
    text_copy(error, DATABASE_ERROR_SIZE, fault ? fault : "");
    return !fault;
}
