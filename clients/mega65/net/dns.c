#include "clients/mega65/net/dns.h"

#include "clients/mega65/machine/clock.h"
#include "clients/mega65/machine/random.h"
#include "clients/mega65/net/arp.h"
#include "clients/mega65/net/ip.h"
#include <string.h>

enum { FLAG_RECURSE = 0x01, FLAG_REPLY = 0x80, RESULT_MASK = 0x0f, RESULT_NO_SUCH_NAME = 3, LABEL_POINTER = 0xc0 };
enum { RETRY = SECONDS(1), TURN = SECONDS(2) };

/* After its name a record has a type, a class, a time to live and the size of its data. */
enum { RECORD_DATA_SIZE = 8, RECORD_DATA = 10 };
static const uint8_t internet_address[] = {0, 1, 0, 1};

enum dns_state dns_state;
uint8_t dns_address[IP_SIZE];
bool dns_has_asked;

static const char *wanted;
static uint8_t id[2];
static uint16_t port, ask_at, turn_ends;

static uint8_t servers[sizeof ip_config.name_servers]; /* One that has failed is emptied. */
static uint8_t turn;                                   /* Where the one that is being asked starts. */

/* Passes the turn on, to the same server if there is no other. False if none is left that has a route. */
static bool take_turn(void)
{
    uint8_t tries;

    for (tries = 0; tries != NAME_SERVERS_MAX; ++tries) {
        turn = (turn + IP_SIZE) % sizeof servers;
        if (!ip_is_set(servers + turn))
            continue;
        if (arp_find_hop(servers + turn)) {
            ask_at = clock_now;
            turn_ends = clock_now + TURN;
            return true;
        }
    }
    return false;
}

bool dns_start(const char *name)
{
    memcpy(servers, ip_config.name_servers, sizeof servers);
    turn = sizeof servers - IP_SIZE;
    if (!take_turn())
        return false;
    wanted = name;
    random_fill(id, sizeof id);
    port = random_port();
    dns_has_asked = false;
    dns_state = DNS_ASKING;
    return true;
}

void dns_stop(void)
{
    dns_state = DNS_IDLE;
}

static void ask(void)
{
    uint8_t *label = outgoing.bytes + sizeof outgoing.dns, *end = label + 1;
    const char *name;

    memset(outgoing.bytes + AFTER_UDP, 0, sizeof outgoing.dns - AFTER_UDP + 1);
    memcpy(outgoing.dns.id, id, sizeof id);
    outgoing.dns.flags = FLAG_RECURSE;
    outgoing.dns.questions[1] = 1;
    for (name = wanted; *name != '\0'; ++name) {
        if (*name != '.') {
            *end++ = *name;
            ++*label;
        } else if (*label != 0) {
            label = end++;
            *label = 0;
        }
    }
    if (*label != 0)
        *end++ = 0;
    memcpy(end, internet_address, sizeof internet_address);
    ip_address_to(arp_hop_mac, servers + turn);
    udp_send(port, DNS_PORT, end + sizeof internet_address - (outgoing.bytes + AFTER_UDP));
}

void dns_poll(void)
{
    if (dns_state != DNS_ASKING)
        return;
    if (CLOCK_REACHED(turn_ends))
        take_turn();
    if (arp_state == ARP_FOUND && CLOCK_REACHED(ask_at)) {
        ask_at = clock_now + RETRY;
        dns_has_asked = true;
        ask();
    }
}

/* The result may lie beyond `end`. */
static uint16_t skip_name(uint16_t at, uint16_t end)
{
    uint8_t size;

    while (at < end) {
        size = incoming.bytes[at];
        if (size >= LABEL_POINTER)
            return at + 2;
        at += 1 + size;
        if (size == 0)
            break;
    }
    return at;
}

/* The name server has followed any aliases, so the first address among its answers is the one. */
static enum dns_state read_answers(uint16_t end)
{
    uint16_t at = skip_name(sizeof incoming.dns, end) + sizeof internet_address, size;
    uint8_t answers;
    const uint8_t *record;

    for (answers = incoming.dns.answers[1]; answers > 0; --answers) {
        at = skip_name(at, end) + RECORD_DATA;
        if (at > end)
            return DNS_SERVER_FAILED;
        record = incoming.bytes + (at - RECORD_DATA);
        size = get16(record + RECORD_DATA_SIZE);
        if (size > end - at)
            return DNS_SERVER_FAILED;
        if (size == IP_SIZE && memcmp(record, internet_address, sizeof internet_address) == 0) {
            copy_ip(dns_address, record + RECORD_DATA);
            return DNS_FOUND;
        }
        at += size;
    }
    return DNS_NO_SUCH_NAME;
}

/* A slow server may answer after its turn. */
static uint8_t *find_sender(void)
{
    uint8_t *server;

    for (server = servers; server != servers + sizeof servers; server += IP_SIZE) {
        if (ip_is_set(server) && same_ip(server, incoming.ip.source))
            return server;
    }
    return NULL;
}

void dns_receive(uint16_t end)
{
    uint8_t *sender = find_sender();
    uint8_t result = incoming.dns.result & RESULT_MASK;

    if (dns_state != DNS_ASKING || end < sizeof incoming.dns || !sender || get16(incoming.udp.destination) != port ||
        memcmp(incoming.dns.id, id, sizeof id) != 0 || !(incoming.dns.flags & FLAG_REPLY))
        return;
    if (result == RESULT_NO_SUCH_NAME)
        dns_state = DNS_NO_SUCH_NAME;
    else if (result != 0 || get16(incoming.dns.questions) != 1)
        dns_state = DNS_SERVER_FAILED;
    else
        dns_state = read_answers(end);
    if (dns_state != DNS_SERVER_FAILED)
        return;
    memset(sender, 0, IP_SIZE);
    if (take_turn())
        dns_state = DNS_ASKING;
}
