#include "clients/mega65/net/reassembly.h"

#include <string.h>

static uint8_t ring[REASSEMBLY_SIZE];
static uint16_t first, in_order;
static uint16_t early_start, early_end; /* Counted from the end of what is in order. Both are 0 for none. */

void reassembly_start(void)
{
    first = in_order = early_start = early_end = 0;
}

uint16_t reassembly_room(void)
{
    return REASSEMBLY_SIZE - in_order;
}

static uint16_t before_wrap(uint16_t at, uint16_t length)
{
    return length < REASSEMBLY_SIZE - at ? length : REASSEMBLY_SIZE - at;
}

uint16_t reassembly_add(uint16_t gap, const uint8_t *bytes, uint16_t length)
{
    uint16_t at = (first + in_order + gap) & (REASSEMBLY_SIZE - 1), part = before_wrap(at, length);
    uint16_t start = gap, end = gap + length;

    memcpy(ring + at, bytes, part);
    memcpy(ring, bytes + part, length - part);

    if (start <= early_end && end >= early_start) {
        if (early_start < start)
            start = early_start;
        if (early_end > end)
            end = early_end;
        early_start = early_end = 0;
    }
    if (start > 0) {
        /* A second stretch is forgotten, and the peer will send it again. */
        if (early_end == 0) {
            early_start = start;
            early_end = end;
        }
        return 0;
    }
    if (early_end > 0) {
        early_start -= end;
        early_end -= end;
    }
    in_order += end;
    return end;
}

uint16_t reassembly_take(const uint8_t **bytes)
{
    uint16_t length = before_wrap(first, in_order);

    *bytes = ring + first;
    first = (first + length) & (REASSEMBLY_SIZE - 1);
    in_order -= length;
    return length;
}
