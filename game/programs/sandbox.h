/* Confines a game process to I/O on its channel, on the assumption that its player has taken it over. */
#ifndef GAME_PROGRAMS_SANDBOX_H
#define GAME_PROGRAMS_SANDBOX_H

#include <linux/filter.h>

struct sandbox {
    unsigned short length;
    struct sock_filter filter[64];
};

/* Both return NULL, or the name of the call that failed, with errno set. */

/* Once, in the spawner: compiles the filter, so that each game only has to load it, and gives up root. */
const char *sandbox_prepare(struct sandbox *sandbox);

/* Closes every descriptor but CHANNEL_FD. From then on, any system call but exit or I/O on that one is fatal. */
const char *sandbox_enter(struct sandbox *sandbox);

#endif
