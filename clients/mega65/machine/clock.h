/* Time in ticks of 1/300 s, of which both a PAL and an NTSC frame are a whole number. */
#ifndef CLIENTS_MEGA65_MACHINE_CLOCK_H
#define CLIENTS_MEGA65_MACHINE_CLOCK_H

#include <stdint.h>

#define SECONDS(count) ((count)*300)
#define MILLISECONDS(count) ((count)*3 / 10)

/* Wraps after 218 s. It moves only in clock_poll(), which must be called every few seconds. */
extern uint16_t clock_now;

/* For a deadline within 109 s of now. */
#define CLOCK_REACHED(deadline) ((uint16_t)(clock_now - (deadline)) < 0x8000U)

void clock_poll(void);
void clock_wait(uint16_t ticks);

#endif
