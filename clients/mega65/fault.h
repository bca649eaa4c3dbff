/* Why there is no connection, and what the player can do about it. */
#ifndef CLIENTS_MEGA65_FAULT_H
#define CLIENTS_MEGA65_FAULT_H

#include "protocol/cells/format.h"

enum fault {
    FAULT_NONE,

    /* A step of connecting has failed, and only the player can mend it. */
    FAULT_NO_SERVER,
    FAULT_BAD_SERVER,
    FAULT_LOCAL_SERVER,
    FAULT_BAD_PORT,
    FAULT_BAD_ADDRESS,
    FAULT_NO_SUCH_NAME,
    FAULT_NO_GATEWAY,
    FAULT_NOT_CELLS,
    FAULT_WRONG_VERSION,
    FAULT_UNKNOWN_KEY,

    /* A step has failed that may succeed later. */
    FAULT_NO_LINK,
    FAULT_NO_DHCP,
    FAULT_ADDRESS_TAKEN,
    FAULT_NO_NAME_SERVER,
    FAULT_DNS_FAILED,
    FAULT_NO_HOP,
    FAULT_REFUSED,
    FAULT_NO_ANSWER,

    /* Every step had succeeded. */
    FAULT_LINK_LOST,

    /* One side chose to end the connection. */
    FAULT_HUNG_UP,
    FAULT_GOODBYE, /* Plus its reason. */
    FAULT_COUNT = FAULT_GOODBYE + CELLS_GOODBYE_COUNT
};

#define FAULT_MAY_PASS(fault) ((fault) >= FAULT_NO_LINK)

extern const struct fault_text {
    const char *what, *advice;
} fault_texts[FAULT_COUNT];

#endif
