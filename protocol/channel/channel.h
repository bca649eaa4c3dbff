/*
 * What passes between the server and its game processes. A channel is a SOCK_SEQPACKET pair, and a message is one
 * packet: a type byte, then a body. The game says hello; after that it speaks only to answer, one request at a time.
 */
#ifndef PROTOCOL_CHANNEL_CHANNEL_H
#define PROTOCOL_CHANNEL_CHANNEL_H

#include <stdint.h>

enum { CHANNEL_VERSION = 1, CHANNEL_MAX_SIZE = 32768 };

enum request {
    REQUEST_START,    /* An origin. Answered by READY. */
    REQUEST_RESTORE,  /* A snapshot. Answered by READY. */
    REQUEST_REPLAY,   /* Inputs, played unseen. Answered by READY. */
    REQUEST_SHOW,     /* Answered by OPTIONS and a whole FRAME. */
    REQUEST_INPUT,    /* One input. Answered by FRAMEs, of which the last waits for something. */
    REQUEST_SNAPSHOT, /* Answered by SNAPSHOT. */
};

enum reply {
    REPLY_HELLO, /* The channel version and the process id. */
    REPLY_READY, /* For each level reached on the way: after how many of these inputs, and its depth. */
    REPLY_FRAME,
    REPLY_OPTIONS,  /* Also comes before a frame when the player has changed them. */
    REPLY_SNAPSHOT, /* Empty if none can be taken at this prompt. */
    REPLY_OUTCOME,  /* Takes the place of any answer, after a last frame. The game then exits. */
};

/*
 * The server's orders to the spawner, which is rogue-game as it is first started. An order that carries a descriptor
 * forks a game with that as its channel; any other kills the game `pid`.
 */
struct spawner_order {
    int32_t pid;
};

/* Where the spawner and each game find their socket. */
enum { CHANNEL_FD = 0 };

#endif
