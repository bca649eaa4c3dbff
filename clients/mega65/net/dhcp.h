/* Fills in ip_config from a DHCP server and keeps the lease, as RFC 2131 says. A lease that is lost empties it. */
#ifndef CLIENTS_MEGA65_NET_DHCP_H
#define CLIENTS_MEGA65_NET_DHCP_H

#include <stdint.h>

enum { DHCP_SERVER_PORT = 67, DHCP_CLIENT_PORT = 68 };

/* Both empty ip_config. Once started, it tries until it is stopped. */
void dhcp_start(void);
void dhcp_stop(void);

/* If no server has answered yet, asks again now and starts the back-off afresh. */
void dhcp_hurry(void);

void dhcp_poll(void);
/* `end` is where the message ends in `incoming`. */
void dhcp_receive(uint16_t end);

#endif
