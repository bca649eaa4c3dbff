#include "protocol/terminal/telnet.h"

#include "protocol/text.h"
#include "protocol/wire.h"
#include <arpa/telnet.h>
#include <ctype.h>
#include <string.h>

enum state { IN_DATA, IN_COMMAND, IN_OPTION, IN_SUB, IN_SUB_COMMAND };
enum { MOST_REPLIES = 64, SIZE_LENGTH = 5 /* The option, then two 16-bit numbers. */ };

static void send_verb(struct wire *reply, int verb, int option)
{
    wire_put(reply, (uint8_t[]){IAC, verb, option}, 3);
}

void telnet_open(struct telnet *telnet, struct wire *reply)
{
    *telnet = (struct telnet){.echo = TELNET_ASKED,
                              .no_go_ahead = TELNET_ASKED,
                              .type_option = TELNET_ASKED,
                              .size_option = TELNET_ASKED,
                              .environment_option = TELNET_ASKED};
    send_verb(reply, WILL, TELOPT_ECHO);
    send_verb(reply, WILL, TELOPT_SGA);
    /* Asked before the type, so that any login name arrives before the type does. */
    send_verb(reply, DO, TELOPT_NEW_ENVIRON);
    send_verb(reply, DO, TELOPT_TTYPE);
    send_verb(reply, DO, TELOPT_NAWS);
}

void telnet_ask_type(struct wire *reply)
{
    wire_put(reply, (uint8_t[]){IAC, SB, TELOPT_TTYPE, TELQUAL_SEND, IAC, SE}, 6);
}

/* With two requests under way, the answer to the first would be taken for a new request, and start a loop. */
void telnet_set_echo(struct telnet *telnet, bool on, struct wire *reply)
{
    bool changes = on != (telnet->echo == TELNET_ON || telnet->echo == TELNET_ASKED);

    if (telnet->echo == TELNET_ASKED || telnet->echo == TELNET_WITHDRAWN) {
        telnet->echo_change_queued = changes;
    } else if (changes) {
        telnet->echo = on ? TELNET_ASKED : TELNET_WITHDRAWN;
        send_verb(reply, on ? WILL : WONT, TELOPT_ECHO);
    }
}

void telnet_mark_prompt(const struct telnet *telnet, struct wire *reply)
{
    if (telnet->no_go_ahead == TELNET_OFF)
        wire_put(reply, (uint8_t[]){IAC, GA}, 2);
}

static void ask_user(struct wire *reply)
{
    static const uint8_t request[] = {IAC, SB, TELOPT_NEW_ENVIRON, TELQUAL_SEND, NEW_ENV_VAR, 'U', 'S', 'E', 'R',
                                      IAC, SE};

    wire_put(reply, request, sizeof request);
}

/* NULL for an option that is not supported. */
static uint8_t *option_state_of(struct telnet *telnet, bool ours, int option)
{
    if (ours)
        return option == TELOPT_ECHO ? &telnet->echo : option == TELOPT_SGA ? &telnet->no_go_ahead : NULL;
    if (option == TELOPT_NEW_ENVIRON)
        return &telnet->environment_option;
    if (option == TELOPT_SGA)
        return &telnet->their_no_go_ahead;
    return option == TELOPT_TTYPE ? &telnet->type_option : option == TELOPT_NAWS ? &telnet->size_option : NULL;
}

static void answer(struct telnet *telnet, bool ours, int option, bool agreed, struct wire *reply)
{
    telnet->replies++;
    if (ours) /* Telnet discards output after Ctrl-C until it has its timing mark. */
        send_verb(reply, agreed || option == TELOPT_TM ? WILL : WONT, option);
    else
        send_verb(reply, agreed ? DO : DONT, option);
}

/* A withdrawal cannot be refused, so any answer to one ends it. */
static void take_echo_answer(struct telnet *telnet, bool agreed, struct wire *reply)
{
    bool offered = telnet->echo == TELNET_ASKED, queued = telnet->echo_change_queued;

    telnet->echo = agreed && (offered || queued) ? TELNET_ON : TELNET_OFF;
    telnet->echo_change_queued = false;
    if (queued)
        telnet_set_echo(telnet, !offered, reply);
}

/* Only a change is ever answered, never a confirmation or a refusal: that is what ends loops. */
static int negotiate(struct telnet *telnet, int option, struct wire *reply)
{
    bool ours = telnet->verb == DO || telnet->verb == DONT, wanted = telnet->verb == DO || telnet->verb == WILL;
    uint8_t *option_state = option_state_of(telnet, ours, option);
    enum telnet_option_state before = option_state ? *option_state : TELNET_OFF,
                             after = wanted ? TELNET_ON : TELNET_OFF;

    if (option_state == &telnet->echo && (before == TELNET_ASKED || before == TELNET_WITHDRAWN)) {
        take_echo_answer(telnet, wanted, reply);
        return TELNET_NOTHING;
    }
    if (after == before || telnet->replies == MOST_REPLIES)
        return TELNET_NOTHING;
    if (option_state)
        *option_state = after;
    if (before != TELNET_ASKED)
        answer(telnet, ours, option, wanted && option_state, reply);
    if (option_state == &telnet->type_option && wanted)
        telnet_ask_type(reply);
    if (option_state == &telnet->environment_option) {
        if (wanted && before == TELNET_ASKED)
            ask_user(reply);
        return TELNET_NOTHING;
    }
    if (before == TELNET_ASKED && telnet->verb == WONT) /* A refusal is reported as an empty answer. */
        return option == TELOPT_TTYPE ? TELNET_GOT_TYPE : TELNET_GOT_SIZE;
    return TELNET_NOTHING;
}

/* Some clients double a 255 in the size and some do not, so the bytes were kept as they came. */
static int parse_size(struct telnet *telnet)
{
    int numbers[SIZE_LENGTH - 1], at = 1;

    for (int i = 0; i < COUNT_OF(numbers); i++) {
        if (at >= telnet->sub_length)
            return TELNET_NOTHING;
        numbers[i] = telnet->sub[at++];
        at += numbers[i] == IAC && telnet->sub_length > SIZE_LENGTH;
    }
    telnet->columns = numbers[0] << 8 | numbers[1];
    telnet->rows = numbers[2] << 8 | numbers[3];
    return TELNET_GOT_SIZE;
}

/* RFC 1572: each name and each value follows a control byte that says which it is. */
static int parse_user(struct telnet *telnet)
{
    static const uint8_t name[] = {NEW_ENV_VAR, 'U', 'S', 'E', 'R', NEW_ENV_VALUE};
    const uint8_t *found = memmem(telnet->sub, telnet->sub_length, name, sizeof name);
    size_t start = found ? (size_t)(found - telnet->sub) + sizeof name : telnet->sub_length, end = start;

    while (end < telnet->sub_length && text_is_printable(telnet->sub[end]))
        end++;
    text_sanitize(telnet->user, sizeof telnet->user, (const char *)telnet->sub + start, end - start);
    return TELNET_GOT_USER;
}

static int end_subnegotiation(struct telnet *telnet)
{
    telnet->state = IN_DATA;
    if (telnet->sub_length > 0 && telnet->sub[0] == TELOPT_NAWS)
        return parse_size(telnet);
    if (telnet->sub_length > 1 && telnet->sub[0] == TELOPT_NEW_ENVIRON && telnet->sub[1] == TELQUAL_IS)
        return parse_user(telnet);
    if (telnet->sub_length < 2 || telnet->sub[0] != TELOPT_TTYPE || telnet->sub[1] != TELQUAL_IS)
        return TELNET_NOTHING;
    text_sanitize(telnet->type, sizeof telnet->type, (const char *)telnet->sub + 2, telnet->sub_length - 2U);
    for (char *letter = telnet->type; *letter != '\0'; letter++)
        *letter = (char)tolower(*letter);
    return TELNET_GOT_TYPE;
}

/* What does not fit is dropped, however long it goes on. */
static void keep(struct telnet *telnet, uint8_t byte)
{
    if (telnet->sub_length < sizeof telnet->sub)
        telnet->sub[telnet->sub_length++] = byte;
}

static int receive_in_sub(struct telnet *telnet, uint8_t byte)
{
    bool is_size = telnet->sub_length > 0 && telnet->sub[0] == TELOPT_NAWS;

    if (telnet->state == IN_SUB_COMMAND) {
        bool within_size = is_size && telnet->sub_length < SIZE_LENGTH && telnet->sub[telnet->sub_length - 1] == IAC;

        if (byte == SE && !within_size)
            return end_subnegotiation(telnet);
        keep(telnet, IAC);
        if (byte == IAC && is_size) /* It may be the one that ends an undoubled size. */
            return TELNET_NOTHING;
        telnet->state = IN_SUB;
    } else if (byte == IAC) {
        telnet->state = IN_SUB_COMMAND;
        return TELNET_NOTHING;
    }
    keep(telnet, byte);
    return TELNET_NOTHING;
}

static int receive_command(struct telnet *telnet, uint8_t byte)
{
    telnet->verb = byte;
    telnet->sub_length = 0;
    telnet->state = byte == SB ? IN_SUB : byte >= WILL && byte <= DONT ? IN_OPTION : IN_DATA;
    switch (byte) {
    case IAC:
        return IAC;
    case IP:
        return CONTROL('C');
    case EC:
        return DELETE;
    case AYT:
        return TELNET_ARE_YOU_THERE;
    case AO:
        return TELNET_ABORT_OUTPUT;
    default:
        return TELNET_NOTHING;
    }
}

int telnet_receive(struct telnet *telnet, uint8_t byte, struct wire *reply)
{
    switch (telnet->state) {
    case IN_DATA:
        if (byte == IAC) {
            telnet->state = IN_COMMAND;
            return TELNET_NOTHING;
        }
        telnet->replies = 0;
        return byte;
    case IN_COMMAND:
        return receive_command(telnet, byte);
    case IN_OPTION:
        telnet->state = IN_DATA;
        return negotiate(telnet, byte, reply);
    default:
        return receive_in_sub(telnet, byte);
    }
}
