#include "clients/mega65/machine/random.h"

#include "clients/mega65/machine/registers.h"

enum { NOT_READY = 0x80, MOST_POLLS = 20000 };

void random_fill(uint8_t *bytes, uint8_t count)
{
    uint16_t polls;

    for (; count > 0; --count) {
        /* A poor number is better than a hang. */
        for (polls = 0; polls < MOST_POLLS && (RANDOM_STATUS & NOT_READY); ++polls)
            continue;
        bytes[count - 1] = RANDOM_BYTE;
    }
}
