/* What a copy of the MEGA65 client has built in. C89: the client reads the very bytes that the server writes. */
#ifndef PROTOCOL_MEGA65_SETTINGS_H
#define PROTOCOL_MEGA65_SETTINGS_H

#include "protocol/cells/format.h"

#define MEGA65_SETTINGS_MARK "rogued1"

/* In rogue.prg they follow the load address, a line of BASIC and a jump, so on a disk they are in the first sector. */
enum { MEGA65_SETTINGS_OFFSET = 21, MEGA65_HOST_MAX = 63 };

/* All are strings, as the player would type them. */
struct mega65_settings {
    char mark[sizeof MEGA65_SETTINGS_MARK];
    char host[MEGA65_HOST_MAX + 1];
    char port[sizeof "65535"];
    char play_key[CELLS_PLAY_KEY_MAX + 1];
};

#endif
