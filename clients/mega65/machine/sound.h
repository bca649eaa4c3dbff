/* Short tunes on the SID for the sounds of the cells protocol. */
#ifndef CLIENTS_MEGA65_MACHINE_SOUND_H
#define CLIENTS_MEGA65_MACHINE_SOUND_H

#include <stdint.h>

/* This and sound_stop() also see to the music, which any sound ends. */
void sound_poll(void);

/* Plays the most important of a set of enum cells_sound, unless a more important one is playing. */
void sound_play(uint8_t sounds);
void sound_stop(void);

#endif
