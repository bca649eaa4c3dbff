#include "clients/mega65/net/ip.h"

#include "clients/mega65/net/checksum.h"
#include <string.h>

enum { VERSION_4 = 0x40, DO_NOT_FRAGMENT = 0x40, FRAGMENT_BITS = 0x3fff, TIME_TO_LIVE = 64 };
enum { ICMP_ECHO_REPLY = 0, ICMP_ECHO = 8, SMALLEST_PAYLOAD = 8 };

struct ip_config ip_config;

bool ip_is_set(const uint8_t *address)
{
    return get32(address) != 0;
}

bool ip_is_ours(const uint8_t *address)
{
    return ip_is_set(address) && same_ip(address, ip_config.address);
}

/* That of TCP and UDP also covers the protocol, the length and the two addresses, which end the IP header. */
static uint16_t payload_checksum(const union packet *packet, uint16_t length)
{
    if (packet->ip.protocol == PROTOCOL_ICMP)
        return checksum(0, packet->bytes + AFTER_IP, length);
    return checksum(packet->ip.protocol + length, packet->bytes + (AFTER_IP - 2 * IP_SIZE), length + 2 * IP_SIZE);
}

uint16_t ip_accept(uint16_t frame_length)
{
    uint8_t header_size = (incoming.ip.version_and_size & 0x0f) * 4;
    uint16_t length = get16(incoming.ip.length);

    if ((incoming.ip.version_and_size & 0xf0) != VERSION_4 || header_size < IP_HEADER_SIZE ||
        length < header_size + SMALLEST_PAYLOAD || length > IP_PACKET_MAX || AFTER_ETHERNET + length > frame_length ||
        (get16(incoming.ip.fragment) & FRAGMENT_BITS) || checksum(0, incoming.bytes + AFTER_ETHERNET, header_size) != 0)
        return 0;
    length -= header_size;
    if (header_size > IP_HEADER_SIZE)
        memmove(incoming.bytes + AFTER_IP, incoming.bytes + AFTER_ETHERNET + header_size, length);

    if (incoming.ip.protocol == PROTOCOL_UDP) {
        if (get16(incoming.udp.length) != length)
            return 0;
        if (get16(incoming.udp.checksum) == 0) /* The sender did not compute one. */
            return length;
    }
    return payload_checksum(&incoming, length) == 0 ? length : 0;
}

void ip_answer_ping(uint16_t length)
{
    if (incoming.icmp.type != ICMP_ECHO)
        return;
    memcpy(outgoing.bytes + AFTER_IP, incoming.bytes + AFTER_IP, length);
    outgoing.icmp.type = ICMP_ECHO_REPLY;
    ip_address_reply();
    ip_send(PROTOCOL_ICMP, length);
}

void ip_address_to(const uint8_t *mac, const uint8_t *address)
{
    copy_mac(outgoing.ethernet.destination, mac);
    copy_ip(outgoing.ip.destination, address);
}

void ip_address_reply(void)
{
    ip_address_to(incoming.ethernet.source, incoming.ip.source);
}

void ip_send(uint8_t protocol, uint16_t length)
{
    uint8_t *field = outgoing.icmp.checksum;
    uint16_t sum;

    memset(outgoing.bytes + AFTER_ETHERNET, 0, IP_HEADER_SIZE - 2 * IP_SIZE);
    outgoing.ip.version_and_size = VERSION_4 | IP_HEADER_SIZE / 4;
    put16(outgoing.ip.length, IP_HEADER_SIZE + length);
    outgoing.ip.fragment[0] = DO_NOT_FRAGMENT; /* So it needs no id either: RFC 6864. */
    outgoing.ip.time_to_live = TIME_TO_LIVE;
    outgoing.ip.protocol = protocol;
    copy_ip(outgoing.ip.source, ip_config.address);
    put16(outgoing.ip.checksum, checksum(0, outgoing.bytes + AFTER_ETHERNET, IP_HEADER_SIZE));

    if (protocol == PROTOCOL_TCP)
        field = outgoing.tcp.checksum;
    else if (protocol == PROTOCOL_UDP)
        field = outgoing.udp.checksum;
    put16(field, 0);
    sum = payload_checksum(&outgoing, length);
    put16(field, sum == 0 && protocol == PROTOCOL_UDP ? 0xffffU : sum);
    packet_send(ETHERTYPE_IP, AFTER_IP + length);
}

void udp_send(uint16_t source_port, uint16_t destination_port, uint16_t length)
{
    length += UDP_HEADER_SIZE;
    put16(outgoing.udp.source, source_port);
    put16(outgoing.udp.destination, destination_port);
    put16(outgoing.udp.length, length);
    ip_send(PROTOCOL_UDP, length);
}
