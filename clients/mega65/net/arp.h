/* Answers ARP requests, probes an address, and finds the next hop. It remembers one: the client talks to one host. */
#ifndef CLIENTS_MEGA65_NET_ARP_H
#define CLIENTS_MEGA65_NET_ARP_H

#include "clients/mega65/net/packet.h"

extern enum arp_state { ARP_IDLE, ARP_ASKING, ARP_FOUND } arp_state;
extern uint8_t arp_hop[IP_SIZE], arp_hop_mac[MAC_SIZE];

/* Asks for `destination`, or for the gateway to it, until answered or stopped. False if there is no such gateway. */
bool arp_find_hop(const uint8_t *destination);
void arp_stop(void);

/*
 * Asks whether another machine has `address`, which becomes that of ip_config, and is announced, if none does.
 * `arp_probe_state` has the answer within half a second.
 */
extern enum arp_probe_state { PROBE_IDLE, PROBE_ASKING, PROBE_TAKEN } arp_probe_state;
void arp_claim(const uint8_t *address);

void arp_poll(void);
void arp_receive(uint16_t frame_length);

#endif
