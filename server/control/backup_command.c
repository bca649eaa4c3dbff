#include "server/control/backup_command.h"

#include "protocol/text.h"
#include "scores/backup.h"
#include "server/base/file_names.h"
#include "server/base/files.h"
#include "server/base/folder.h"
#include "server/base/log.h"
#include "server/base/new_file.h"
#include "server/control/command.h"
#include "server/control/remote.h"
#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

static void change_nothing(struct job *job, struct database *database)
{
    (void)job, (void)database;
}

/* A full disk is a good reason to want a backup. */
static void on_committed(struct job *job)
{
    struct command *command = command_of(job);

    if (!job->succeeded)
        command_print(command, "Play is paused, so the backup lacks the last second before the pause.");
    command_finish(command);
}

void backup_command_commit(struct command *command)
{
    command->job = (struct job){.run = change_nothing, .done = on_committed};
    db_writer_submit(command->control->storage->writer, &command->job);
}

static void show_progress(int percent)
{
    char text[32];

    snprintf(text, sizeof text, "%d%% copied", percent);
    remote_show_progress(text);
}

static bool read_part(const char *name, struct blob *part)
{
    struct stat file;

    return stat(name, &file) != 0 ? true : files_read(name, (size_t)file.st_size + 1, part);
}

/* What is set aside is read once the transaction has begun, so that it has all that the copy lacks. */
static bool write_backup(void *descriptor)
{
    struct database *database = database_connect(DATABASE_FILE, DATABASE_READ);
    struct backup backup = {.made = time(NULL)};
    bool written;

    if (!database_failed(database))
        database_begin(database, false);
    database_version(database);
    written = read_part(CERTIFICATE_FILE, &backup.parts[BACKUP_CERTIFICATE]);
    written &= read_part(SET_ASIDE_FILE, &backup.parts[BACKUP_SET_ASIDE]);
    if (written)
        backup_write(database, &backup, *(int *)descriptor, show_progress);
    remote_show_progress("");
    if (!database_commit(database))
        written = log_failure("cannot make the backup: %s", database_error(database));
    database_close(database);
    backup_free(&backup);
    return written;
}

static bool is_in_data_folder(const char *path)
{
    char copy[PATH_MAX];
    struct stat folder, data;

    text_copy(copy, sizeof copy, path);
    return stat(dirname(copy), &folder) == 0 && stat(".", &data) == 0 && folder.st_dev == data.st_dev &&
           folder.st_ino == data.st_ino;
}

bool backup_command_copy(const char *path, const char *name)
{
    struct new_file file;
    bool copied;

    if (is_in_data_folder(path))
        return log_failure("%s is in the data folder, which is no place for a backup", name);
    if (new_file_open(&file, path))
        copied = folder_run_as_owner(write_backup, &file.descriptor);
    else
        copied = log_failure("cannot write %s: %s", name, strerror(errno));
    if (copied && !new_file_commit(&file))
        copied = log_failure("cannot write %s: %s", name, strerror(errno));
    new_file_close(&file);
    return copied;
}
