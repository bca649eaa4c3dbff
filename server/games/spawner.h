/* The server's end of the process that forks games. If that process dies, the next order starts another. */
#ifndef SERVER_GAMES_SPAWNER_H
#define SERVER_GAMES_SPAWNER_H

#include <stdbool.h>
#include <sys/types.h>

struct event_base;
struct spawner;

/* Opens the program now, while its path can be reached; "" means rogue-game beside this one. Logs a failure. */
struct spawner *spawner_new(struct event_base *base, const char *program);
bool spawner_launch(struct spawner *spawner);
void spawner_free(struct spawner *spawner);

/* Takes over `channel`. If no game can be forked, the channel simply closes. */
void spawner_fork(struct spawner *spawner, int channel, bool is_in_crowd);
void spawner_kill(struct spawner *spawner, pid_t game);

#endif
