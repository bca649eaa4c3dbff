/* Confines a game process to I/O on its channel, on the assumption that its player has taken it over. */
#ifndef GAME_PROGRAMS_SANDBOX_H
#define GAME_PROGRAMS_SANDBOX_H

#include <linux/filter.h>
#include <stdbool.h>

struct sandbox {
    unsigned short length;
    struct sock_filter filter[64];
};

/* Compiles the filter, once, so that each game only has to load it. */
bool sandbox_prepare(struct sandbox *sandbox);

/* Closes every descriptor but CHANNEL_FD. From then on, any system call but exit or I/O on that one is fatal. */
bool sandbox_enter(struct sandbox *sandbox);

#endif
