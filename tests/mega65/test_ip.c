/* The client's IP, ARP, DHCP and DNS against a scripted peer. */
#include "clients/mega65/machine/clock.h"
#include "clients/mega65/net/arp.h"
#include "clients/mega65/net/checksum.h"
#include "clients/mega65/net/dhcp.h"
#include "clients/mega65/net/dns.h"
#include "clients/mega65/net/ip.h"
#include "tests/mega65/peer.h"
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

static const uint8_t echo[] = {8, 0, 0, 0, 1, 2, 3, 4, 5};

static int reset(void **state)
{
    (void)state;
    peer_reset();
    return 0;
}

static void the_checksum_is_right_at_every_length(void **state)
{
    uint8_t bytes[IP_PACKET_MAX];

    (void)state;
    for (size_t length = 0; length < sizeof bytes; length++) {
        assert_int_equal(checksum(length, bytes, length), peer_checksum(length, bytes, length));
        bytes[length] = length < 600 ? 0xff : length * 37;
    }
}

static void damaged_and_foreign_packets_are_dropped(void **state)
{
    const union packet ping = peer_ip_packet(PROTOCOL_ICMP, echo, sizeof echo);
    union packet changed[] = {ping, ping, ping, ping}, sealed = ping;
    size_t length = AFTER_IP + sizeof echo;

    (void)state;
    changed[0].ethernet.destination[5]++;
    changed[1].ip.destination[3]++;
    changed[2].ip.fragment[0] = 0x20;
    changed[3].ip.version_and_size = 0x65;
    for (int i = 0; i < 4; i++) {
        peer_deliver(changed[i]);
        assert_int_equal(sent_count, 0);
    }
    peer_seal(&sealed);
    for (size_t at = AFTER_ETHERNET; at < length; at++) {
        sealed.bytes[at] ^= 1;
        peer_deliver_unsealed(&sealed, length);
        assert_int_equal(sent_count, 0);
        sealed.bytes[at] ^= 1;
        peer_deliver_unsealed(&sealed, at);
        assert_int_equal(sent_count, 0);
    }
    peer_deliver_unsealed(&sealed, length);
    assert_int_equal(sent_count, 1);
}

static void ip_options_are_skipped(void **state)
{
    static const uint8_t options_and_echo[] = {1, 1, 1, 0, 8, 0, 0, 0, 1, 2, 3, 4, 5};
    union packet ping = peer_ip_packet(PROTOCOL_ICMP, options_and_echo, sizeof options_and_echo);

    (void)state;
    ping.ip.version_and_size++;
    peer_deliver(ping);
    assert_int_equal(sent_count, 1);
    assert_memory_equal(sent[0].bytes + sizeof sent->icmp, echo + 4, 5);
}

static void another_network_is_reached_through_the_gateway(void **state)
{
    static const uint8_t far_away[] = {10, 0, 1, 1};
    union packet reply = peer_arp_reply();

    (void)state;
    memset(ip_config.netmask, 255, 3);
    assert_false(arp_find_hop(far_away));
    copy_ip(ip_config.gateway, peer_ip);
    assert_true(arp_find_hop(far_away));
    peer_wait(SECONDS(2));
    assert_int_equal(sent_count, 3);
    assert_memory_equal(sent[0].arp.target, peer_ip, IP_SIZE);
    peer_deliver(reply);
    assert_memory_equal(arp_hop_mac, peer_mac, MAC_SIZE);
    reply.arp.sender_mac[5] = 9;
    peer_deliver(reply);
    assert_int_equal(arp_hop_mac[5], 9);
}

static void assert_dhcp_sent(uint8_t type, const uint8_t *to)
{
    assert_true(sent_count > 0);
    assert_int_equal(sent[sent_count - 1].bytes[sizeof sent->dhcp + 2], type);
    assert_memory_equal(sent[sent_count - 1].ip.destination, to, IP_SIZE);
}

static void grant_80_seconds(void)
{
    static const uint8_t options[] = {51, 4, 0, 0, 0, 80, 3, 8, 10, 0, 0,  7, 10, 0, 0, 8, /* Then name servers. */
                                      6,  8, 9, 9, 9, 9,  8, 8, 8,  8, 255};

    peer_deliver(peer_dhcp_reply(DHCP_ACK, options, sizeof options));
}

static void get_as_far_as_probing(void)
{
    union packet foreign = peer_dhcp_reply(DHCP_OFFER, NULL, 0);

    peer_reset();
    dhcp_start();
    foreign.dhcp.id[0]++;
    peer_deliver(foreign);
    assert_dhcp_sent(DHCP_DISCOVER, broadcast);
    peer_deliver(peer_dhcp_reply(DHCP_OFFER, NULL, 0));
    assert_dhcp_sent(DHCP_REQUEST, broadcast);
    grant_80_seconds();
    assert_false(ip_is_ours(client_ip));
    assert_int_equal(get16(sent[0].ethernet.type), ETHERTYPE_ARP);
    assert_false(ip_is_set(sent[0].arp.sender));
    assert_memory_equal(sent[0].arp.target, client_ip, IP_SIZE);
}

static int bind_lease(void **state)
{
    (void)state;
    get_as_far_as_probing();
    peer_deliver(peer_arp_reply()); /* About another address. */
    peer_wait(MILLISECONDS(500));
    assert_true(ip_is_ours(client_ip));
    assert_memory_equal(sent[sent_count - 1].arp.sender, client_ip, IP_SIZE);
    assert_int_equal(ip_config.gateway[3], 7);
    assert_memory_equal(ip_config.name_servers, "\11\11\11\11\10\10\10\10\0", 9);
    return 0;
}

static void an_address_in_use_is_declined(void **state)
{
    static const uint8_t decline[] = {53, 1, DHCP_DECLINE, 50, 4, 10, 0, 0, 2, 54, 4, 10, 0, 0, 1, 255};
    union packet rivals[] = {peer_arp_reply(), peer_arp_reply()};

    (void)state;
    copy_ip(rivals[0].arp.sender, client_ip);
    rivals[1].arp.operation = 1;
    memset(rivals[1].arp.sender, 0, IP_SIZE);
    for (int i = 0; i < 2; i++) {
        get_as_far_as_probing();
        peer_deliver(rivals[i]);
        assert_dhcp_sent(DHCP_DECLINE, broadcast);
        assert_memory_equal(sent[0].bytes + sizeof sent->dhcp, decline, sizeof decline);
        assert_false(ip_is_set(sent[0].dhcp.client));
        peer_wait(SECONDS(10) - 6);
        assert_int_equal(sent_count, 0);
        peer_wait(6);
        assert_dhcp_sent(DHCP_DISCOVER, broadcast);
        assert_false(ip_is_ours(client_ip));
    }
}

static int seconds_to_next_frame(void)
{
    int seconds = 0;

    for (sent_count = 0; sent_count == 0; seconds++)
        peer_wait(SECONDS(1));
    return seconds;
}

static void dhcp_backs_off_until_the_link_shows_life(void **state)
{
    (void)state;
    dhcp_start();
    peer_wait(0);
    for (int i = 0; i < 1100; i++) /* Past 65,536 seconds. */
        assert_int_equal(seconds_to_next_frame(), (i < 4 ? 4 << i : 64) - 1 + RANDOM % 3);

    peer_link_is_down = true;
    peer_wait(0);
    peer_link_is_down = false;
    peer_wait(6);
    assert_dhcp_sent(DHCP_DISCOVER, broadcast);
    assert_in_range(seconds_to_next_frame(), 3, 5);
    peer_deliver(peer_arp_reply());
    assert_dhcp_sent(DHCP_DISCOVER, broadcast);
    peer_deliver(peer_arp_reply());
    assert_int_equal(sent_count, 0);
}

static void a_lease_is_renewed_then_rebound_then_given_up(void **state)
{
    (void)state;
    peer_wait(SECONDS(39));
    assert_int_equal(sent_count, 0);
    peer_wait(MILLISECONDS(500));
    assert_dhcp_sent(DHCP_REQUEST, peer_ip);
    grant_80_seconds();
    assert_true(ip_is_ours(client_ip));
    peer_wait(SECONDS(79));
    assert_dhcp_sent(DHCP_REQUEST, broadcast);
    assert_true(ip_is_ours(client_ip));
    peer_wait(SECONDS(1));
    assert_dhcp_sent(DHCP_DISCOVER, broadcast);
    assert_false(ip_is_ours(client_ip));
}

static void a_refused_lease_is_dropped_at_once(void **state)
{
    (void)state;
    peer_wait(SECONDS(40));
    peer_deliver(peer_dhcp_reply(DHCP_NAK, NULL, 0));
    assert_false(ip_is_ours(client_ip));
    peer_wait(SECONDS(2));
    assert_dhcp_sent(DHCP_DISCOVER, broadcast);
}

static void a_name_is_found_behind_an_alias(void **state)
{
    static const char records[] = "\xc0\x0c\0\5\0\1\0\0\0\0\0\4\1b\xc0\x0c"
                                  "\1b\xc0\x0c\0\1\0\1\0\0\0\0\0\4\1\2\3\4";
    union packet foreign = peer_dns_reply(2, records, sizeof records - 1);

    (void)state;
    assert_true(dns_start("a.bc."));
    peer_deliver(peer_arp_reply());
    assert_memory_equal(sent[1].bytes + sizeof sent->dns, "\1a\2bc\0\0\1\0\1", 10);
    foreign.dns.id[0]++;
    peer_deliver(foreign);
    assert_int_equal(dns_state, DNS_ASKING);
    peer_deliver(peer_dns_reply(2, records, sizeof records - 1));
    assert_int_equal(dns_state, DNS_FOUND);
    assert_memory_equal(dns_address, "\1\2\3\4", IP_SIZE);

    for (size_t cut = 0; cut < sizeof records - 1; cut++) {
        dns_start("a");
        peer_deliver(peer_dns_reply(2, records, cut));
        assert_int_equal(dns_state, DNS_SERVER_FAILED);
    }
}

/* Lets ARP find the name server whose turn it is, which must then be asked. */
static void assert_turn_of(uint8_t host)
{
    union packet reply = peer_arp_reply();

    reply.arp.sender[3] = host;
    peer_deliver(reply);
    assert_int_equal(get16(sent[sent_count - 1].udp.destination), DNS_PORT);
    assert_int_equal(sent[sent_count - 1].ip.destination[3], host);
}

static void answer_from(uint8_t host, uint8_t result)
{
    static const char record[] = "\xc0\x0c\0\1\0\1\0\0\0\0\0\4\1\2\3\4";
    union packet reply = peer_dns_reply(1, record, sizeof record - 1);

    reply.ip.source[3] = host;
    reply.dns.result = result;
    peer_deliver(reply);
}

static void every_name_server_gets_a_turn(void **state)
{
    enum { SERVER_FAILURE = 2, REFUSED = 5 };
    /* One with no route, one that is off, one that is slow, and one that refuses. */
    static const uint8_t servers[] = {9, 9, 9, 9, 10, 0, 0, 5, 10, 0, 0, 6, 10, 0, 0, 7};

    (void)state;
    memset(ip_config.netmask, 255, 3);
    memcpy(ip_config.name_servers, servers, sizeof servers);
    assert_true(dns_start("a"));
    peer_wait(SECONDS(2));
    assert_turn_of(6);
    peer_wait(SECONDS(2));
    assert_turn_of(7);
    answer_from(7, REFUSED);
    assert_turn_of(5);
    answer_from(8, 0);
    assert_int_equal(dns_state, DNS_ASKING);
    answer_from(6, 0);
    assert_int_equal(dns_state, DNS_FOUND);

    assert_true(dns_start("a"));
    for (int host = 5; host <= 7; host++) {
        assert_turn_of(host);
        answer_from(host, SERVER_FAILURE);
    }
    assert_int_equal(dns_state, DNS_SERVER_FAILED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_checksum_is_right_at_every_length),
        cmocka_unit_test_setup(damaged_and_foreign_packets_are_dropped, reset),
        cmocka_unit_test_setup(ip_options_are_skipped, reset),
        cmocka_unit_test_setup(another_network_is_reached_through_the_gateway, reset),
        cmocka_unit_test_setup(a_lease_is_renewed_then_rebound_then_given_up, bind_lease),
        cmocka_unit_test_setup(a_refused_lease_is_dropped_at_once, bind_lease),
        cmocka_unit_test(an_address_in_use_is_declined),
        cmocka_unit_test_setup(dhcp_backs_off_until_the_link_shows_life, reset),
        cmocka_unit_test_setup(a_name_is_found_behind_an_alias, reset),
        cmocka_unit_test_setup(every_name_server_gets_a_turn, reset),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
