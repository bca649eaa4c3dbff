/* What a client is known by without typing anything: its SSH public key, or its Unix user. Each is one of its keys. */
#ifndef SERVER_PLAYERS_IDENTITY_H
#define SERVER_PLAYERS_IDENTITY_H

#include "scores/accounts.h"

struct identity {
    struct stored_key key; /* Its origin is unknown if the client has none. */

    /* Of a Unix user. */
    uint32_t uid;
    char name[NAME_SIZE]; /* Their login name, or empty if no player could have that. */
    int64_t since;        /* Neither the user nor the database file is newer than this. */
};

/* From the gateway's digest of the public key, as text. */
struct identity identity_of_ssh_key(const char *digest);

/*
 * A user is their uid, their login name and this machine's id together. It can take as long as a network does. False
 * if the system cannot say just now.
 */
bool identity_of_user(uint32_t uid, struct identity *identity);

/* Format 1 knew a local player by a bare uid. Whether this user can be the one who had that uid then. */
bool identity_predates(const struct identity *identity, const struct account *account);

#endif
