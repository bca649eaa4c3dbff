#include "server/base/new_file.h"

#include "server/base/memory.h"
#include <fcntl.h>
#include <libgen.h>
#include <signal.h>
#include <sodium/randombytes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

/* In a session of its own, it outlives even a kill of the whole process group. Returns a socket to it, or -1. */
static int start_cleaner(const char *draft)
{
    int pair[2];
    pid_t child;
    char unused;

    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, pair) != 0)
        return -1;
    child = fork();
    if (child == 0) {
        setsid();
        signal(SIGTERM, SIG_IGN);
        dup2(pair[1], STDIN_FILENO);
        closefrom(STDIN_FILENO + 1); /* It must hold no lock or pipe of ours. */
        shutdown(STDIN_FILENO, SHUT_WR);
        recv(STDIN_FILENO, &unused, 1, 0);
        unlink(draft);
        _Exit(EXIT_SUCCESS);
    }
    close(pair[1]);
    recv(pair[0], &unused, 1, 0); /* Until it is in that session. */
    if (child > 0)
        return pair[0];
    close(pair[0]);
    return -1;
}

static int open_folder_of(const char *path, int flags)
{
    char *copy = format_text("%s", path);
    int descriptor = open(dirname(copy), flags | O_CLOEXEC, 0600);

    free(copy);
    return descriptor;
}

/* NFS and FAT cannot make a file without a name. */
bool new_file_open(struct new_file *file, const char *path)
{
    *file = (struct new_file){-1, format_text("%s", path),
                              .draft = format_text("%s.%08x.partial", path, randombytes_random())};
    file->lifeline = start_cleaner(file->draft);
    if (file->lifeline < 0)
        return false;
    file->descriptor = open_folder_of(path, O_TMPFILE | O_RDWR);
    file->nameless = file->descriptor >= 0;
    if (!file->nameless)
        file->descriptor = open(file->draft, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    return file->descriptor >= 0;
}

bool new_file_commit(struct new_file *file)
{
    char link[32];
    int folder;

    snprintf(link, sizeof link, "/proc/self/fd/%d", file->descriptor);
    if (fsync(file->descriptor) != 0)
        return false;
    if (file->nameless && linkat(AT_FDCWD, link, AT_FDCWD, file->draft, AT_SYMLINK_FOLLOW) != 0)
        return false;
    if (rename(file->draft, file->path) != 0)
        return false;
    folder = open_folder_of(file->path, O_RDONLY);
    fsync(folder);
    close(folder);
    return true;
}

void new_file_close(struct new_file *file)
{
    unlink(file->draft);
    close(file->descriptor);
    close(file->lifeline);
    free(file->path);
    free(file->draft);
}
