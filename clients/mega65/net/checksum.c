#include "clients/mega65/net/checksum.h"

enum { BLOCK = 254 };

/* Within a block, high and low bytes are summed apart, so that the inner loop needs only 16 bits. */
uint16_t checksum(uint16_t start, register const uint8_t *bytes, uint16_t length)
{
    uint32_t sum = start;
    uint16_t high, low;
    uint8_t count, pairs;

    for (; length > 1; length -= count) {
        count = length < BLOCK ? length & ~1U : BLOCK;
        high = low = 0;
        for (pairs = count / 2; pairs != 0; --pairs) {
            high += *bytes;
            ++bytes;
            low += *bytes;
            ++bytes;
        }
        sum += ((uint32_t)high << 8) + low;
    }
    if (length > 0)
        sum += (uint32_t)*bytes << 8;
    while (sum >> 16 != 0)
        sum = (sum >> 16) + (uint16_t)sum;
    return ~(uint16_t)sum;
}
