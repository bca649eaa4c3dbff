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
    static const uint8_t options[] = {51, 4, 0, 0, 0, 80, 3, 8, 10, 0, 0, 7, 10, 0, 0, 8, 255};

    peer_deliver(peer_dhcp_reply(DHCP_ACK, options, sizeof options));
    assert_true(ip_is_ours(client_ip));
    assert_int_equal(ip_config.gateway[3], 7);
}

static int bind_lease(void **state)
{
    union packet foreign = peer_dhcp_reply(DHCP_OFFER, NULL, 0);

    reset(state);
    dhcp_start();
    foreign.dhcp.id[0]++;
    peer_deliver(foreign);
    assert_dhcp_sent(DHCP_DISCOVER, broadcast);
    peer_deliver(peer_dhcp_reply(DHCP_OFFER, NULL, 0));
    assert_dhcp_sent(DHCP_REQUEST, broadcast);
    grant_80_seconds();
    return 0;
}

static void a_lease_is_renewed_then_rebound_then_given_up(void **state)
{
    (void)state;
    peer_wait(SECONDS(39));
    assert_int_equal(sent_count, 0);
    peer_wait(SECONDS(1));
    assert_dhcp_sent(DHCP_REQUEST, peer_ip);
    grant_80_seconds();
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_checksum_is_right_at_every_length),
        cmocka_unit_test_setup(damaged_and_foreign_packets_are_dropped, reset),
        cmocka_unit_test_setup(ip_options_are_skipped, reset),
        cmocka_unit_test_setup(another_network_is_reached_through_the_gateway, reset),
        cmocka_unit_test_setup(a_lease_is_renewed_then_rebound_then_given_up, bind_lease),
        cmocka_unit_test_setup(a_refused_lease_is_dropped_at_once, bind_lease),
        cmocka_unit_test_setup(a_name_is_found_behind_an_alias, reset),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
