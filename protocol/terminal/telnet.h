/* Telnet, as much as a character-mode game needs. Whatever a client says is a hint, and never reaches the game. */
#ifndef PROTOCOL_TERMINAL_TELNET_H
#define PROTOCOL_TERMINAL_TELNET_H

#include <stdbool.h>
#include <stdint.h>

struct wire;

enum { TELNET_TYPE_SIZE = 48, TELNET_REPLY_MAX_SIZE = 16 };

/* What telnet_receive() returns in place of a data byte. */
enum {
    TELNET_NOTHING = -1,
    TELNET_GOT_TYPE = -2, /* In `type`, in lower case; empty if the client will not say. */
    TELNET_GOT_SIZE = -3, /* In `columns` and `rows`; 0 where the client will not say. */
    TELNET_ARE_YOU_THERE = -4,
    TELNET_ABORT_OUTPUT = -5,
    TELNET_GOT_USER = -6, /* In `user`: the name given to `telnet -l`, or empty. */
};

/* RFC 1143's NO, WANTYES, YES and WANTNO. */
enum telnet_option_state { TELNET_OFF, TELNET_ASKED, TELNET_ON, TELNET_WITHDRAWN };

struct telnet {
    uint8_t state, verb;
    /* Each is of enum telnet_option_state. */
    uint8_t echo, no_go_ahead, their_no_go_ahead, type_option, size_option, environment_option;
    bool echo_change_queued; /* Until the client has answered the last. */
    uint8_t replies;         /* Since the last key. A client that loops gets no more. */
    uint8_t sub_length, sub[TELNET_TYPE_SIZE + 2];
    int columns, rows;
    char type[TELNET_TYPE_SIZE];
    char user[TELNET_TYPE_SIZE];
};

/* Each call adds at most TELNET_REPLY_MAX_SIZE bytes to `reply`. */
void telnet_open(struct telnet *telnet, struct wire *reply);
int telnet_receive(struct telnet *telnet, uint8_t byte, struct wire *reply);

/* Asks for the client's next name for itself. */
void telnet_ask_type(struct wire *reply);
/* Offers to echo, which stops the client from doing so, or hands that back. */
void telnet_set_echo(struct telnet *telnet, bool on, struct wire *reply);
/* Tells a client that waits for it that a prompt is complete. */
void telnet_mark_prompt(const struct telnet *telnet, struct wire *reply);

#endif
