/* The 45E100 Ethernet controller, polled. */
#ifndef CLIENTS_MEGA65_MACHINE_ETHERNET_H
#define CLIENTS_MEGA65_MACHINE_ETHERNET_H

#include <stdbool.h>
#include <stdint.h>

enum { MAC_SIZE = 6, ETHERNET_FRAME_MAX = 1518 };

extern uint8_t ethernet_mac[MAC_SIZE];

/* On hardware the link then takes some seconds to come up, and what is sent meanwhile is lost. */
void ethernet_start(void);

/* A hint, from the PHY: false where that cannot be read, as in Xemu. To be called on every pass of the loop. */
bool ethernet_link_is_down(void);

/*
 * Copies the next frame, of up to ETHERNET_FRAME_MAX bytes, and returns its length, or 0 if there is none.
 * The hardware counts padding and the CRC, and Xemu does not, so the length is only a bound.
 */
uint16_t ethernet_receive(uint8_t *frame);
void ethernet_send(const uint8_t *frame, uint16_t length);

#endif
