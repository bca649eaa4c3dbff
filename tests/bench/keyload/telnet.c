#include "tests/bench/keyload/telnet.h"

#include <arpa/telnet.h>
#include <string.h>

static void telnet_queue(struct telnet *t, const uint8_t *bytes, size_t n)
{
    if (n <= sizeof t->reply - t->reply_length) {
        memcpy(t->reply + t->reply_length, bytes, n);
        t->reply_length += n;
    }
}

static void telnet_negotiate(struct telnet *t, uint8_t option)
{
    static const uint8_t size[] = {IAC, SB, TELOPT_NAWS, 0, COLS, 0, ROWS, IAC, SE};
    bool about_us = t->verb == DO || t->verb == DONT;
    bool enable = t->verb == DO || t->verb == WILL;
    bool supported =
        option == TELOPT_SGA || (about_us ? option == TELOPT_TTYPE || option == TELOPT_NAWS : option == TELOPT_ECHO);
    uint32_t *enabled = about_us ? &t->ours : &t->theirs;
    uint32_t bit = supported ? 1u << option : 0;

    if (enable == ((*enabled & bit) != 0))
        return; /* already so: answering would start a loop */
    *enabled ^= bit;
    bool agree = enable && supported;
    uint8_t verb = about_us ? (agree ? WILL : WONT) : (agree ? DO : DONT);
    telnet_queue(t, (uint8_t[]){IAC, verb, option}, 3);
    if (agree && option == TELOPT_NAWS)
        telnet_queue(t, size, sizeof size);
}

bool telnet_feed(struct telnet *t, uint8_t c)
{
    static const uint8_t type[] = {IAC, SB, TELOPT_TTYPE, TELQUAL_IS, 'x', 't', 'e', 'r', 'm', IAC, SE};

    switch (t->state) {
    case TN_DATA:
        if (c != IAC)
            return true;
        t->state = TN_IAC;
        break;
    case TN_IAC:
        t->verb = c;
        t->sub_length = 0;
        t->state = c == SB ? TN_SUB : c >= WILL && c <= DONT ? TN_OPTION : TN_DATA;
        return c == IAC;
    case TN_OPTION:
        telnet_negotiate(t, c);
        t->state = TN_DATA;
        break;
    case TN_SUB:
        if (c == IAC)
            t->state = TN_SUB_IAC;
        else if (t->sub_length < sizeof t->sub)
            t->sub[t->sub_length++] = c;
        break;
    case TN_SUB_IAC:
        t->state = c == SE ? TN_DATA : TN_SUB;
        if (c == SE && t->sub_length == 2 && t->sub[0] == TELOPT_TTYPE && t->sub[1] == TELQUAL_SEND)
            telnet_queue(t, type, sizeof type);
        break;
    }
    return false;
}
