/* Which server to play on: one across the network, or one on this machine. */
#ifndef CLIENTS_TERMINAL_DESTINATION_H
#define CLIENTS_TERMINAL_DESTINATION_H

#include <limits.h>
#include <netinet/in.h>
#include <stdbool.h>

#define DESTINATION_DEFAULT_PORT "6511"

enum { HOST_SIZE = 200, PORT_SIZE = 6, SSH_DIGEST_SIZE = 45 };

struct destination {
    char host[HOST_SIZE], port[PORT_SIZE]; /* Empty for this machine. */
    char name[HOST_SIZE + PORT_SIZE + 2];  /* Both, fit for a message or a file's name. */
    const char *fingerprint;               /* Of the only certificate to accept, or NULL. */

    char socket[PATH_MAX];         /* Empty to try the usual ones. */
    char client[INET6_ADDRSTRLEN]; /* For the SSH gateway, its client's address. Otherwise empty. */
    char ssh_key[SSH_DIGEST_SIZE]; /* Likewise: a digest of the public key that they have proved. */
};

/* Takes HOST, HOST:PORT, an IPv6 address, or [ADDRESS]:PORT. Prints any failure. */
bool destination_parse(struct destination *destination, const char *text);

static inline bool destination_is_remote(const struct destination *destination)
{
    return destination->host[0] != '\0';
}

#endif
