#include "scores/descriptor_vfs.h"

#include "protocol/common.h"
#include <errno.h>
#include <string.h>
#include <unistd.h>

struct open_file {
    sqlite3_file file;
    struct descriptor_vfs *vfs;
};

static struct descriptor_vfs *vfs_of(sqlite3_file *file)
{
    return CONTAINER_OF(file, struct open_file, file)->vfs;
}

static int read_at(sqlite3_file *file, void *bytes, int size, sqlite3_int64 offset)
{
    ssize_t done;

    memset(bytes, 0, (size_t)size);
    done = pread(vfs_of(file)->descriptor, bytes, (size_t)size, offset);
    if (done < 0)
        return SQLITE_IOERR_READ;
    return done < size ? SQLITE_IOERR_SHORT_READ : SQLITE_OK;
}

static int write_at(sqlite3_file *file, const void *bytes, int size, sqlite3_int64 offset)
{
    errno = ENOSPC; /* What a short write means. */
    if (pwrite(vfs_of(file)->descriptor, bytes, (size_t)size, offset) == size)
        return SQLITE_OK;
    vfs_of(file)->fault = errno;
    return SQLITE_IOERR_WRITE;
}

static int truncate_to(sqlite3_file *file, sqlite3_int64 size)
{
    return ftruncate(vfs_of(file)->descriptor, size) == 0 ? SQLITE_OK : SQLITE_IOERR_TRUNCATE;
}

static int measure(sqlite3_file *file, sqlite3_int64 *size)
{
    *size = lseek(vfs_of(file)->descriptor, 0, SEEK_END);
    return *size >= 0 ? SQLITE_OK : SQLITE_IOERR_FSTAT;
}

static int do_nothing(sqlite3_file *file)
{
    (void)file;
    return SQLITE_OK;
}

static int do_nothing_with(sqlite3_file *file, int how)
{
    (void)how;
    return do_nothing(file);
}

static int decline_control(sqlite3_file *file, int operation, void *argument)
{
    (void)file, (void)operation, (void)argument;
    return SQLITE_NOTFOUND;
}

static int open_file(sqlite3_vfs *vfs, const char *name, sqlite3_file *file, int flags, int *granted)
{
    static const sqlite3_io_methods methods = {
        .iVersion = 1,
        .xClose = do_nothing,
        .xRead = read_at,
        .xWrite = write_at,
        .xTruncate = truncate_to,
        .xSync = do_nothing_with,
        .xFileSize = measure,
        .xLock = do_nothing_with,
        .xUnlock = do_nothing_with,
        .xFileControl = decline_control,
        .xDeviceCharacteristics = do_nothing,
    };

    (void)name;
    if (!(flags & SQLITE_OPEN_MAIN_DB))
        return SQLITE_CANTOPEN;
    *CONTAINER_OF(file, struct open_file, file) =
        (struct open_file){{&methods}, CONTAINER_OF(vfs, struct descriptor_vfs, vfs)};
    if (granted)
        *granted = flags;
    return SQLITE_OK;
}

static int find_nothing(sqlite3_vfs *vfs, const char *name, int flags, int *found)
{
    (void)vfs, (void)name, (void)flags;
    *found = 0;
    return SQLITE_OK;
}

static int keep_name(sqlite3_vfs *vfs, const char *name, int size, char *full)
{
    (void)vfs;
    sqlite3_snprintf(size, full, "%s", name);
    return SQLITE_OK;
}

int descriptor_vfs_open(struct descriptor_vfs *vfs, int descriptor, sqlite3 **connection)
{
    int status;

    *vfs = (struct descriptor_vfs){.vfs = *sqlite3_vfs_find(NULL), .descriptor = descriptor};
    vfs->vfs.zName = "descriptor";
    vfs->vfs.szOsFile = sizeof(struct open_file);
    vfs->vfs.xOpen = open_file;
    vfs->vfs.xAccess = find_nothing;
    vfs->vfs.xFullPathname = keep_name;
    sqlite3_vfs_register(&vfs->vfs, 0);
    status = sqlite3_open_v2("descriptor", connection, SQLITE_OPEN_READWRITE, vfs->vfs.zName);
    return status == SQLITE_OK ? sqlite3_exec(*connection, "PRAGMA journal_mode = OFF", NULL, NULL, NULL) : status;
}

void descriptor_vfs_close(struct descriptor_vfs *vfs)
{
    sqlite3_vfs_unregister(&vfs->vfs);
}
