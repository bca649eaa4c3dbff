/* The telnet of an 80x24 xterm in character mode, which refuses every other option. */
#ifndef TESTS_BENCH_KEYLOAD_TELNET_H
#define TESTS_BENCH_KEYLOAD_TELNET_H

#include "tests/bench/keyload/base.h"
#include <stdbool.h>

enum telnet_state { TN_DATA, TN_IAC, TN_OPTION, TN_SUB, TN_SUB_IAC };

struct telnet {
    enum telnet_state state;
    uint8_t verb, sub[2];
    size_t sub_length;
    uint32_t ours, theirs;   /* enabled options; all we accept are below 32 */
    uint8_t reply[MAX_TEXT]; /* answers to one read, sent as one segment */
    size_t reply_length;
};

/* Consumes one byte from the wire; true if it is terminal data. */
bool telnet_feed(struct telnet *t, uint8_t c);

#endif
