/* The Internet checksum of RFC 1071. */
#ifndef CLIENTS_MEGA65_NET_CHECKSUM_H
#define CLIENTS_MEGA65_NET_CHECKSUM_H

#include <stdint.h>

/* Of `start` and the bytes. It is 0 for bytes that hold their own checksum. */
uint16_t checksum(uint16_t start, const uint8_t *bytes, uint16_t length);

#endif
