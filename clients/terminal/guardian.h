/* A second process that restores the terminal if this one cannot, having crashed or been killed outright. */
#ifndef CLIENTS_TERMINAL_GUARDIAN_H
#define CLIENTS_TERMINAL_GUARDIAN_H

#include <sys/types.h>

struct guardian {
    pid_t pid;
    int lifeline;
};

/* The other process calls `rescue`, on its own copy of `argument`. If it cannot be started, play goes on without. */
struct guardian guardian_start(void (*rescue)(const void *argument), const void *argument);
void guardian_dismiss(struct guardian guardian);

#endif
