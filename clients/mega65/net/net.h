/* Drives the network stack. */
#ifndef CLIENTS_MEGA65_NET_NET_H
#define CLIENTS_MEGA65_NET_NET_H

#include <stdbool.h>

/* The PHY says that there is no link, and no frame has come since to prove it wrong. */
extern bool net_has_no_link;

/* Sends what is due, then takes one frame. TCP acknowledges that in the next call, after its data has been drawn. */
void net_poll(void);

#endif
