#include "server/control/backup_command.h"

#include "scores/backup.h"
#include "server/base/clock.h"
#include "server/base/files.h"
#include "server/base/memory.h"
#include "server/base/worker.h"
#include "server/control/command.h"
#include <errno.h>
#include <event2/event.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { CHUNK_SIZE = 256 * 1024, MOST_CERTIFICATE_BYTES = 64 * 1024, PROGRESS_MS = 250, MEBIBYTE = 1024 * 1024 };

static const char partial[] = "backup.partial";

struct backup {
    struct command *command;
    struct job job;
    struct event *timer;
    int file;
    bool made, sent;
    char error[DATABASE_ERROR_SIZE];
};

static void release(void *backup)
{
    close(((struct backup *)backup)->file);
}

static void read_chunk(struct job *job, struct database *database)
{
    struct command *command = command_of(job);
    struct backup *backup = command->data;
    char *chunk = allocate(CHUNK_SIZE);
    ssize_t size = read(backup->file, chunk, CHUNK_SIZE);

    (void)database;
    job->succeeded = true;
    if (size < 0)
        command_fail(command, "cannot read the copy: %s", strerror(errno));
    else
        command_write(command, chunk, (size_t)size);
    backup->sent = size <= 0;
    command_progress(command, "%lld MiB written", (long long)lseek(backup->file, 0, SEEK_CUR) / MEBIBYTE);
    free(chunk);
}

static void send_more(struct command *command)
{
    const struct backup *backup = command->data;

    if (!backup->made)
        command_fail(command, "cannot make the backup: %s", backup->error);
    else if (!backup->sent && command_is_abandoned(command))
        command_fail(command, "stopped before the end");
    if (command->failed || backup->sent)
        command_finish(command);
    else
        worker_submit(command->control->file_readers, command_job(command, read_chunk, send_more));
}

static void make(struct job *job, struct database *unused)
{
    struct backup *backup = CONTAINER_OF(job, struct backup, job);
    struct blob certificate = {0};

    (void)unused;
    if (access("tls.pem", F_OK) == 0)
        files_read("tls.pem", MOST_CERTIFICATE_BYTES, &certificate);
    backup->made = backup_make("rogue.db", partial, &certificate, backup->error);
    unlink(partial);
    free(certificate.bytes);
}

static void on_made(struct job *job)
{
    struct backup *backup = CONTAINER_OF(job, struct backup, job);

    event_free(backup->timer);
    send_more(backup->command);
}

static void report_progress(evutil_socket_t unused, short what, void *argument)
{
    struct backup *backup = argument;
    struct stat file;

    (void)unused, (void)what;
    if (fstat(backup->file, &file) == 0)
        command_progress(backup->command, "%lld MiB copied", (long long)file.st_size / MEBIBYTE);
    command_send(backup->command);
}

static void begin_copy(struct command *command)
{
    struct backup *backup = command->data = allocate(sizeof *backup);

    *backup = (struct backup){
        command, {.run = make, .done = on_made}, .file = open(partial, O_RDWR | O_CREAT | O_CLOEXEC, 0600)};
    command->release = release;
    if (backup->file < 0 || flock(backup->file, LOCK_EX | LOCK_NB) != 0 || ftruncate(backup->file, 0) != 0) {
        command_fail(command, "cannot make the backup: %s",
                     errno == EWOULDBLOCK ? "another is under way" : strerror(errno));
        command_finish(command);
        return;
    }
    backup->timer = require(event_new(command->control->runtime->loop, -1, EV_PERSIST, report_progress, backup));
    clock_set_timer(backup->timer, PROGRESS_MS);
    worker_submit(command->control->file_readers, &backup->job);
}

static void change_nothing(struct job *job, struct database *database)
{
    (void)job, (void)database;
}

/* Any write drains the journal first, so the copy has every key up to now. */
void backup_command_start(struct command *command)
{
    db_writer_submit(command->control->storage->writer, command_job(command, change_nothing, begin_copy));
}
