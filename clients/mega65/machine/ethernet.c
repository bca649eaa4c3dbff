#include "clients/mega65/machine/ethernet.h"

#include "clients/mega65/machine/clock.h"
#include "clients/mega65/machine/dma.h"
#include "clients/mega65/machine/random.h"
#include "clients/mega65/machine/registers.h"

/* The first two registers read as something other than what was written, so only constants may go to them. */
enum { CONTROL_RESET = 0, CONTROL_RUN = 3, CONTROL_SENDER_IDLE = 0x80 };
enum { RECEIVER_HOLD = 1, RECEIVER_ADVANCE = 3, RECEIVER_FRAME_WAITING = 0x20 };
enum { COMMAND_SEND = 1 };

/* Filter by address, check CRCs, take broadcasts, and set both clock phases to 1: some boards cannot send at 0. */
enum { OPTIONS = 0x55 };

/* Reads see the received frame, after two bytes of length and flags. Writes go to the frame to send. */
#define BUFFER 0xe800U
enum { HEADER_LENGTH_HIGH = 0x07, HEADER_BAD_CRC = 0x80 };

/* A request is a register in its low five bits, and above them the PHY's address, which differs between boards. */
enum { PHY_STATUS = 1, PHY_NEXT_ADDRESS = 0x20, STATUS_LINK_UP = 0x04, PHY_ANSWER_TIME = MILLISECONDS(100) };

enum { MAC_MULTICAST = 1, MAC_LOCAL = 2, LARGEST_RING = 32, MOST_IDLE_POLLS = 30000 };

uint8_t ethernet_mac[MAC_SIZE];

/* A machine that was never configured may have an address that cannot be used. */
static void choose_mac(void)
{
    uint8_t i, bits = 0;

    for (i = 0; i != MAC_SIZE; ++i) {
        ethernet_mac[i] = ETHERNET_MAC[i];
        bits |= ethernet_mac[i];
    }
    if (bits != 0 && !(ethernet_mac[0] & MAC_MULTICAST))
        return;
    random_fill(ethernet_mac, MAC_SIZE);
    ethernet_mac[0] = MAC_LOCAL;
    for (i = 0; i != MAC_SIZE; ++i)
        ETHERNET_MAC[i] = ethernet_mac[i];
}

/* The status is stale for a few cycles after this. Returning from the function takes long enough. */
static void advance(void)
{
    ETHERNET_RECEIVER = RECEIVER_HOLD;
    ETHERNET_RECEIVER = RECEIVER_ADVANCE;
}

void ethernet_start(void)
{
    uint8_t i;

    ETHERNET_CONTROL = CONTROL_RESET;
    clock_wait(MILLISECONDS(100));
    ETHERNET_CONTROL = CONTROL_RUN;
    clock_wait(MILLISECONDS(100));
    ETHERNET_OPTIONS = OPTIONS;
    choose_mac();
    for (i = 0; i < LARGEST_RING && (ETHERNET_RECEIVER & RECEIVER_FRAME_WAITING); ++i)
        advance();
}

bool ethernet_link_is_down(void)
{
    static uint8_t request;
    static uint16_t answer_at;
    static bool is_down;
    uint8_t abilities;

    if (!CLOCK_REACHED(answer_at))
        return is_down;
    /* A PHY has some of the abilities in the high byte, and never all. */
    abilities = ETHERNET_PHY_VALUE[1];
    if (request == 0)
        request = PHY_STATUS;
    else if (abilities == 0 || abilities == 0xff)
        request += PHY_NEXT_ADDRESS;
    else
        is_down = !(ETHERNET_PHY_VALUE[0] & STATUS_LINK_UP);
    ETHERNET_PHY_REQUEST = request;
    answer_at = clock_now + PHY_ANSWER_TIME;
    return is_down;
}

uint16_t ethernet_receive(uint8_t *frame)
{
    static uint8_t header[2];
    uint16_t length;

    if (!(ETHERNET_RECEIVER & RECEIVER_FRAME_WAITING))
        return 0;
    advance();
    dma_read(DMA_BANK_ETHERNET, BUFFER, header, sizeof header);
    length = (header[1] & HEADER_LENGTH_HIGH) << 8 | header[0];
    if (length == 0 || length > ETHERNET_FRAME_MAX || (header[1] & HEADER_BAD_CRC))
        return 0;
    dma_read(DMA_BANK_ETHERNET, BUFFER + sizeof header, frame, length);
    return length;
}

void ethernet_send(const uint8_t *frame, uint16_t length)
{
    uint16_t polls = 0;

    /* Xemu is busy for up to 10 ms. A controller that is stuck loses the frame, as a network might. */
    while (!(ETHERNET_CONTROL & CONTROL_SENDER_IDLE)) {
        ++polls;
        if (polls == MOST_IDLE_POLLS)
            return;
    }
    dma_write(DMA_BANK_ETHERNET, BUFFER, frame, length);
    ETHERNET_SEND_LENGTH[0] = length;
    ETHERNET_SEND_LENGTH[1] = length >> 8;
    ETHERNET_COMMAND = COMMAND_SEND;
}
