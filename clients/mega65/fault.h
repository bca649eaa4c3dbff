/* Why there is no connection, and what the player can do about it. */
#ifndef CLIENTS_MEGA65_FAULT_H
#define CLIENTS_MEGA65_FAULT_H

#include "protocol/cells/format.h"

enum fault {
    FAULT_NONE,

    /* A step of connecting has failed. */
    FAULT_NO_SERVER,
    FAULT_BAD_PORT,
    FAULT_BAD_ADDRESS,
    FAULT_SILENCE,
    FAULT_NO_DHCP,
    FAULT_NO_NAME_SERVER,
    FAULT_DNS_FAILED,
    FAULT_NO_SUCH_NAME,
    FAULT_NO_GATEWAY,
    FAULT_NO_HOP,
    FAULT_REFUSED,
    FAULT_NO_ANSWER,
    FAULT_NOT_CELLS,
    FAULT_WRONG_VERSION,

    /* Every step had succeeded. */
    FAULT_LINK_LOST,

    /* One side chose to end the connection. */
    FAULT_HUNG_UP,
    FAULT_GOODBYE, /* Plus its reason. */
    FAULT_COUNT = FAULT_GOODBYE + CELLS_GOODBYE_COUNT
};

extern const struct fault_text {
    const char *what, *advice;
} fault_texts[FAULT_COUNT];

#endif
