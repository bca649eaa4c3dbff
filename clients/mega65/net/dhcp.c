#include "clients/mega65/net/dhcp.h"

#include "clients/mega65/machine/clock.h"
#include "clients/mega65/machine/random.h"
#include "clients/mega65/net/arp.h"
#include "clients/mega65/net/ip.h"
#include <string.h>

enum { BOOT_REQUEST = 1, BOOT_REPLY = 2, HARDWARE_ETHERNET = 1, FLAG_BROADCAST = 0x80, MESSAGE_SIZE = 300 };
enum { DISCOVER = 1, OFFER = 2, REQUEST = 3, DECLINE = 4, ACK = 5, NAK = 6 };
enum {
    OPTION_PAD = 0,
    OPTION_NETMASK = 1,
    OPTION_ROUTER = 3,
    OPTION_NAME_SERVER = 6,
    OPTION_HOST_NAME = 12,
    OPTION_WANTED_ADDRESS = 50,
    OPTION_LEASE = 51,
    OPTION_TYPE = 53,
    OPTION_SERVER = 54,
    OPTION_WISHES = 55,
    OPTION_RENEWAL = 58,
    OPTION_END = 255
};

/* In seconds. Taking a long lease for a shorter one does no harm, and keeps it within 16 bits. */
enum { RETRY = 2, SHORTEST_LEASE = 8, LONGEST_LEASE = 30000 };
/* Also in seconds, from sections 4.1 and 3.1 of the RFC. */
enum { FIRST_BACKOFF = 4, LONGEST_BACKOFF = 64, REQUEST_TIMEOUT = 24, PAUSE_AFTER_DECLINE = 10 };

static const uint8_t cookie[] = {99, 130, 83, 99};

static enum { STOPPED, SELECTING, REQUESTING, PROBING, BOUND } state;
static uint8_t id[4], offered[IP_SIZE], server[IP_SIZE], server_mac[MAC_SIZE];
static uint16_t next_second;
static uint16_t age, send_at_age, lease; /* In seconds since the state was entered. */
static uint8_t backoff;

static uint8_t *next_option;
static uint16_t message_end;

static void add_option(uint8_t code, const void *value, uint8_t size)
{
    next_option[0] = code;
    next_option[1] = size;
    memcpy(next_option + 2, value, size);
    next_option += 2 + size;
}

static void send(uint8_t type)
{
    static const uint8_t wishes[] = {OPTION_NETMASK, OPTION_ROUTER, OPTION_NAME_SERVER};
    static const char host_name[] = "mega65";

    memset(outgoing.bytes + AFTER_UDP, 0, MESSAGE_SIZE);
    outgoing.dhcp.operation = BOOT_REQUEST;
    outgoing.dhcp.hardware = HARDWARE_ETHERNET;
    outgoing.dhcp.mac_size = MAC_SIZE;
    memcpy(outgoing.dhcp.id, id, sizeof id);
    if (state < PROBING)
        outgoing.dhcp.flags[0] = FLAG_BROADCAST;
    copy_ip(outgoing.dhcp.client, ip_config.address);
    copy_mac(outgoing.dhcp.mac, ethernet_mac);
    memcpy(outgoing.dhcp.cookie, cookie, sizeof cookie);

    next_option = outgoing.bytes + sizeof outgoing.dhcp;
    add_option(OPTION_TYPE, &type, 1);
    if (type != DECLINE) {
        add_option(OPTION_WISHES, wishes, sizeof wishes);
        add_option(OPTION_HOST_NAME, host_name, sizeof host_name - 1);
    }
    if (state == REQUESTING || state == PROBING) {
        add_option(OPTION_WANTED_ADDRESS, offered, IP_SIZE);
        add_option(OPTION_SERVER, server, IP_SIZE);
    }
    *next_option = OPTION_END;

    /* In the last eighth of the lease, any server will do. */
    if (state == BOUND && age < lease - lease / 8)
        ip_address_to(server_mac, server);
    else
        ip_address_to(broadcast, broadcast);
    udp_send(DHCP_CLIENT_PORT, DHCP_SERVER_PORT, MESSAGE_SIZE);
}

static void enter(uint8_t new_state)
{
    state = new_state;
    age = send_at_age = 0;
    backoff = FIRST_BACKOFF;
    next_second = clock_now + SECONDS(1);
}

void dhcp_stop(void)
{
    memset(&ip_config, 0, sizeof ip_config);
    arp_probe_state = PROBE_IDLE;
    state = STOPPED;
}

void dhcp_start(void)
{
    dhcp_stop();
    random_fill(id, sizeof id);
    enter(SELECTING);
}

void dhcp_hurry(void)
{
    if (state == SELECTING && backoff != FIRST_BACKOFF)
        enter(SELECTING);
}

/* Each wait is twice the last, give or take a second. */
static void back_off(void)
{
    uint8_t noise;

    random_fill(&noise, 1);
    if (state == SELECTING)
        age = 0; /* This state has no end, and must not overflow. */
    send_at_age = age + backoff - 1 + noise % 3;
    if (backoff != LONGEST_BACKOFF)
        backoff *= 2;
}

static void finish_probing(void)
{
    if (arp_probe_state == PROBE_IDLE) {
        state = BOUND;
    } else if (arp_probe_state == PROBE_TAKEN) {
        send(DECLINE);
        dhcp_start();
        arp_probe_state = PROBE_TAKEN; /* The reason, for as long as there is no better address. */
        send_at_age = PAUSE_AFTER_DECLINE;
    }
}

void dhcp_poll(void)
{
    if (state == PROBING)
        finish_probing();
    if (state == STOPPED || state == PROBING)
        return;
    if (CLOCK_REACHED(next_second)) {
        next_second += SECONDS(1);
        ++age;
    }
    if (state != SELECTING && age >= (state == BOUND ? lease : REQUEST_TIMEOUT))
        dhcp_start();
    if (age < send_at_age)
        return;
    if (state == BOUND)
        send_at_age = age + RETRY + (lease - age) / 4;
    else
        back_off();
    send(state == SELECTING ? DISCOVER : REQUEST);
}

/* The option's value, if the message has it with at least `size` bytes. */
static const uint8_t *find_option(uint8_t code, uint8_t size)
{
    uint16_t at = sizeof incoming.dhcp;
    const uint8_t *option;

    while (at + 2 <= message_end) {
        option = incoming.bytes + at;
        if (option[0] == OPTION_PAD) {
            ++at;
            continue;
        }
        at += 2 + option[1];
        if (option[0] == OPTION_END || at > message_end)
            break;
        if (option[0] == code && option[1] >= size)
            return option + 2;
    }
    return NULL;
}

static void take_address(uint8_t *address, uint8_t code)
{
    const uint8_t *value = find_option(code, IP_SIZE);

    if (value)
        copy_ip(address, value);
}

static uint16_t seconds_up_to(uint16_t most, uint8_t code)
{
    const uint8_t *value = find_option(code, 4);

    return value && get32(value) < most ? get16(value + 2) : most;
}

static void take_name_servers(void)
{
    const uint8_t *list = find_option(OPTION_NAME_SERVER, IP_SIZE);
    uint8_t size;

    if (!list)
        return;
    size = list[-1] / IP_SIZE * IP_SIZE;
    memset(ip_config.name_servers, 0, sizeof ip_config.name_servers);
    memcpy(ip_config.name_servers, list, size < sizeof ip_config.name_servers ? size : sizeof ip_config.name_servers);
}

static void take_lease(void)
{
    take_address(ip_config.netmask, OPTION_NETMASK);
    take_address(ip_config.gateway, OPTION_ROUTER);
    take_name_servers();
    take_address(server, OPTION_SERVER);
    copy_mac(server_mac, incoming.ethernet.source);
    enter(BOUND);
    if (!ip_is_ours(incoming.dhcp.yours)) {
        copy_ip(offered, incoming.dhcp.yours);
        arp_claim(offered);
        state = PROBING;
    }
    lease = seconds_up_to(LONGEST_LEASE, OPTION_LEASE);
    if (lease < SHORTEST_LEASE)
        lease = SHORTEST_LEASE;
    send_at_age = seconds_up_to(lease / 2, OPTION_RENEWAL);
    if (send_at_age < RETRY)
        send_at_age = RETRY;
    /* A renewal is a new exchange, which late copies of this one's replies must not answer. */
    random_fill(id, sizeof id);
}

void dhcp_receive(uint16_t end)
{
    const uint8_t *type;

    message_end = end;
    type = find_option(OPTION_TYPE, 1);
    if (state == STOPPED || !type || incoming.dhcp.operation != BOOT_REPLY ||
        memcmp(incoming.dhcp.id, id, sizeof id) != 0 || !same_mac(incoming.dhcp.mac, ethernet_mac) ||
        memcmp(incoming.dhcp.cookie, cookie, sizeof cookie) != 0)
        return;

    if (state == SELECTING) {
        if (*type == OFFER && ip_is_set(incoming.dhcp.yours)) {
            copy_ip(offered, incoming.dhcp.yours);
            take_address(server, OPTION_SERVER);
            enter(REQUESTING);
        }
    } else if (*type == ACK && ip_is_set(incoming.dhcp.yours)) {
        take_lease();
    } else if (*type == NAK) {
        dhcp_start();
        send_at_age = RETRY; /* Or a server that offers and then refuses would be flooded. */
    }
}
