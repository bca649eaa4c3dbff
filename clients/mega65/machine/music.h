/* The title's tune, on the three voices of the SID. It is played once. */
#ifndef CLIENTS_MEGA65_MACHINE_MUSIC_H
#define CLIENTS_MEGA65_MACHINE_MUSIC_H

void music_play(void);
void music_poll(void);
void music_stop(void);

#endif
