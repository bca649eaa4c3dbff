/* One outgoing TCP connection (RFC 9293), for a few keys up and a screenful down. */
#ifndef CLIENTS_MEGA65_NET_TCP_H
#define CLIENTS_MEGA65_NET_TCP_H

#include "clients/mega65/net/packet.h"

enum { TCP_SEND_SIZE = 64 };

/* The order matters: before TCP_CONNECTING there is no connection, and after it the handshake is done. */
extern enum tcp_state {
    TCP_CLOSED,
    TCP_RESET,     /* By the peer, which may have refused the connection. */
    TCP_TIMED_OUT, /* The peer acknowledged nothing for about 20 s. */
    TCP_CONNECTING,
    TCP_OPEN,
    TCP_FINISHED /* The peer will send no more. */
} tcp_state;

/* How often in a row something has had to be sent again. */
extern uint8_t tcp_retries;

/* ARP must have found the hop to `address`. */
void tcp_connect(const uint8_t *address, uint16_t port);
/* Drops what is unsent and resets the connection: the client has nothing to say that is worth waiting for. */
void tcp_close(void);

/* Queues all of the bytes, or none if they do not fit. */
bool tcp_write(const uint8_t *bytes, uint8_t length);
/* Takes some of what has arrived, in any state, and says how much. It stays valid until the next net_poll(). */
uint16_t tcp_read(const uint8_t **bytes);

void tcp_poll(void);
void tcp_receive(uint16_t segment_length);

#endif
