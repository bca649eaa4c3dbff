#include "clients/mega65/net/net.h"

#include "clients/mega65/net/arp.h"
#include "clients/mega65/net/dhcp.h"
#include "clients/mega65/net/dns.h"
#include "clients/mega65/net/ip.h"
#include "clients/mega65/net/tcp.h"

bool net_heard_traffic;

static void receive_ip(uint16_t frame_length)
{
    uint8_t protocol = incoming.ip.protocol;
    uint16_t length = ip_accept(frame_length);

    if (length == 0)
        return;
    /* An offer is addressed to everyone, or to an address that is not ours yet. */
    if (protocol == PROTOCOL_UDP && get16(incoming.udp.destination) == DHCP_CLIENT_PORT)
        dhcp_receive(AFTER_IP + length);
    else if (!ip_is_ours(incoming.ip.destination))
        return;
    else if (protocol == PROTOCOL_TCP)
        tcp_receive(length);
    else if (protocol == PROTOCOL_ICMP)
        ip_answer_ping(length);
    else if (protocol == PROTOCOL_UDP && get16(incoming.udp.source) == DNS_PORT)
        dns_receive(AFTER_IP + length);
}

void net_poll(void)
{
    uint16_t length, type;

    arp_poll();
    dhcp_poll();
    dns_poll();
    tcp_poll();

    length = ethernet_receive(incoming.bytes);
    if (length < AFTER_ETHERNET)
        return;
    net_heard_traffic = true;
    /* The hardware filters by address, but Xemu does not. */
    if (!same_mac(incoming.ethernet.destination, ethernet_mac) && !same_mac(incoming.ethernet.destination, broadcast))
        return;
    type = get16(incoming.ethernet.type);
    if (type == ETHERTYPE_ARP)
        arp_receive(length);
    else if (type == ETHERTYPE_IP)
        receive_ip(length);
}
