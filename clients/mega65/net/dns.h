/* Asks the name servers of ip_config, in turn, for a name's IPv4 address. */
#ifndef CLIENTS_MEGA65_NET_DNS_H
#define CLIENTS_MEGA65_NET_DNS_H

#include "clients/mega65/net/packet.h"

enum { DNS_PORT = 53 };

extern enum dns_state { DNS_IDLE, DNS_ASKING, DNS_FOUND, DNS_NO_SUCH_NAME, DNS_SERVER_FAILED } dns_state;
extern uint8_t dns_address[IP_SIZE];
extern bool dns_has_asked; /* Not until the hop to some name server has answered. */

/*
 * Asks until one answers, all have failed, or it is stopped. Borrows `name`, of up to 63 characters, for that long.
 * False if there is no route to a name server.
 */
bool dns_start(const char *name);
void dns_stop(void);

void dns_poll(void);
/* `end` is where the message ends in `incoming`. */
void dns_receive(uint16_t end);

#endif
