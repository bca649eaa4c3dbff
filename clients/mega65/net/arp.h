/* Answers ARP requests, and finds the next hop. The client talks to one host at a time, so it remembers one. */
#ifndef CLIENTS_MEGA65_NET_ARP_H
#define CLIENTS_MEGA65_NET_ARP_H

#include "clients/mega65/net/packet.h"

extern enum arp_state { ARP_IDLE, ARP_ASKING, ARP_FOUND } arp_state;
extern uint8_t arp_hop[IP_SIZE], arp_hop_mac[MAC_SIZE];

/* Asks for `destination`, or for the gateway to it, until answered or stopped. False if there is no such gateway. */
bool arp_find_hop(const uint8_t *destination);
void arp_stop(void);

void arp_poll(void);
void arp_receive(uint16_t frame_length);

#endif
