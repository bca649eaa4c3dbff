#include "clients/mega65/connect.h"

#include "clients/mega65/machine/clock.h"
#include "clients/mega65/net/arp.h"
#include "clients/mega65/net/dhcp.h"
#include "clients/mega65/net/dns.h"
#include "clients/mega65/net/ip.h"
#include "clients/mega65/net/net.h"
#include "clients/mega65/net/tcp.h"
#include "clients/mega65/settings.h"
#include <string.h>

/* For each step. Any may be the first to use the link, which can take several seconds to come up. */
enum { TIMEOUT = SECONDS(20) };
enum { LOOPBACK_NETWORK = 127 };

enum connect_step connect_step;
uint8_t connect_server[IP_SIZE];

static bool may_keep_address;
static uint16_t deadline;

void connect_start(bool keep_address)
{
    may_keep_address = keep_address;
    connect_step = STEP_SETTINGS;
}

void connect_stop(void)
{
    tcp_close();
    dns_stop();
    arp_stop();
}

static void begin(enum connect_step step)
{
    connect_step = step;
    deadline = clock_now + TIMEOUT;
}

static enum fault fault_if_late(enum fault fault)
{
    if (!CLOCK_REACHED(deadline))
        return FAULT_NONE;
    return net_has_no_link ? FAULT_NO_LINK : fault;
}

static bool parse_optional(uint8_t *address, const char *text)
{
    return *text == '\0' || settings_parse_ip(address, text);
}

static bool use_typed_network(void)
{
    static const uint8_t usual_netmask[IP_SIZE] = {255, 255, 255, 0};
    uint8_t address[IP_SIZE];

    dhcp_stop();
    copy_ip(ip_config.netmask, usual_netmask);
    if (!parse_optional(ip_config.netmask, typed_network.netmask) ||
        !parse_optional(ip_config.gateway, typed_network.gateway))
        return false;
    copy_ip(ip_config.name_servers, ip_config.gateway);
    if (!parse_optional(ip_config.name_servers, typed_network.name_server) ||
        !settings_parse_ip(address, typed_network.address) || !ip_is_set(address))
        return false;
    arp_claim(address);
    return true;
}

/* The server prints its address as host:port, so that is what people type. The port moves to its own line. */
static enum fault check_server(void)
{
    char *colon = strchr(settings.host, ':');

    if (colon) {
        if (settings_parse_port(colon + 1) == 0 || strlen(colon) > sizeof settings.port)
            return FAULT_BAD_SERVER;
        memcpy(settings.port, colon + 1, strlen(colon));
        *colon = '\0';
    }
    if (settings.host[0] == '\0')
        return FAULT_NO_SERVER;
    if (settings_parse_port(settings.port) == 0)
        return FAULT_BAD_PORT;
    if (!settings_parse_ip(connect_server, settings.host))
        return settings.host[strspn(settings.host, "0123456789.")] == '\0' ? FAULT_BAD_SERVER : FAULT_NONE;
    return connect_server[0] == 0 || connect_server[0] == LOOPBACK_NETWORK ? FAULT_LOCAL_SERVER : FAULT_NONE;
}

static enum fault begin_address(void)
{
    enum fault fault = check_server();

    if (fault != FAULT_NONE)
        return fault;
    if (typed_network.address[0] != '\0') {
        if (!use_typed_network())
            return FAULT_BAD_ADDRESS;
    } else if (!may_keep_address) {
        dhcp_start();
    }
    begin(STEP_ADDRESS);
    return FAULT_NONE;
}

static enum fault begin_route(void)
{
    begin(STEP_ROUTE);
    return arp_find_hop(connect_server) ? FAULT_NONE : FAULT_NO_GATEWAY;
}

static enum fault poll_address(void)
{
    if (arp_probe_state == PROBE_TAKEN && typed_network.address[0] != '\0')
        return FAULT_ADDRESS_TAKEN;
    if (!ip_is_set(ip_config.address))
        return fault_if_late(arp_probe_state == PROBE_TAKEN ? FAULT_ADDRESS_TAKEN : FAULT_NO_DHCP);
    if (settings_parse_ip(connect_server, settings.host))
        return begin_route();
    begin(STEP_NAME);
    return dns_start(settings.host) ? FAULT_NONE : FAULT_NO_NAME_SERVER;
}

static enum fault poll_name(void)
{
    if (dns_state == DNS_ASKING)
        return fault_if_late(dns_has_asked ? FAULT_DNS_FAILED : FAULT_NO_NAME_SERVER);
    if (dns_state != DNS_FOUND)
        return dns_state == DNS_NO_SUCH_NAME ? FAULT_NO_SUCH_NAME : FAULT_DNS_FAILED;
    copy_ip(connect_server, dns_address);
    return begin_route();
}

static enum fault poll_route(void)
{
    if (arp_state != ARP_FOUND)
        return fault_if_late(FAULT_NO_HOP);
    begin(STEP_CONNECT);
    tcp_connect(connect_server, settings_parse_port(settings.port));
    return FAULT_NONE;
}

static enum fault poll_connect(void)
{
    if (tcp_state == TCP_RESET)
        return FAULT_REFUSED;
    if (tcp_state < TCP_CONNECTING)
        return net_has_no_link ? FAULT_NO_LINK : FAULT_NO_ANSWER;
    if (tcp_state != TCP_CONNECTING)
        connect_step = STEP_CONNECTED;
    return FAULT_NONE;
}

enum fault connect_poll(void)
{
    switch (connect_step) {
    case STEP_SETTINGS:
        return begin_address();
    case STEP_ADDRESS:
        return poll_address();
    case STEP_NAME:
        return poll_name();
    case STEP_ROUTE:
        return poll_route();
    default:
        return poll_connect();
    }
}
