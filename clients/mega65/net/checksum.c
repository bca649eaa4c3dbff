#include "clients/mega65/net/checksum.h"

enum { BLOCK = 254 };

/* Within a block, high and low bytes are summed apart, so that the inner loop needs only 16 bits and one index. */
uint16_t checksum(uint16_t start, register const uint8_t *bytes, uint16_t length)
{
    uint32_t sum = start;
    uint16_t high, low;
    uint8_t i, count;

    for (; length > 1; length -= count) {
        count = length < BLOCK ? length & ~1U : BLOCK;
        high = low = 0;
        for (i = 0; i != count; ++i) {
            high += bytes[i];
            ++i;
            low += bytes[i];
        }
        sum += ((uint32_t)high << 8) + low;
        bytes += count;
    }
    if (length > 0)
        sum += (uint32_t)*bytes << 8;
    while (sum >> 16 != 0)
        sum = (sum >> 16) + (uint16_t)sum;
    return ~(uint16_t)sum;
}
