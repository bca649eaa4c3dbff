#include "clients/mega65/net/packet.h"

#include "clients/mega65/machine/random.h"
#include <string.h>

#define FIRST_DYNAMIC_PORT 0xc000U

union packet incoming, outgoing;

const uint8_t broadcast[MAC_SIZE] = {0xff, 0xff, 0xff, 0xff, 0xff, 0xff};

uint16_t get16(const uint8_t *field)
{
    return field[0] << 8 | field[1];
}

uint32_t get32(const uint8_t *field)
{
    return (uint32_t)get16(field) << 16 | get16(field + 2);
}

void put16(uint8_t *field, uint16_t value)
{
    field[0] = value >> 8;
    field[1] = value;
}

void put32(uint8_t *field, uint32_t value)
{
    put16(field, value >> 16);
    put16(field + 2, value);
}

void copy_mac(uint8_t *to, const uint8_t *from)
{
    memcpy(to, from, MAC_SIZE);
}

bool same_mac(const uint8_t *a, const uint8_t *b)
{
    return memcmp(a, b, MAC_SIZE) == 0;
}

void copy_ip(uint8_t *to, const uint8_t *from)
{
    memcpy(to, from, IP_SIZE);
}

bool same_ip(const uint8_t *a, const uint8_t *b)
{
    return memcmp(a, b, IP_SIZE) == 0;
}

uint16_t random_port(void)
{
    uint8_t bytes[2];

    random_fill(bytes, sizeof bytes);
    return get16(bytes) | FIRST_DYNAMIC_PORT;
}

void packet_send(uint16_t ethertype, uint16_t length)
{
    copy_mac(outgoing.ethernet.source, ethernet_mac);
    put16(outgoing.ethernet.type, ethertype);
    ethernet_send(outgoing.bytes, length);
}
