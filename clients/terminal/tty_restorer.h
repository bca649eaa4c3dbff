/* A second process that restores the terminal if this one cannot, having crashed or been killed outright. */
#ifndef CLIENTS_TERMINAL_TTY_RESTORER_H
#define CLIENTS_TERMINAL_TTY_RESTORER_H

#include <sys/types.h>

struct tty_restorer {
    pid_t pid;
    int pipe_end;
};

/* The other process calls `restore`, on its own copy of `argument`. If it cannot be started, play goes on without. */
struct tty_restorer tty_restorer_start(void (*restore)(const void *argument), const void *argument);
void tty_restorer_stop(struct tty_restorer restorer);

#endif
