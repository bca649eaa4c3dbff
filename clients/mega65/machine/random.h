/* The machine's random number generator. */
#ifndef CLIENTS_MEGA65_MACHINE_RANDOM_H
#define CLIENTS_MEGA65_MACHINE_RANDOM_H

#include <stdint.h>

void random_fill(uint8_t *bytes, uint8_t count);

#endif
