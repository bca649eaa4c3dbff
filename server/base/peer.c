#include "server/base/peer.h"

#include "protocol/text.h"
#include <arpa/inet.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ALL_BITS = 128, CLIENT_BITS = 64, MAPPING_BITS = 96, MAPPING_BYTES = MAPPING_BITS / 8 };

static struct in6_addr map_ipv4(const struct in_addr *ipv4)
{
    struct in6_addr mapped = {.s6_addr = {[MAPPING_BYTES - 2] = 0xff, 0xff}};

    memcpy(mapped.s6_addr + MAPPING_BYTES, ipv4, sizeof *ipv4);
    return mapped;
}

struct peer peer_of_socket(int socket, const struct sockaddr *address)
{
    struct ucred user = {.uid = (uid_t)-1};

    if (address->sa_family == AF_INET)
        return (struct peer){.ip = map_ipv4(&((const struct sockaddr_in *)address)->sin_addr)};
    if (address->sa_family == AF_INET6)
        return (struct peer){.ip = ((const struct sockaddr_in6 *)address)->sin6_addr};
    getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &user, &(socklen_t){sizeof user});
    return (struct peer){.local = true, .uid = user.uid};
}

bool peer_parse(const char *text, struct peer *peer)
{
    struct in_addr ipv4;

    *peer = (struct peer){0};
    if (inet_pton(AF_INET, text, &ipv4) != 1)
        return inet_pton(AF_INET6, text, &peer->ip) == 1;
    peer->ip = map_ipv4(&ipv4);
    return true;
}

static struct in6_addr keep_prefix(struct in6_addr ip, int bits)
{
    for (int i = 0; i < COUNT_OF(ip.s6_addr); i++)
        ip.s6_addr[i] &= (uint8_t)(0xff00 >> CLAMP(bits - 8 * i, 0, 8));
    return ip;
}

bool range_parse(const char *text, struct range *range)
{
    const char *slash = strchrnul(text, '/');
    int skipped = strchr(text, ':') ? 0 : MAPPING_BITS;
    char address[RANGE_TEXT_SIZE], *end = NULL;
    long bits = *slash ? strtol(slash + 1, &end, 10) : ALL_BITS - skipped;
    struct peer peer;

    snprintf(address, sizeof address, "%.*s", (int)(slash - text), text);
    if (!peer_parse(address, &peer) || bits < 0 || bits > ALL_BITS - skipped || (end && (*end || end == slash + 1)))
        return false;
    *range = (struct range){keep_prefix(peer.ip, skipped + (int)bits), skipped + (int)bits};
    return true;
}

bool range_parse_client(const char *text, struct range *range)
{
    if (!range_parse(text, range))
        return false;
    if (!strchr(text, '/') && !IN6_IS_ADDR_V4MAPPED(&range->ip))
        *range = (struct range){keep_prefix(range->ip, CLIENT_BITS), CLIENT_BITS};
    return true;
}

bool range_contains(const struct range *range, const struct peer *peer)
{
    struct in6_addr prefix = keep_prefix(peer->ip, range->bits);

    return !peer->local && IN6_IS_ADDR_V4MAPPED(&peer->ip) == IN6_IS_ADDR_V4MAPPED(&range->ip) &&
           memcmp(&prefix, &range->ip, sizeof prefix) == 0;
}

bool range_list_next(const char **list, struct range *range)
{
    size_t length = strcspn(*list += strspn(*list, " \t,"), " \t,");
    char text[2 * RANGE_TEXT_SIZE];

    snprintf(text, sizeof text, "%.*s", (int)length, *list);
    if (!range_parse(text, range))
        return false;
    *list += length;
    return true;
}

bool range_list_is_valid(const char *list)
{
    struct range range;

    while (range_list_next(&list, &range))
        continue;
    return *list == '\0';
}

bool range_list_contains(const char *list, const struct peer *peer)
{
    struct range range;

    while (range_list_next(&list, &range))
        if (range_contains(&range, peer))
            return true;
    return false;
}

const char *peer_format(const struct peer *peer, char text[static RANGE_TEXT_SIZE])
{
    if (peer->local)
        snprintf(text, RANGE_TEXT_SIZE, "uid %u", peer->uid);
    else if (IN6_IS_ADDR_V4MAPPED(&peer->ip))
        inet_ntop(AF_INET, peer->ip.s6_addr + MAPPING_BYTES, text, RANGE_TEXT_SIZE);
    else
        inet_ntop(AF_INET6, &peer->ip, text, RANGE_TEXT_SIZE);
    return text;
}

const char *range_format(const struct range *range, char text[static RANGE_TEXT_SIZE])
{
    peer_format(&(struct peer){.ip = range->ip}, text);
    if (range->bits < ALL_BITS)
        text_append(text, RANGE_TEXT_SIZE, "/%d", range->bits - (IN6_IS_ADDR_V4MAPPED(&range->ip) ? MAPPING_BITS : 0));
    return text;
}
