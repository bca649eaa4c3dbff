/* Whatever a client sends, replies stay bounded, names stay text, and the parser can be brought back to its keys. */
#include "protocol/terminal/telnet.h"
#include "protocol/text.h"
#include "protocol/wire.h"
#include "tests/fuzz/fuzz.h"
#include <arpa/telnet.h>
#include <string.h>

static int hear(struct telnet *telnet, uint8_t byte)
{
    uint8_t bytes[TELNET_REPLY_MAX_SIZE];
    struct wire reply = wire_writer(bytes, sizeof bytes);
    int got = telnet_receive(telnet, byte, &reply);

    REQUIRE(!reply.failed && (reply.used == 0 || (bytes[0] == IAC && got < 0)));
    REQUIRE(got >= TELNET_GOT_USER && got <= UINT8_MAX);
    REQUIRE(telnet->columns >= 0 && telnet->columns <= UINT16_MAX && telnet->rows >= 0 && telnet->rows <= UINT16_MAX);
    REQUIRE(memchr(telnet->type, '\0', sizeof telnet->type));
    for (const char *letter = telnet->type; got == TELNET_GOT_TYPE && *letter; letter++)
        REQUIRE(text_is_printable(*letter));
    return got;
}

static void hear_no_key(struct telnet *telnet, const uint8_t *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        REQUIRE(hear(telnet, bytes[i]) < 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* Stand in for the bytes from 0x80 up, so that noise is mostly protocol. */
    static const uint8_t common[] = {IAC,  IAC, IAC,  IAC,  SB, SB,           SE,          SE,
                                     WILL, DO,  WONT, DONT, 0,  TELOPT_TTYPE, TELOPT_NAWS, TELOPT_ECHO};
    static const uint8_t recovery[] = {0, 0, 0, 0, 0, IAC, SE};
    uint8_t offers[TELNET_REPLY_MAX_SIZE];
    struct wire opening = wire_writer(offers, sizeof offers);
    struct telnet telnet;

    telnet_open(&telnet, &opening);
    for (size_t i = 0; i < size; i++)
        hear(&telnet, data[i] >= 0x80 && data[i] < xEOF ? common[data[i] % sizeof common] : data[i]);
    for (size_t i = 0; i < sizeof recovery; i++)
        hear(&telnet, recovery[i]);
    REQUIRE(hear(&telnet, 'k') == 'k');

    /* The same bytes, properly wrapped in a subnegotiation, yield no key. In a size, 255 255 SE may be its end. */
    if (size > 0 && data[0] == TELOPT_NAWS)
        return 0;
    hear_no_key(&telnet, (const uint8_t[]){IAC, SB}, 2);
    for (size_t i = 0; i < size; i++)
        hear_no_key(&telnet, (const uint8_t[]){data[i], IAC}, data[i] == IAC ? 2 : 1);
    hear_no_key(&telnet, recovery, sizeof recovery);
    REQUIRE(hear(&telnet, 'k') == 'k');
    return 0;
}
