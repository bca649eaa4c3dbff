#include "server/database/replacement.h"

#include "protocol/common.h"
#include "server/base/file_names.h"
#include "server/base/log.h"
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/*
 * While COMMITTED holds OUTGOING, the data folder's files are the old ones, and are being moved into it. Once OUTGOING
 * has left for its final name, they are the new ones, and the rest are being moved out of COMMITTED.
 */
#define COMMITTED "incoming"
#define OUTGOING "outgoing"

static const char *const files[] = {JOURNAL_FILE,   LOG_FILE,      LOG_INDEX_FILE,
                                    SET_ASIDE_FILE, DATABASE_FILE, CERTIFICATE_FILE};

/* This may run as root in a folder that another user can write, so it follows no link. */
static int open_folder(int parent, const char *name)
{
    return openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
}

static bool sync_file(int folder, const char *name)
{
    int file = openat(folder, name, O_RDONLY | O_CLOEXEC);
    bool synced;

    if (file < 0)
        return errno == ENOENT;
    synced = fsync(file) == 0;
    close(file);
    return synced;
}

static bool move(int from, int to, const char *name)
{
    return renameat(from, name, to, name) == 0 || errno == ENOENT;
}

static bool keep_outgoing(int committed, FILE *report)
{
    char name[64];
    time_t when = time(NULL);

    if (unlinkat(committed, OUTGOING, AT_REMOVEDIR) == 0)
        return true;
    do {
        strftime(name, sizeof name, REPLACED_PREFIX "%Y%m%d-%H%M%S", gmtime_r(&when, &(struct tm){0}));
        when++;
    } while (access(name, F_OK) == 0);
    if (renameat(committed, OUTGOING, AT_FDCWD, name) != 0)
        return false;
    if (report)
        fprintf(report, "What was there is kept in %s, inside the data folder.\n", name);
    return true;
}

static bool move_old_out(int committed, FILE *report)
{
    int outgoing = open_folder(committed, OUTGOING);
    bool keeps_certificate, moved = true;

    if (outgoing < 0)
        return errno == ENOENT;
    keeps_certificate = faccessat(committed, CERTIFICATE_FILE, F_OK, 0) != 0;
    for (int i = 0; moved && i < COUNT_OF(files); i++)
        if (!keeps_certificate || strcmp(files[i], CERTIFICATE_FILE) != 0)
            moved = move(AT_FDCWD, outgoing, files[i]);
    if (moved)
        moved = fsync(outgoing) == 0;
    close(outgoing);
    if (!moved)
        return false;
    return keep_outgoing(committed, report);
}

static bool move_all(int committed, FILE *report)
{
    if (!sync_file(AT_FDCWD, "."))
        return false;
    if (!move_old_out(committed, report))
        return false;
    if (fsync(committed) != 0)
        return false;
    for (int i = 0; i < COUNT_OF(files); i++)
        if (!move(committed, AT_FDCWD, files[i]))
            return false;
    if (!sync_file(AT_FDCWD, "."))
        return false;
    return rmdir(COMMITTED) == 0;
}

static bool complete(FILE *report)
{
    int committed = open_folder(AT_FDCWD, COMMITTED);
    bool done = committed < 0 ? errno == ENOENT : move_all(committed, report);

    if (!done)
        log_line("cannot move the new data from %s into place: %s. The next start tries again", COMMITTED,
                 strerror(errno));
    if (committed >= 0)
        close(committed);
    return done;
}

void replacement_abandon(void)
{
    int draft = open_folder(AT_FDCWD, DRAFT_FOLDER);
    DIR *entries = draft < 0 ? NULL : fdopendir(draft);

    if (!entries)
        return;
    unlinkat(draft, OUTGOING, AT_REMOVEDIR);
    for (struct dirent *entry = readdir(entries); entry; entry = readdir(entries))
        unlinkat(draft, entry->d_name, 0);
    closedir(entries);
    rmdir(DRAFT_FOLDER);
}

bool replacement_settle(void)
{
    replacement_abandon();
    if (access(COMMITTED, F_OK) != 0)
        return true;
    log_line("completing a restore or salvage that was cut short");
    return complete(NULL);
}

bool replacement_begin(void)
{
    if (!replacement_settle())
        return false;
    if (mkdir(DRAFT_FOLDER, 0700) != 0 || mkdir(DRAFT(OUTGOING), 0700) != 0)
        return log_failure("cannot make %s in the data folder: %s", DRAFT_FOLDER, strerror(errno));
    return true;
}

bool replacement_commit(FILE *report)
{
    int draft = open_folder(AT_FDCWD, DRAFT_FOLDER);
    bool synced = fsync(draft) == 0;

    for (int i = 0; synced && i < COUNT_OF(files); i++)
        synced = sync_file(draft, files[i]);
    if (synced && rename(DRAFT_FOLDER, COMMITTED) == 0) {
        close(draft);
        return complete(report);
    }
    log_line("cannot write the new data: %s. Nothing was changed", strerror(errno));
    close(draft);
    return false;
}
