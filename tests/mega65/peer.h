/* Runs the client's network stack on the host: stands in for the machine, and plays the other end. */
#ifndef TESTS_MEGA65_PEER_H
#define TESTS_MEGA65_PEER_H

#include "clients/mega65/net/packet.h"
#include <stddef.h>

enum { FIN = 0x01, SYN = 0x02, RST = 0x04, ACK = 0x10 };
enum { DHCP_DISCOVER = 1, DHCP_OFFER, DHCP_REQUEST, DHCP_DECLINE, DHCP_ACK, DHCP_NAK };
enum { PEER_PORT = 6510, SENT_MAX = 64 };

/* Every random byte. Sequence numbers then start just short of wrapping. */
enum { RANDOM = 0xff, CLIENT_PORT = 0xffff };
#define FIRST_SEQUENCE 0xffffffffU

extern const uint8_t client_ip[IP_SIZE], peer_ip[IP_SIZE], peer_mac[MAC_SIZE];

/* What the stack sent during the last peer_deliver() or peer_wait(). Those beyond SENT_MAX are not kept. */
extern union packet sent[SENT_MAX];
extern int sent_count;

/* What the PHY says. */
extern bool peer_link_is_down;

struct segment {
    uint8_t flags;
    uint32_t sequence, acknowledgment;
    uint16_t window;
    const void *bytes; /* Options, then data. */
    size_t options_length, data_length;
};

/* Stops whatever the stack was doing, and gives it client_ip with the peer as its name server. */
void peer_reset(void);

/* These make a frame from the peer, which can be altered before it is sealed with checksums and delivered. */
union packet peer_arp_reply(void);
union packet peer_ip_packet(uint8_t protocol, const void *payload, size_t length);
union packet peer_segment(struct segment segment);
union packet peer_dhcp_reply(uint8_t type, const void *options, size_t length);
union packet peer_dns_reply(uint8_t answers, const void *records, size_t length);

void peer_seal(union packet *packet);
void peer_deliver_unsealed(const union packet *packet, size_t length);
void peer_deliver(union packet packet);
void peer_wait(int ticks);

/* Opens a connection with this SYN, whose flags and acknowledgment are filled in. */
void peer_accept(struct segment syn);

/* Written in the plainest way, to check the client's. */
uint16_t peer_checksum(uint32_t sum, const uint8_t *bytes, size_t length);

#endif
