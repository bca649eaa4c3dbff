#include "server/control/restore.h"

#include "protocol/common.h"
#include "scores/backup.h"
#include "server/base/files.h"
#include "server/base/folder.h"
#include "server/base/log.h"
#include "server/control/remote.h"
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <unistd.h>

enum { CHUNK_MIB = 16, MEBIBYTE = 1024 * 1024 };

static const char partial[] = "restore.partial";

static bool copy_in(int source, const char *name)
{
    int copy = open(partial, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600), fault;
    ssize_t size = -1;
    char progress[64];

    for (int done = CHUNK_MIB; copy >= 0 && (size = sendfile(copy, source, NULL, (size_t)CHUNK_MIB * MEBIBYTE)) > 0;
         done += CHUNK_MIB) {
        snprintf(progress, sizeof progress, "up to %d MiB copied", done);
        remote_show_progress(progress);
    }
    fault = size == 0 && fsync(copy) == 0 ? 0 : errno;
    remote_show_progress("");
    if (copy >= 0)
        close(copy);
    return fault == 0 || log_failure("cannot copy %s into the data folder: %s", name, strerror(fault));
}

static bool set_aside(bool with_certificate)
{
    static const char *const files[] = {"journal", "rogue.db-wal", "rogue.db-shm", "rogue.db", "tls.pem"};
    char folder[] = "replaced-XXXXXX", path[PATH_MAX];

    if (!mkdtemp(folder))
        return log_failure("cannot make a folder for the old data: %s", strerror(errno));
    for (int i = 0; i < COUNT_OF(files) - !with_certificate; i++) {
        snprintf(path, sizeof path, "%s/%s", folder, files[i]);
        if (rename(files[i], path) != 0 && errno != ENOENT)
            return log_failure("cannot move %s to %s: %s", files[i], folder, strerror(errno));
    }
    if (rmdir(folder) != 0)
        printf("What was there is kept in %s, inside the data folder.\n", folder);
    return true;
}

static bool put_in_place(const char *name)
{
    char error[DATABASE_ERROR_SIZE];
    struct blob certificate = {0};
    bool restored =
        (backup_unpack(partial, &certificate, error) || log_failure("%s cannot be restored: %s", name, error)) &&
        set_aside(certificate.size > 0) &&
        (rename(partial, "rogue.db") == 0 || log_failure("cannot put the database in place: %s", strerror(errno))) &&
        (certificate.size == 0 || files_write("tls.pem", &certificate));

    free(certificate.bytes);
    return restored;
}

bool restore_backup(const char *backup, const char *data)
{
    int source = open(backup, O_RDONLY | O_CLOEXEC);
    bool locked, restored;

    if (source < 0)
        return log_failure("cannot read %s: %s", backup, strerror(errno));
    locked = folder_enter(data, true) && folder_lock(data) && folder_become_owner();
    restored = locked && copy_in(source, backup) && put_in_place(backup);
    if (restored) {
        sync();
        puts("Restored.");
    } else if (locked) {
        unlink(partial);
    }
    close(source);
    return restored;
}
