/* Where a connection comes from, and ranges of such addresses. */
#ifndef SERVER_BASE_PEER_H
#define SERVER_BASE_PEER_H

#include <netinet/in.h>
#include <stdbool.h>
#include <sys/types.h>

struct peer {
    bool local; /* On a local socket: it has a user, and no address. */
    uid_t uid;
    struct in6_addr ip; /* IPv4 is mapped into it. */
};

struct range {
    struct in6_addr ip;
    int bits;
};

enum { RANGE_TEXT_SIZE = INET6_ADDRSTRLEN + 4 };

struct peer peer_of_socket(int socket, const struct sockaddr *address);
bool peer_parse(const char *text, struct peer *peer);

/* An address, or one with a prefix length: 192.0.2.7, 192.0.2.0/24, 2001:db8::/32. */
bool range_parse(const char *text, struct range *range);
/* The same, but a lone IPv6 address stands for its /64, all of which one client has to choose from. */
bool range_parse_client(const char *text, struct range *range);
bool range_contains(const struct range *range, const struct peer *peer);

/* For ranges that are separated by spaces or commas. */
bool range_list_next(const char **list, struct range *range); /* False at the end, or at one that is malformed. */
bool range_list_is_valid(const char *list);
bool range_list_contains(const char *list, const struct peer *peer);

/* Both return `text`. */
const char *peer_format(const struct peer *peer, char text[static RANGE_TEXT_SIZE]);
const char *range_format(const struct range *range, char text[static RANGE_TEXT_SIZE]);

#endif
