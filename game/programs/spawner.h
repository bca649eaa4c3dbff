/* The small parent of every game process. Forking it costs the same however large the server has grown. */
#ifndef GAME_PROGRAMS_SPAWNER_H
#define GAME_PROGRAMS_SPAWNER_H

/* Carries out the server's orders on CHANNEL_FD until that closes. Each child is confined, then runs `play`. */
int spawner_serve(void (*play)(int pid));

#endif
