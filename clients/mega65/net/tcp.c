#include "clients/mega65/net/tcp.h"

#include "clients/mega65/machine/clock.h"
#include "clients/mega65/machine/random.h"
#include "clients/mega65/net/arp.h"
#include "clients/mega65/net/ip.h"
#include "clients/mega65/net/reassembly.h"
#include <string.h>

enum { FIN = 0x01, SYN = 0x02, RST = 0x04, PSH = 0x08, ACK = 0x10 };
enum { OPTION_END = 0, OPTION_NOTHING = 1, OPTION_SEGMENT_SIZE = 2, SEGMENT_SIZE_OPTION_LENGTH = 4 };
enum { AFTER_TCP = AFTER_IP + TCP_HEADER_SIZE };

/* Under Ethernet's 1460, so that a tunnel on the way need not be discovered. */
enum { OUR_SEGMENT_SIZE = 1380 };

enum { FIRST_TIMEOUT = SECONDS(1), TIMEOUT_MARGIN = MILLISECONDS(200), LONGEST_TIMEOUT = SECONDS(3), MOST_RETRIES = 8 };

enum tcp_state tcp_state;
uint8_t tcp_retries;

static uint8_t peer[IP_SIZE];
static uint16_t our_port, peer_port;

/* The queue starts at the oldest byte not acknowledged. `sent` goes back to 0 for a retry; `ever_sent` does not. */
static uint8_t queue[TCP_SEND_SIZE], queued, sent, ever_sent;
static uint32_t queue_sequence;
static uint16_t peer_window;
static uint8_t peer_segment_size; /* No more than the queue holds. */

static uint32_t expected;
static bool ack_is_due;

static uint16_t round_trip, timeout, timer_started;

/* The segment that is being received. */
static uint8_t flags;
static const uint8_t *data;
static uint16_t data_length;
static uint32_t sequence, acknowledgment;

/* `length` counts what follows the header: options in a SYN, and otherwise data. */
static void send_segment(uint8_t new_flags, uint8_t length)
{
    outgoing.tcp.size = (new_flags & SYN ? TCP_HEADER_SIZE + length : TCP_HEADER_SIZE) << 2;
    outgoing.tcp.flags = new_flags;
    put16(outgoing.tcp.window, reassembly_room());
    put16(outgoing.tcp.urgent, 0);
    ip_send(PROTOCOL_TCP, TCP_HEADER_SIZE + length);
}

static void send_to_peer(uint8_t new_flags, uint8_t offset, uint8_t length)
{
    ip_address_to(arp_hop_mac, peer);
    put16(outgoing.tcp.source, our_port);
    put16(outgoing.tcp.destination, peer_port);
    put32(outgoing.tcp.sequence, queue_sequence + offset);
    put32(outgoing.tcp.acknowledgment, expected);
    send_segment(new_flags, length);
    ack_is_due = false;
}

static void send_syn(void)
{
    static const uint8_t options[] = {OPTION_SEGMENT_SIZE, SEGMENT_SIZE_OPTION_LENGTH, OUR_SEGMENT_SIZE >> 8,
                                      OUR_SEGMENT_SIZE & 0xff};

    memcpy(outgoing.bytes + AFTER_TCP, options, sizeof options);
    send_to_peer(SYN, 0, sizeof options);
}

/* Sends what is queued, up to `window` bytes from the start of the queue. */
static void send_data(uint16_t window)
{
    uint8_t end = queued < window ? queued : window, length;

    for (; sent < end; sent += length) {
        length = end - sent < peer_segment_size ? end - sent : peer_segment_size;
        memcpy(outgoing.bytes + AFTER_TCP, queue + sent, length);
        send_to_peer(ACK | PSH, sent, length);
    }
    if (ever_sent < sent)
        ever_sent = sent;
}

/* A probe of a closed window does not count as sent, or the peer would find this segment outside its window. */
static void send_empty(uint8_t new_flags)
{
    send_to_peer(new_flags, peer_window == 0 ? 0 : ever_sent, 0);
}

void tcp_connect(const uint8_t *address, uint16_t port)
{
    uint8_t random[4];

    copy_ip(peer, address);
    peer_port = port;
    our_port = random_port();
    random_fill(random, sizeof random);
    queue_sequence = get32(random);
    expected = 0;
    tcp_retries = queued = sent = ever_sent = 0;
    round_trip = 0;
    timeout = FIRST_TIMEOUT;
    timer_started = clock_now;
    reassembly_start();
    tcp_state = TCP_CONNECTING;
    send_syn();
}

void tcp_close(void)
{
    if (tcp_state >= TCP_OPEN)
        send_empty(RST | ACK);
    tcp_state = TCP_CLOSED;
}

bool tcp_write(const uint8_t *bytes, uint8_t length)
{
    if (tcp_state != TCP_OPEN || length > TCP_SEND_SIZE - queued)
        return false;
    if (queued == 0)
        timer_started = clock_now;
    memcpy(queue + queued, bytes, length);
    queued += length;
    return true;
}

uint16_t tcp_read(const uint8_t **bytes)
{
    uint16_t length = reassembly_take(bytes);

    if (length > 0)
        ack_is_due = true; /* The window has grown. */
    return length;
}

static void retry(void)
{
    timer_started = clock_now;
    timeout = timeout < LONGEST_TIMEOUT / 2 ? timeout * 2 : LONGEST_TIMEOUT;
    sent = 0;
    ++tcp_retries;
    if (tcp_retries > MOST_RETRIES)
        tcp_state = TCP_TIMED_OUT;
    else if (tcp_state == TCP_CONNECTING)
        send_syn();
    else if (peer_window == 0)
        send_data(1);
}

void tcp_poll(void)
{
    if (tcp_state < TCP_CONNECTING)
        return;
    if ((queued > 0 || tcp_state == TCP_CONNECTING) && CLOCK_REACHED(timer_started + timeout))
        retry();
    if (tcp_state < TCP_OPEN)
        return;
    send_data(peer_window);
    if (ack_is_due)
        send_empty(ACK);
}

/* Answers a segment that belongs to no connection, so that its sender can forget theirs. */
static void refuse(void)
{
    if (flags & RST)
        return;
    ip_address_reply();
    put16(outgoing.tcp.source, get16(incoming.tcp.destination));
    put16(outgoing.tcp.destination, get16(incoming.tcp.source));
    put32(outgoing.tcp.sequence, flags & ACK ? acknowledgment : 0);
    put32(outgoing.tcp.acknowledgment, sequence + (data_length + (flags & (SYN | FIN) ? 1 : 0)));
    send_segment(flags & ACK ? RST : RST | ACK, 0);
}

/* After a retry nobody knows which copy was answered, so the longer timeout stays until a first try is timed. */
static void note_progress(void)
{
    uint16_t sample = clock_now - timer_started;

    if (tcp_retries == 0 && sample < LONGEST_TIMEOUT) {
        round_trip = round_trip == 0 ? sample : (round_trip * 3 + sample) / 4;
        timeout = 2 * round_trip + TIMEOUT_MARGIN;
        if (timeout > LONGEST_TIMEOUT)
            timeout = LONGEST_TIMEOUT;
    }
    timer_started = clock_now;
    tcp_retries = 0;
}

static void read_options(void)
{
    const uint8_t *option = incoming.bytes + AFTER_TCP;
    uint16_t size;

    peer_segment_size = TCP_SEND_SIZE;
    while (data - option >= SEGMENT_SIZE_OPTION_LENGTH && option[0] != OPTION_END) {
        if (option[0] == OPTION_SEGMENT_SIZE) {
            size = get16(option + 2);
            if (size > 0 && size < TCP_SEND_SIZE)
                peer_segment_size = size;
        }
        option += option[0] == OPTION_NOTHING || option[1] == 0 ? 1 : option[1];
    }
}

static void receive_while_connecting(void)
{
    if (!(flags & ACK))
        return;
    if (acknowledgment != queue_sequence + 1) {
        refuse();
    } else if (flags & RST) {
        tcp_state = TCP_RESET;
    } else if (flags & SYN) {
        queue_sequence = acknowledgment;
        expected = sequence + 1;
        peer_window = get16(incoming.tcp.window);
        read_options();
        note_progress();
        ack_is_due = true;
        tcp_state = TCP_OPEN;
    }
}

static void take_acknowledgment(void)
{
    uint8_t count;

    acknowledgment -= queue_sequence;
    if (acknowledgment > ever_sent)
        return;
    count = acknowledgment;
    if (count > 0) {
        queue_sequence += count;
        queued -= count;
        ever_sent -= count;
        sent = sent > count ? sent - count : 0;
        memmove(queue, queue + count, queued);
        note_progress();
    }
    /* With a closed window the peer is alive, but has dropped the probes. */
    if (peer_window == 0)
        tcp_retries = sent = 0;
    peer_window = get16(incoming.tcp.window);
}

static void take_data(uint16_t gap)
{
    uint16_t room = reassembly_room() - gap;

    ack_is_due = true;
    if (data_length > room) {
        data_length = room;
        flags &= ~FIN;
    }
    if (data_length > 0)
        expected += reassembly_add(gap, data, data_length);
    if (gap == 0 && (flags & FIN)) {
        ++expected;
        tcp_state = TCP_FINISHED;
    }
}

static void receive_while_open(void)
{
    uint32_t ahead = sequence - expected, behind = expected - sequence;

    if (flags & RST) {
        /* A reset counts only with the exact sequence number. Our ACK makes a real peer send that: RFC 5961. */
        if (ahead == 0)
            tcp_state = TCP_RESET;
        else if (ahead < reassembly_room())
            ack_is_due = true;
        return;
    }
    if (behind <= data_length && behind > 0) {
        data += behind;
        data_length -= behind;
        ahead = 0;
        ack_is_due = true;
    }
    if ((flags & SYN) || ahead > reassembly_room()) {
        ack_is_due = true;
    } else if (flags & ACK) {
        take_acknowledgment();
        if (tcp_state == TCP_OPEN && (data_length > 0 || (flags & FIN)))
            take_data(ahead);
    }
}

void tcp_receive(uint16_t segment_length)
{
    uint8_t header_size = (incoming.tcp.size & 0xf0) >> 2;

    if (header_size < TCP_HEADER_SIZE || header_size > segment_length)
        return;
    flags = incoming.tcp.flags;
    data = incoming.bytes + AFTER_IP + header_size;
    data_length = segment_length - header_size;
    sequence = get32(incoming.tcp.sequence);
    acknowledgment = get32(incoming.tcp.acknowledgment);

    if (tcp_state < TCP_CONNECTING || !same_ip(incoming.ip.source, peer) || get16(incoming.tcp.source) != peer_port ||
        get16(incoming.tcp.destination) != our_port)
        refuse();
    else if (tcp_state == TCP_CONNECTING)
        receive_while_connecting();
    else
        receive_while_open();
}
