#include "server/control/restore.h"

#include "scores/backup.h"
#include "scores/check.h"
#include "scores/comparison.h"
#include "scores/keys.h"
#include "scores/numbering.h"
#include "scores/reports/xlog.h"
#include "scores/salvage.h"
#include "scores/schema.h"
#include "server/base/file_names.h"
#include "server/base/files.h"
#include "server/base/folder.h"
#include "server/base/log.h"
#include "server/base/memory.h"
#include "server/control/remote.h"
#include "server/database/replacement.h"
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { CHUNK_MIB = 16, MEBIBYTE = 1024 * 1024 };

static bool copy_in(int source, const char *name)
{
    int copy = open(DRAFT(DATABASE_FILE), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    ssize_t size = copy < 0 ? -1 : 1;
    char progress[64];

    for (int done = 0; size > 0; done += CHUNK_MIB) {
        snprintf(progress, sizeof progress, "%d MiB copied", done);
        remote_show_progress(progress);
        size = sendfile(copy, source, NULL, (size_t)CHUNK_MIB * MEBIBYTE);
    }
    if (size < 0)
        log_line("cannot copy %s into the data folder: %s", name, strerror(errno));
    remote_show_progress("");
    if (copy >= 0)
        close(copy);
    return size == 0;
}

static bool write_part(const char *path, const struct blob *part)
{
    return part->size == 0 ? true : files_write(path, part);
}

static bool unpack(const char *name, int64_t *made)
{
    char error[DATABASE_ERROR_SIZE];
    struct backup backup = {0};
    bool unpacked = backup_unpack(DRAFT(DATABASE_FILE), &backup, error);

    if (!unpacked)
        log_line("%s cannot be restored: %s", name, error);
    if (unpacked)
        unpacked = write_part(DRAFT(CERTIFICATE_FILE), &backup.parts[BACKUP_CERTIFICATE]);
    if (unpacked)
        unpacked = write_part(DRAFT(SET_ASIDE_FILE), &backup.parts[BACKUP_SET_ASIDE]);
    *made = backup.made;
    backup_free(&backup);
    return unpacked;
}

static bool draft_is_sound(void)
{
    struct database *draft = database_connect(DRAFT(DATABASE_FILE), DATABASE_DRAFT);
    FILE *nowhere = require(fmemopen(NULL, 1, "w+"));
    bool sound = database_failed(draft) ? !database_is_damaged(draft) : check_pages(draft, nowhere) == 0;

    fclose(nowhere);
    database_close(draft);
    return sound;
}

/* A backup has whatever damage the data had. */
static bool salvage_if_damaged(const char *name, FILE *report)
{
    static const struct salvage_paths paths = {DRAFT(DATABASE_FILE), DRAFT(SET_ASIDE_FILE), NULL, DRAFT("salvaged")};
    char error[DATABASE_ERROR_SIZE];

    if (draft_is_sound())
        return true;
    fprintf(report, "The data was damaged when the backup was made, so it is salvaged.\n");
    if (!salvage(&paths, report, error))
        return log_failure("%s cannot be restored: %s", name, error);
    unlink(paths.set_aside);
    if (rename(paths.result, paths.database) != 0)
        return log_failure("%s cannot be restored: %s", name, strerror(errno));
    return true;
}

/* SQLite would take an empty one for new, and delete its log. */
static bool has_former_database(void)
{
    struct stat file;

    return stat(DATABASE_FILE, &file) == 0 && file.st_size > 0;
}

static struct numbering read_former_numbering(void)
{
    struct numbering used = {0};

    if (has_former_database()) {
        struct database *former = database_connect(DATABASE_FILE, DATABASE_READ);

        used = numbering_read(former);
        database_close(former);
    }
    return used;
}

/* Going back in time does not make anyone forget a key that they overheard or stole. */
static void carry_over_exposures(struct database *draft)
{
    struct database *former;

    if (!has_former_database())
        return;
    former = database_connect(DATABASE_FILE, DATABASE_READ);
    keys_expose_as_in(draft, former);
    database_close(former);
}

static void tell_changes(struct database *draft, int64_t made, FILE *report)
{
    char when[32];

    strftime(when, sizeof when, "%Y-%m-%d %H:%M %Z", localtime_r(&(time_t){made}, &(struct tm){0}));
    fprintf(report, "All that happened after %s is undone.\n", made > 0 ? when : "the backup was made");
    if (!has_former_database() || !comparison_report(draft, DATABASE_FILE, report))
        fprintf(report,
                "The data that this replaces is not all here to compare. Any game finished since then is lost or"
                " in progress again, and any account deleted since is back.\n");
    fprintf(report, "The xlogfile has a new ETag, and sites that copy it must read it afresh.\n");
    fprintf(report, "The next game to finish is number %" PRId64 ", so that no number is used twice.\n",
            numbering_read(draft).game + 1);
}

static int64_t ms_since(int64_t then)
{
    struct timespec now;

    clock_gettime(CLOCK_REALTIME, &now);
    return then > 0 ? (now.tv_sec - then) * 1000 + now.tv_nsec / 1000000 : 0;
}

static bool bring_up_to_date(const char *name, int64_t made, FILE *report)
{
    struct numbering used = read_former_numbering();
    struct database *draft = database_connect(DRAFT(DATABASE_FILE), DATABASE_DRAFT);
    bool done;

    database_migrate(draft, SCHEMA_VERSION);
    if (!database_failed(draft))
        database_begin(draft, true);
    numbering_skip(draft, used, ms_since(made));
    xlog_begin_edition(draft, xlog_size(draft));
    carry_over_exposures(draft);
    done = database_commit(draft);
    if (done)
        tell_changes(draft, made, report);
    else
        log_line("%s cannot be restored: %s", name, database_error(draft));
    database_close(draft);
    return done;
}

static bool restore_from(int source, const char *name, FILE *report)
{
    int64_t made;

    if (!replacement_begin())
        return false;
    if (!copy_in(source, name))
        return false;
    if (!unpack(name, &made))
        return false;
    if (!salvage_if_damaged(name, report))
        return false;
    if (!bring_up_to_date(name, made, report))
        return false;
    /* A client whose key the former data did not know holds one of these, and offers its own only if that fails. */
    unlink(ISSUED_KEYS_FILE);
    return replacement_commit(report);
}

static bool take_folder(const char *data)
{
    if (!folder_enter(data, true))
        return false;
    if (!folder_lock(data))
        return false;
    return folder_become_owner();
}

/* The report is held back until it is true. */
bool restore_backup(const char *backup, const char *data)
{
    int source = open(backup, O_RDONLY | O_CLOEXEC);
    bool restored = false;
    char *text = NULL;
    size_t size;

    if (source < 0)
        return log_failure("cannot read %s: %s", backup, strerror(errno));
    if (take_folder(data)) {
        FILE *report = require(open_memstream(&text, &size));

        restored = restore_from(source, backup, report);
        fclose(report);
        replacement_abandon();
    }
    if (restored)
        printf("%sRestored.\n", text);
    free(text);
    close(source);
    return restored;
}
