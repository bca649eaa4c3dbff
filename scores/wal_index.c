#include "scores/wal_index.h"

#include "protocol/common.h"
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <sys/mman.h>

/* From SQLite's "WAL-mode File Format". The first region holds the header and the readers' marks. */
enum { REGION_SIZE = 32768, FIRST_READ_LOCK = 3 };
enum { RETRY_MS = 100 };

static bool can_store(const struct wal_index_guard *guard, sqlite3_file *file)
{
    volatile void *region = NULL;

    if (guard->original->xShmMap(file, 0, REGION_SIZE, false, &region) != SQLITE_OK || !region)
        return true;
    return madvise((void *)region, REGION_SIZE, MADV_POPULATE_WRITE) == 0 || errno != EFAULT;
}

/* SQLite stores only under an exclusive lock. A reader that is refused one makes do with an older mark. */
static int lock_index(sqlite3_file *file, int first, int count, int flags)
{
    const struct wal_index_guard *guard = CONTAINER_OF(file->pMethods, struct wal_index_guard, methods);

    if (flags == (SQLITE_SHM_LOCK | SQLITE_SHM_EXCLUSIVE) && !can_store(guard, file))
        return first >= FIRST_READ_LOCK ? SQLITE_BUSY : SQLITE_FULL;
    return guard->original->xShmLock(file, first, count, flags);
}

void wal_index_guard(struct wal_index_guard *guard, sqlite3 *connection)
{
    sqlite3_file *file = NULL;

    sqlite3_file_control(connection, "main", SQLITE_FCNTL_FILE_POINTER, &file);
    if (!file || !file->pMethods)
        return;
    *guard = (struct wal_index_guard){*file->pMethods, file->pMethods};
    guard->methods.xShmLock = lock_index;
    file->pMethods = &guard->methods;
}

/* Returning runs the store again. A page that cannot even be read faults here too, which ends the process. */
static void on_bus_error(int number, siginfo_t *fault, void *context)
{
    int saved_errno = errno;

    (void)context;
    if (fault->si_code != BUS_ADRERR) {
        signal(number, SIG_DFL);
        raise(number);
        return;
    }
    (void)*(volatile const char *)fault->si_addr;
    poll(NULL, 0, RETRY_MS);
    errno = saved_errno;
}

void wal_index_catch_faults(void)
{
    sigaction(SIGBUS, &(struct sigaction){.sa_sigaction = on_bus_error, .sa_flags = SA_SIGINFO}, NULL);
}
