#include "clients/terminal/guardian.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

/* Nothing is ever written to the lifeline, so the read ends only when the other end's holder does. */
static void await_death(int lifeline)
{
    const int kept = STDERR_FILENO + 1;
    char byte;

    dup2(lifeline, kept);
    closefrom(kept + 1);
    while (read(kept, &byte, 1) > 0)
        continue;
}

struct guardian guardian_start(void (*rescue)(const void *argument), const void *argument)
{
    sigset_t all, before;
    int ends[2];
    pid_t pid;

    if (pipe2(ends, O_CLOEXEC) != 0)
        return (struct guardian){-1, -1};
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, &before);
    if ((pid = fork()) == 0) {
        await_death(ends[0]);
        rescue(argument);
        _exit(EXIT_SUCCESS);
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
    close(ends[0]);
    return (struct guardian){pid, ends[1]};
}

void guardian_dismiss(struct guardian guardian)
{
    if (guardian.pid > 0) {
        kill(guardian.pid, SIGKILL);
        waitpid(guardian.pid, NULL, 0);
    }
    if (guardian.lifeline >= 0)
        close(guardian.lifeline);
}
