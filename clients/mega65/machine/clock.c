#include "clients/mega65/machine/clock.h"

#include "clients/mega65/machine/registers.h"

enum { STANDARD_NTSC = 0x80, PAL_FRAME = SECONDS(1) / 50, NTSC_FRAME = SECONDS(1) / 60 };

uint16_t clock_now;

void clock_poll(void)
{
    static uint8_t counted;
    uint8_t frames = FRAME_COUNT;

    for (; counted != frames; ++counted)
        clock_now += VIC_STANDARD & STANDARD_NTSC ? NTSC_FRAME : PAL_FRAME;
}

void clock_wait(uint16_t ticks)
{
    uint16_t deadline;

    clock_poll();
    /* The current frame may be all but over. */
    deadline = clock_now + PAL_FRAME + ticks;
    while (!CLOCK_REACHED(deadline))
        clock_poll();
}
