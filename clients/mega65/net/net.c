#include "clients/mega65/net/net.h"

#include "clients/mega65/net/arp.h"
#include "clients/mega65/net/dhcp.h"
#include "clients/mega65/net/dns.h"
#include "clients/mega65/net/ip.h"
#include "clients/mega65/net/tcp.h"

bool net_has_no_link;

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

/* Nothing that was sent before the link came up has arrived. Nor, perhaps, has anything before the first frame was
 * heard: a switch that runs spanning tree passes nothing either way for half a minute. */
static void watch_link(bool has_frame)
{
    static bool was_down, has_heard;
    bool is_down = ethernet_link_is_down();

    if (is_down != was_down) {
        was_down = net_has_no_link = is_down;
        has_heard = false;
        if (!is_down)
            dhcp_hurry();
    }
    if (has_frame && !has_heard) {
        has_heard = true;
        net_has_no_link = false;
        dhcp_hurry();
    }
}

void net_poll(void)
{
    uint16_t length, type;

    arp_poll();
    dhcp_poll();
    dns_poll();
    tcp_poll();

    length = ethernet_receive(incoming.bytes);
    watch_link(length != 0);
    if (length < AFTER_ETHERNET)
        return;
    /* The hardware filters by address, but Xemu does not. */
    if (!same_mac(incoming.ethernet.destination, ethernet_mac) && !same_mac(incoming.ethernet.destination, broadcast))
        return;
    type = get16(incoming.ethernet.type);
    if (type == ETHERTYPE_ARP)
        arp_receive(length);
    else if (type == ETHERTYPE_IP)
        receive_ip(length);
}
