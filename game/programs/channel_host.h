/* Hosts one game for the server, over the channel. */
#ifndef GAME_PROGRAMS_CHANNEL_HOST_H
#define GAME_PROGRAMS_CHANNEL_HOST_H

/* Returns when the game ends, the channel closes or a request makes no sense. */
void channel_host_play(int pid);

#endif
