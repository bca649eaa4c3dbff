/* IPv4 without fragments, replies to pings, and UDP's thin header. */
#ifndef CLIENTS_MEGA65_NET_IP_H
#define CLIENTS_MEGA65_NET_IP_H

#include "clients/mega65/net/packet.h"

enum { PROTOCOL_ICMP = 1, PROTOCOL_TCP = 6, PROTOCOL_UDP = 17 };
enum { NAME_SERVERS_MAX = 8 };

/* What is not known is 0.0.0.0. */
extern struct ip_config {
    uint8_t address[IP_SIZE], netmask[IP_SIZE], gateway[IP_SIZE], name_servers[NAME_SERVERS_MAX * IP_SIZE];
} ip_config;

bool ip_is_set(const uint8_t *address);
bool ip_is_ours(const uint8_t *address);

/*
 * Checks the lengths and checksums of `incoming`, and cuts out any IP options. Returns the length of what follows the
 * IP header, which is then at AFTER_IP, or 0 to drop the packet.
 */
uint16_t ip_accept(uint16_t frame_length);
void ip_answer_ping(uint16_t length);

/* Either one addresses `outgoing`. */
void ip_address_to(const uint8_t *mac, const uint8_t *address);
void ip_address_reply(void);

/* Send the `length` bytes at AFTER_IP, or at AFTER_UDP, and fill in the checksums. */
void ip_send(uint8_t protocol, uint16_t length);
void udp_send(uint16_t source_port, uint16_t destination_port, uint16_t length);

#endif
