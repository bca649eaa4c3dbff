/*
 * Ethernet frames into the client's stack, while it is connected and asking for a name, and perhaps for a lease.
 * Noise would get no further than a checksum, so most frames are well made, with fuzzed contents and one changed byte.
 */
#include "clients/mega65/net/dhcp.h"
#include "clients/mega65/net/dns.h"
#include "clients/mega65/net/reassembly.h"
#include "clients/mega65/net/tcp.h"
#include "protocol/common.h"
#include "tests/fuzz/fuzz.h"
#include "tests/mega65/peer.h"
#include <string.h>

/* Followed by the frame's contents. */
struct recipe {
    uint8_t kind, length, first, second, third, damage_at, damage;
};

static union packet make_frame(struct recipe recipe, const uint8_t *bytes, size_t length, uint32_t received)
{
    size_t options = MIN((size_t)recipe.third % 11, length / 4) * 4;
    union packet raw = {0};

    switch (recipe.kind % 8) {
    case 0:
        memcpy(raw.bytes, bytes, length);
        return raw;
    case 1:
        return peer_arp_reply();
    case 2:
        return peer_ip_packet(recipe.first % 18, bytes, length);
    case 3:
        return peer_dhcp_reply(recipe.first % 7, bytes, length);
    case 4:
        return peer_dns_reply(recipe.first, bytes, length);
    default:
        return peer_segment((struct segment){recipe.kind % 8 == 5 ? recipe.third : ACK,
                                             received + 1 + (int8_t)recipe.first * (recipe.kind & 0x40 ? 40 : 1),
                                             recipe.second % 16, recipe.second / 16, bytes, options, length - options});
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct recipe recipe;
    uint32_t received = 0;

    peer_accept((struct segment){.window = 4, .bytes = data, .options_length = MIN(size / 4, 10) * 4});
    REQUIRE(tcp_state == TCP_OPEN && dns_start("a"));
    if (size % 4 == 0)
        dhcp_start();
    while (size >= sizeof recipe) {
        memcpy(&recipe, data, sizeof recipe);

        size_t length = MIN((size_t)recipe.length * (recipe.kind >= 0xe0 ? 4 : 1), size - sizeof recipe);
        union packet frame = make_frame(recipe, data + sizeof recipe, length, received);
        const uint8_t *bytes;

        if (recipe.damage % 2)
            frame.bytes[recipe.damage_at % 64] = recipe.damage / 2 * 3;
        peer_deliver(frame);
        if (recipe.kind & 0x08)
            received += tcp_read(&bytes);
        if (recipe.kind & 0x10)
            tcp_write(data, sizeof recipe);
        peer_wait(recipe.kind & 0x20 ? recipe.second * 4 : 0);
        REQUIRE(reassembly_room() <= REASSEMBLY_SIZE);
        data += sizeof recipe + length;
        size -= sizeof recipe + length;
    }
    return 0;
}
