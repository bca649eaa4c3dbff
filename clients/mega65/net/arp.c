#include "clients/mega65/net/arp.h"

#include "clients/mega65/machine/clock.h"
#include "clients/mega65/net/ip.h"
#include <string.h>

enum { REQUEST = 1, REPLY = 2, RETRY = SECONDS(1), PROBES = 2, PROBE_WAIT = MILLISECONDS(200) };

/* Ethernet, IPv4, the sizes of their addresses, and the high byte of the operation. */
static const uint8_t format[] = {0, 1, 8, 0, MAC_SIZE, IP_SIZE, 0};

enum arp_state arp_state;
uint8_t arp_hop[IP_SIZE], arp_hop_mac[MAC_SIZE];
enum arp_probe_state arp_probe_state;

static uint16_t ask_at, probe_at;
static uint8_t claimed[IP_SIZE], probes_left;

static void send(uint8_t operation, const uint8_t *mac, const uint8_t *address)
{
    copy_mac(outgoing.ethernet.destination, mac);
    memcpy(outgoing.arp.format, format, sizeof format);
    outgoing.arp.operation = operation;
    copy_mac(outgoing.arp.sender_mac, ethernet_mac);
    copy_ip(outgoing.arp.sender, ip_config.address);
    copy_mac(outgoing.arp.target_mac, mac);
    copy_ip(outgoing.arp.target, address);
    packet_send(ETHERTYPE_ARP, sizeof outgoing.arp);
}

bool arp_find_hop(const uint8_t *destination)
{
    bool is_remote = ((get32(destination) ^ get32(ip_config.address)) & get32(ip_config.netmask)) != 0;

    if (is_remote)
        destination = ip_config.gateway;
    copy_ip(arp_hop, destination);
    arp_state = ip_is_set(arp_hop) ? ARP_ASKING : ARP_IDLE;
    ask_at = clock_now;
    return arp_state == ARP_ASKING;
}

void arp_stop(void)
{
    arp_state = ARP_IDLE;
}

void arp_claim(const uint8_t *address)
{
    memset(ip_config.address, 0, IP_SIZE); /* A probe comes from no address, so that it misleads no one's cache. */
    copy_ip(claimed, address);
    probes_left = PROBES;
    probe_at = clock_now;
    arp_probe_state = PROBE_ASKING;
}

static void probe(void)
{
    probe_at = clock_now + PROBE_WAIT;
    if (probes_left == 0) {
        copy_ip(ip_config.address, claimed);
        arp_probe_state = PROBE_IDLE;
    }
    --probes_left;
    send(REQUEST, broadcast, claimed);
}

/* Its owner has spoken, or another machine is probing for it too. */
static bool is_rival(void)
{
    const uint8_t *address = ip_is_set(incoming.arp.sender) ? incoming.arp.sender : incoming.arp.target;

    return same_ip(address, claimed) && !same_mac(incoming.arp.sender_mac, ethernet_mac);
}

void arp_poll(void)
{
    if (arp_probe_state == PROBE_ASKING && CLOCK_REACHED(probe_at))
        probe();
    if (arp_state == ARP_ASKING && CLOCK_REACHED(ask_at)) {
        ask_at = clock_now + RETRY;
        send(REQUEST, broadcast, arp_hop);
    }
}

void arp_receive(uint16_t frame_length)
{
    if (frame_length < sizeof incoming.arp || memcmp(incoming.arp.format, format, sizeof format) != 0)
        return;
    if (arp_probe_state == PROBE_ASKING && is_rival())
        arp_probe_state = PROBE_TAKEN;
    /* Also once it is found, so that a router that is replaced can announce itself. */
    if (arp_state != ARP_IDLE && same_ip(incoming.arp.sender, arp_hop)) {
        copy_mac(arp_hop_mac, incoming.arp.sender_mac);
        arp_state = ARP_FOUND;
    }
    if (incoming.arp.operation == REQUEST && ip_is_ours(incoming.arp.target))
        send(REPLY, incoming.arp.sender_mac, incoming.arp.sender);
}
