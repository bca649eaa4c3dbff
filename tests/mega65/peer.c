#include "tests/mega65/peer.h"

#include "clients/mega65/machine/random.h"
#include "clients/mega65/net/arp.h"
#include "clients/mega65/net/dhcp.h"
#include "clients/mega65/net/dns.h"
#include "clients/mega65/net/ip.h"
#include "clients/mega65/net/net.h"
#include "clients/mega65/net/tcp.h"
#include "protocol/common.h"
#include "tests/fuzz/fuzz.h"
#include <string.h>

const uint8_t client_ip[] = {10, 0, 0, 2}, peer_ip[] = {10, 0, 0, 1}, peer_mac[] = {2, 0, 0, 0, 0, 1};

uint8_t ethernet_mac[] = {2, 0, 0, 0, 0, 2};
uint16_t clock_now;

union packet sent[SENT_MAX];
int sent_count;
bool peer_link_is_down;

static union packet arriving;
static size_t arriving_length;

uint16_t peer_checksum(uint32_t sum, const uint8_t *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++)
        sum += i % 2 ? bytes[i] : bytes[i] << 8;
    while (sum > 0xffff)
        sum -= 0xffff;
    return ~sum;
}

static size_t ip_header_size(const union packet *packet)
{
    return (packet->ip.version_and_size & 15) * 4;
}

static uint16_t payload_checksum(const union packet *packet)
{
    size_t length = get16(packet->ip.length) - ip_header_size(packet);
    uint16_t addresses = ~peer_checksum(0, packet->bytes + AFTER_IP - 2 * IP_SIZE, IP_SIZE + IP_SIZE);
    uint32_t start = packet->ip.protocol == PROTOCOL_ICMP ? 0 : addresses + packet->ip.protocol + length;

    return peer_checksum(start, packet->bytes + AFTER_ETHERNET + ip_header_size(packet), length);
}

void random_fill(uint8_t *bytes, uint8_t count)
{
    memset(bytes, RANDOM, count);
}

bool ethernet_link_is_down(void)
{
    return peer_link_is_down;
}

uint16_t ethernet_receive(uint8_t *frame)
{
    size_t length = arriving_length;

    memcpy(frame, arriving.bytes, length);
    arriving_length = 0;
    return length;
}

void ethernet_send(const uint8_t *frame, uint16_t length)
{
    union packet packet = {0};

    REQUIRE(length <= AFTER_ETHERNET + IP_PACKET_MAX);
    memcpy(packet.bytes, frame, length);
    if (get16(packet.ethernet.type) == ETHERTYPE_IP) {
        REQUIRE(AFTER_ETHERNET + get16(packet.ip.length) == length);
        REQUIRE(peer_checksum(0, frame + AFTER_ETHERNET, IP_HEADER_SIZE) == 0 && payload_checksum(&packet) == 0);
    }
    if (sent_count < SENT_MAX)
        sent[sent_count++] = packet;
}

void peer_reset(void)
{
    tcp_close();
    dns_stop();
    arp_stop();
    dhcp_stop();
    copy_ip(ip_config.address, client_ip);
    copy_ip(ip_config.name_servers, peer_ip);
}

static union packet start_frame(uint16_t type)
{
    union packet packet = {0};

    copy_mac(packet.ethernet.destination, ethernet_mac);
    copy_mac(packet.ethernet.source, peer_mac);
    put16(packet.ethernet.type, type);
    return packet;
}

union packet peer_arp_reply(void)
{
    static const uint8_t format[] = {0, 1, 8, 0, 6, 4, 0};
    union packet packet = start_frame(ETHERTYPE_ARP);

    memcpy(packet.arp.format, format, sizeof format);
    packet.arp.operation = 2;
    copy_mac(packet.arp.sender_mac, peer_mac);
    copy_ip(packet.arp.sender, peer_ip);
    copy_ip(packet.arp.target, client_ip);
    return packet;
}

/* The tail follows the headers, which end at `headers_end`. */
static union packet start_ip(uint8_t protocol, size_t headers_end, const void *tail, size_t length)
{
    union packet packet = start_frame(ETHERTYPE_IP);

    packet.ip.version_and_size = 0x45;
    put16(packet.ip.length, headers_end + length - AFTER_ETHERNET);
    packet.ip.protocol = protocol;
    copy_ip(packet.ip.source, peer_ip);
    copy_ip(packet.ip.destination, client_ip);
    if (length > 0)
        memcpy(packet.bytes + headers_end, tail, length);
    return packet;
}

static union packet start_udp(int source, int destination, size_t headers_end, const void *tail, size_t length)
{
    union packet packet = start_ip(PROTOCOL_UDP, headers_end, tail, length);

    put16(packet.udp.source, source);
    put16(packet.udp.destination, destination);
    put16(packet.udp.length, headers_end + length - AFTER_IP);
    return packet;
}

union packet peer_ip_packet(uint8_t protocol, const void *payload, size_t length)
{
    return start_ip(protocol, AFTER_IP, payload, length);
}

union packet peer_segment(struct segment segment)
{
    union packet packet =
        start_ip(PROTOCOL_TCP, sizeof packet.tcp, segment.bytes, segment.options_length + segment.data_length);

    put16(packet.tcp.source, PEER_PORT);
    put16(packet.tcp.destination, CLIENT_PORT);
    put32(packet.tcp.sequence, segment.sequence);
    put32(packet.tcp.acknowledgment, segment.acknowledgment);
    packet.tcp.size = (TCP_HEADER_SIZE + segment.options_length) / 4 << 4;
    packet.tcp.flags = segment.flags;
    put16(packet.tcp.window, segment.window);
    return packet;
}

union packet peer_dhcp_reply(uint8_t type, const void *options, size_t length)
{
    const uint8_t start[] = {99, 130, 83, 99, 53, 1, type, 0, 54, 4, 10, 0, 0, 1};
    size_t cookie_at = offsetof(union packet, dhcp.cookie);
    union packet packet = start_udp(DHCP_SERVER_PORT, DHCP_CLIENT_PORT, cookie_at + sizeof start, options, length);

    packet.dhcp.operation = 2;
    random_fill(packet.dhcp.id, sizeof packet.dhcp.id);
    copy_ip(packet.dhcp.yours, client_ip);
    copy_mac(packet.dhcp.mac, ethernet_mac);
    memcpy(packet.bytes + cookie_at, start, sizeof start);
    return packet;
}

union packet peer_dns_reply(uint8_t answers, const void *records, size_t length)
{
    static const uint8_t question[] = {1, 'a', 0, 0, 1, 0, 1};
    union packet packet = start_udp(DNS_PORT, CLIENT_PORT, sizeof packet.dns + sizeof question, records, length);

    random_fill(packet.dns.id, sizeof packet.dns.id);
    packet.dns.flags = 0x80;
    packet.dns.questions[1] = 1;
    packet.dns.answers[1] = answers;
    memcpy(packet.bytes + sizeof packet.dns, question, sizeof question);
    return packet;
}

void peer_seal(union packet *packet)
{
    size_t header_size = ip_header_size(packet), length = get16(packet->ip.length);
    int field = packet->ip.protocol == PROTOCOL_TCP ? 16 : packet->ip.protocol == PROTOCOL_UDP ? 6 : 2;

    if (get16(packet->ethernet.type) != ETHERTYPE_IP)
        return;
    if (length >= header_size && length <= IP_PACKET_MAX)
        put16(packet->bytes + AFTER_ETHERNET + header_size + field, payload_checksum(packet));
    put16(packet->ip.checksum, peer_checksum(0, packet->bytes + AFTER_ETHERNET, header_size));
}

void peer_deliver_unsealed(const union packet *packet, size_t length)
{
    arriving = *packet;
    arriving_length = MIN(length, sizeof arriving);
    sent_count = 0;
    net_poll();
    net_poll();
}

void peer_deliver(union packet packet)
{
    peer_seal(&packet);
    peer_deliver_unsealed(&packet, AFTER_ETHERNET + get16(packet.ip.length));
}

void peer_wait(int ticks)
{
    sent_count = 0;
    net_poll();
    for (; ticks > 0; ticks -= 6) {
        clock_now += 6;
        net_poll();
    }
}

void peer_accept(struct segment syn)
{
    peer_reset();
    arp_find_hop(peer_ip);
    peer_deliver(peer_arp_reply());
    tcp_connect(peer_ip, PEER_PORT);
    syn.flags = SYN | ACK;
    syn.acknowledgment = FIRST_SEQUENCE + 1;
    peer_deliver(peer_segment(syn));
}
