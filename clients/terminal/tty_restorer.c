#include "clients/terminal/tty_restorer.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

/* Nothing is ever written to the pipe, so the read returns only when the parent's exit closes the other end. */
static void wait_for_parent_exit(int pipe_end)
{
    const int kept = STDERR_FILENO + 1;
    char byte;

    dup2(pipe_end, kept);
    closefrom(kept + 1);
    while (read(kept, &byte, 1) > 0)
        continue;
}

struct tty_restorer tty_restorer_start(void (*restore)(const void *argument), const void *argument)
{
    sigset_t all, before;
    int ends[2];
    pid_t pid;

    if (pipe2(ends, O_CLOEXEC) != 0)
        return (struct tty_restorer){-1, -1};
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, &before);
    pid = fork();
    if (pid == 0) {
        wait_for_parent_exit(ends[0]);
        restore(argument);
        _exit(EXIT_SUCCESS);
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
    close(ends[0]);
    return (struct tty_restorer){pid, ends[1]};
}

void tty_restorer_stop(struct tty_restorer restorer)
{
    if (restorer.pid > 0) {
        kill(restorer.pid, SIGKILL);
        waitpid(restorer.pid, NULL, 0);
    }
    if (restorer.pipe_end >= 0)
        close(restorer.pipe_end);
}
