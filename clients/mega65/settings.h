/* What the player can type on the connection screen, or choose with a key. */
#ifndef CLIENTS_MEGA65_SETTINGS_H
#define CLIENTS_MEGA65_SETTINGS_H

#include "protocol/mega65/settings.h"
#include <stdbool.h>
#include <stdint.h>

/* `roguectl mega65` writes these into the file. */
extern struct mega65_settings settings;

enum { TYPED_IP_MAX = sizeof "255.255.255.255" - 1 };

/* With no address, DHCP supplies all four. */
extern struct typed_network {
    char address[TYPED_IP_MAX + 1], netmask[TYPED_IP_MAX + 1], gateway[TYPED_IP_MAX + 1], name_server[TYPED_IP_MAX + 1];
} typed_network;

/* What the player has switched. Both start as false: tiles, and sound. */
extern struct choices {
    bool is_classic, is_muted;
} choices;

/* On false, some of the four bytes may have been written. */
bool settings_parse_ip(uint8_t *address, const char *text);
/* 0 if that is no port. */
uint16_t settings_parse_port(const char *text);

#endif
