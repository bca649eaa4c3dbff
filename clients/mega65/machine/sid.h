/* The left and the right SID, which are always told the same. */
#ifndef CLIENTS_MEGA65_MACHINE_SID_H
#define CLIENTS_MEGA65_MACHINE_SID_H

#include <stdint.h>

/* The registers of the first voice, which the other two follow, and the volume. */
enum {
    SID_PITCH_LOW,
    SID_PITCH_HIGH,
    SID_PULSE_WIDTH_HIGH = 3,
    SID_CONTROL,
    SID_ATTACK_DECAY,
    SID_SUSTAIN_RELEASE,
    SID_VOICE_SIZE,
    SID_VOLUME = 24
};
enum { SID_GATE = 0x01, SID_TRIANGLE = 0x10, SID_SAWTOOTH = 0x20, SID_PULSE = 0x40, SID_NOISE = 0x80 };

void sid_start(void);
void sid_set(uint8_t offset, uint8_t value);

#endif
