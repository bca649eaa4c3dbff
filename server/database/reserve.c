#include "server/database/reserve.h"

#include "protocol/common.h"
#include "server/base/file_names.h"
#include "server/base/memory.h"
#include <fcntl.h>
#include <sodium/randombytes.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

/* Enough to drain a full journal into the database's log. */
enum { RESERVE_SIZE = 4 * 1024 * 1024, STEP_SIZE = 256 * 1024, NEVER_LENT = 4 * STEP_SIZE };

static int64_t free_bytes(void)
{
    struct statvfs disk;

    return statvfs(".", &disk) == 0 && disk.f_blocks > 0 ? (int64_t)(disk.f_bavail * disk.f_frsize) : INT64_MAX;
}

/* Root may be asking, so a link to some other file does not count. */
static off_t reserve_size(void)
{
    struct stat file;

    return lstat(RESERVE_FILE, &file) == 0 && file.st_nlink == 1 ? file.st_size : 0;
}

/* The bytes are random, since a file system that compresses would give zeros no room. */
void reserve_fill(void)
{
    off_t size = reserve_size();
    uint8_t *noise;
    int file;

    if (size >= RESERVE_SIZE)
        return;
    file = open(RESERVE_FILE, O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600);
    if (file < 0)
        return;
    noise = allocate(STEP_SIZE);
    for (; size < RESERVE_SIZE && free_bytes() >= size + 2 * STEP_SIZE; size += STEP_SIZE) {
        uint8_t seed[randombytes_SEEDBYTES];

        randombytes_buf(seed, sizeof seed);
        randombytes_buf_deterministic(noise, STEP_SIZE, seed);
        if (pwrite(file, noise, STEP_SIZE, size) != STEP_SIZE)
            break;
    }
    free(noise);
    close(file);
}

bool reserve_spend(void)
{
    off_t size = reserve_size();
    int file = size > 0 ? open(RESERVE_FILE, O_WRONLY | O_NOFOLLOW | O_CLOEXEC) : -1;
    bool spent;

    if (file < 0)
        return false;
    spent = ftruncate(file, MAX(size - STEP_SIZE, 0)) == 0;
    if (!spent) /* On a copy-on-write disk even that takes room. */
        spent = unlink(RESERVE_FILE) == 0;
    fsync(file); /* Only then is the room free, on some. */
    close(file);
    return spent;
}

bool reserve_lend(void)
{
    return reserve_size() > NEVER_LENT ? reserve_spend() : false;
}

bool reserve_is_needed(void)
{
    return free_bytes() < STEP_SIZE / 2;
}
