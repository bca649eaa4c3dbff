/* The steps from the settings to an open TCP connection. */
#ifndef CLIENTS_MEGA65_CONNECT_H
#define CLIENTS_MEGA65_CONNECT_H

#include "clients/mega65/fault.h"
#include "clients/mega65/net/packet.h"

/* The step under way, or the one that failed. */
extern enum connect_step {
    STEP_SETTINGS,
    STEP_ADDRESS,
    STEP_NAME,
    STEP_ROUTE,
    STEP_CONNECT,
    STEP_CONNECTED
} connect_step;
extern uint8_t connect_server[IP_SIZE];

/* With `keep_address`, DHCP goes on from where it is, with a lease or in its back-off. */
void connect_start(bool keep_address);
/* To be called until it gives a fault, or the step is STEP_CONNECTED. */
enum fault connect_poll(void);
void connect_stop(void);

#endif
