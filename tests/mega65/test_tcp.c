/* The client's TCP against a peer that does what Linux on a quiet network would not. */
#include "clients/mega65/machine/clock.h"
#include "clients/mega65/net/reassembly.h"
#include "clients/mega65/net/tcp.h"
#include "protocol/common.h"
#include "tests/fuzz/fuzz.h"
#include "tests/mega65/peer.h"
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

/* Of the peer's first byte of data. The client's is 0. */
#define START 0xfffff000U

static int open_connection(void **state)
{
    (void)state;
    peer_accept((struct segment){.sequence = START - 1, .window = 1000});
    return tcp_state != TCP_OPEN;
}

static void deliver(uint8_t flags, uint32_t offset, const void *data, size_t length)
{
    peer_deliver(peer_segment((struct segment){flags, START + offset, 0, 1000, data, 0, length}));
}

static void acknowledge(uint32_t count, uint16_t window)
{
    peer_deliver(peer_segment((struct segment){.flags = ACK, START, count, window}));
}

static void write_text(const char *text)
{
    assert_true(tcp_write((const uint8_t *)text, strlen(text)));
    peer_wait(0);
}

static void assert_sent(int index, uint32_t sequence, const char *text)
{
    assert_true(index < sent_count);
    assert_int_equal(get32(sent[index].tcp.sequence), sequence);
    assert_string_equal((const char *)sent[index].bytes + sizeof sent->tcp, text);
}

static uint32_t acknowledged(void)
{
    assert_int_equal(sent_count, 1);
    return get32(sent[0].tcp.acknowledgment) - START;
}

static void any_cut_order_and_overlap_gives_the_same_stream(void **state)
{
    uint8_t stream[60000];
    uint64_t seed = 1;

    (void)state;
    for (size_t i = 0; i < sizeof stream; i++)
        stream[i] = seeded_below(&seed, 256);
    for (int taken = 0, rounds = 0; taken < (int)sizeof stream; rounds++) {
        int wish = taken - 1000 + (int)seeded_below(&seed, 6000), length = 1 + (int)seeded_below(&seed, 1380);
        int from = CLAMP(wish, 0, (int)sizeof stream - 1);
        const uint8_t *bytes;

        assert_true(rounds < 5000);
        deliver(ACK, from, stream + from, MIN(length, (int)sizeof stream - from));
        for (; (length = tcp_read(&bytes)) > 0; taken += length)
            assert_memory_equal(bytes, stream + taken, length);
        assert_int_equal(acknowledged(), taken);
        peer_wait(0);
    }
}

static void an_early_segment_is_kept_but_not_its_fin(void **state)
{
    (void)state;
    deliver(ACK | FIN, 2, "cd", 2);
    assert_int_equal(acknowledged(), 0);
    deliver(ACK, 0, "ab", 2);
    assert_int_equal(acknowledged(), 4);
    assert_int_equal(get16(sent[0].tcp.window), REASSEMBLY_SIZE - 4);
    assert_int_equal(tcp_state, TCP_OPEN);
    deliver(ACK | FIN, 2, "cd", 2);
    assert_int_equal(acknowledged(), 5);
    assert_int_equal(tcp_state, TCP_FINISHED);
}

static void options_are_read_and_never_taken_for_data(void **state)
{
    static const uint8_t options[] = {1, 3, 3, 7, 4, 2, 2, 4, 0, 2, 0, 0, 'x'};
    const uint8_t *bytes;

    (void)state;
    peer_accept((struct segment){.sequence = START - 1, .window = 1000, options, 12});
    write_text("abc");
    assert_sent(0, 0, "ab");
    assert_sent(1, 2, "c");
    peer_deliver(peer_segment((struct segment){ACK, START, 0, 1000, options, 12, 1}));
    assert_int_equal(tcp_read(&bytes), 1);
    assert_int_equal(*bytes, 'x');
}

static void the_window_is_obeyed_and_probed(void **state)
{
    (void)state;
    acknowledge(0, 2);
    write_text("abcde");
    assert_sent(0, 0, "ab");
    acknowledge(2, 0);
    for (int probes = 0; probes < 20; probes++) {
        assert_int_equal(sent_count, 0);
        peer_wait(SECONDS(3));
        assert_sent(0, 2, "c");
        acknowledge(2, 0);
    }
    acknowledge(2, 100);
    assert_sent(0, 2, "cde");
}

static void what_is_not_acknowledged_is_sent_again_ever_more_slowly(void **state)
{
    (void)state;
    write_text("abc");
    acknowledge(1, 1000);
    acknowledge(4, 1000); /* More than was sent. */
    peer_wait(MILLISECONDS(200));
    assert_sent(0, 1, "bc");
    peer_wait(SECONDS(15));
    assert_in_range(sent_count, 5, 8);
    assert_int_equal(tcp_state, TCP_OPEN);
    peer_wait(SECONDS(10));
    assert_int_equal(tcp_state, TCP_TIMED_OUT);
}

static void a_path_that_turns_slow_is_learned(void **state)
{
    (void)state;
    for (int key = 1; key <= 10; key++) {
        write_text("k");
        peer_wait(MILLISECONDS(key == 1 ? 20 : 700));
        if (key > 6)
            assert_int_equal(sent_count, 0);
        acknowledge(key, 1000);
    }
}

static void only_an_exact_reset_is_believed(void **state)
{
    (void)state;
    deliver(RST, 100000, NULL, 0);
    assert_int_equal(sent_count, 0);
    deliver(RST, 1, NULL, 0);
    assert_int_equal(acknowledged(), 0);
    deliver(SYN, 0, NULL, 0);
    assert_int_equal(acknowledged(), 0);
    assert_int_equal(tcp_state, TCP_OPEN);
    deliver(RST, 0, NULL, 0);
    assert_int_equal(tcp_state, TCP_RESET);
}

static void a_stranger_is_reset(void **state)
{
    union packet syn = peer_segment((struct segment){.flags = SYN, .sequence = START});

    (void)state;
    put16(syn.tcp.destination, 23);
    peer_deliver(syn);
    assert_int_equal(acknowledged(), 1);
    assert_int_equal(sent[0].tcp.flags, RST | ACK);
    assert_int_equal(tcp_state, TCP_OPEN);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(any_cut_order_and_overlap_gives_the_same_stream, open_connection),
        cmocka_unit_test_setup(an_early_segment_is_kept_but_not_its_fin, open_connection),
        cmocka_unit_test(options_are_read_and_never_taken_for_data),
        cmocka_unit_test_setup(the_window_is_obeyed_and_probed, open_connection),
        cmocka_unit_test_setup(what_is_not_acknowledged_is_sent_again_ever_more_slowly, open_connection),
        cmocka_unit_test_setup(a_path_that_turns_slow_is_learned, open_connection),
        cmocka_unit_test_setup(only_an_exact_reset_is_believed, open_connection),
        cmocka_unit_test_setup(a_stranger_is_reset, open_connection),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
