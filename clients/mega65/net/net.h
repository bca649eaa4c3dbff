/* Drives the network stack. */
#ifndef CLIENTS_MEGA65_NET_NET_H
#define CLIENTS_MEGA65_NET_NET_H

#include <stdbool.h>

/* Set by any frame, for the caller to clear: a sign that the cable is in. */
extern bool net_heard_traffic;

/* Sends what is due, then takes one frame. TCP acknowledges that in the next call, after its data has been drawn. */
void net_poll(void);

#endif
