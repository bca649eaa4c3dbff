/*
 * What passes between the server and its game processes. A channel is a SOCK_SEQPACKET pair, and a message is one
 * packet: a type byte, then a body. The game says hello; after that it speaks only to answer, one request at a time.
 */
#ifndef PROTOCOL_CHANNEL_CHANNEL_H
#define PROTOCOL_CHANNEL_CHANNEL_H

#include <stdint.h>

enum { CHANNEL_VERSION = 2, CHANNEL_MAX_SIZE = 32768, CHANNEL_FAULT_SIZE = 120 };

enum request {
    REQUEST_START = 0,    /* An origin. Answered by READY. */
    REQUEST_RESTORE = 1,  /* A snapshot. Answered by READY. */
    REQUEST_REPLAY = 2,   /* Inputs, played unseen. Answered by READY. */
    REQUEST_SHOW = 3,     /* Answered by OPTIONS and a whole FRAME. */
    REQUEST_INPUT = 4,    /* One input. Answered by FRAMEs, of which the last waits for something. */
    REQUEST_SNAPSHOT = 5, /* Answered by SNAPSHOT. */
};

enum reply {
    REPLY_HELLO = 0, /* The channel version and the process id. */
    REPLY_READY = 1, /* For each level reached on the way: after how many of these inputs, and its depth. */
    REPLY_FRAME = 2,
    REPLY_OPTIONS = 3,       /* Also comes before a frame when the player has changed them. */
    REPLY_SNAPSHOT = 4,      /* Empty unless the game waits for a command. */
    REPLY_OUTCOME = 5,       /* Takes the place of any answer, after a last frame. The game then exits. */
    REPLY_UNKNOWN_RULES = 6, /* Answers START or RESTORE, with the version that was asked for. The game then exits. */
    REPLY_UNSTARTED = 7,     /* Takes the place of the hello. A text: the system call that failed, and its error. */
    REPLY_COUNT
};

/*
 * The server's orders to the spawner, which is rogue-game as it is first started. An order that carries a descriptor
 * forks a game with that as its channel; any other kills the game `pid`.
 */
struct spawner_order {
    int32_t pid;
    int32_t is_in_crowd; /* If so, the new game lets the server finish its turn on a processor before it takes one. */
};

/* Where the spawner and each game find their socket. */
enum { CHANNEL_FD = 0 };

#endif
