/* TCP's receive buffer: a ring of bytes that are in order, and after a gap one stretch that came early. */
#ifndef CLIENTS_MEGA65_NET_REASSEMBLY_H
#define CLIENTS_MEGA65_NET_REASSEMBLY_H

#include <stdint.h>

/* Room for the largest screen, in no more full frames than the smallest 45E100 holds. A power of two. */
enum { REASSEMBLY_SIZE = 4096 };

void reassembly_start(void);
uint16_t reassembly_room(void);

/*
 * Stores bytes that belong `gap` bytes after those in order. Gap and length together must fit the room.
 * Returns how many more are now in order.
 */
uint16_t reassembly_add(uint16_t gap, const uint8_t *bytes, uint16_t length);

/* Takes some of the bytes that are in order, and says how many. They stay valid until the next are added. */
uint16_t reassembly_take(const uint8_t **bytes);

#endif
