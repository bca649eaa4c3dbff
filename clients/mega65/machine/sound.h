/* Short tunes on the SID for the sounds of the cells protocol. */
#ifndef CLIENTS_MEGA65_MACHINE_SOUND_H
#define CLIENTS_MEGA65_MACHINE_SOUND_H

#include <stdbool.h>
#include <stdint.h>

extern bool sound_is_muted;

void sound_start(void);
void sound_poll(void);

/* Plays the most important of a set of enum cells_sound, unless a more important one is playing. */
void sound_play(uint8_t sounds);
void sound_switch_mute(void);

#endif
