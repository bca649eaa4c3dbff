#include "clients/mega65/machine/sid.h"

#include "clients/mega65/machine/registers.h"

void sid_set(uint8_t offset, uint8_t value)
{
    SID_LEFT[offset] = value;
    SID_RIGHT[offset] = value;
}

void sid_start(void)
{
    uint8_t offset;

    for (offset = 0; offset != SID_VOLUME; ++offset)
        sid_set(offset, 0);
    sid_set(SID_PULSE_WIDTH_HIGH, 0x08);
    sid_set(SID_VOLUME, 0x0f);
}
