/* Where a player can do what they cannot do here. */
#ifndef SERVER_PAGES_ACCOUNT_DIRECTIONS_H
#define SERVER_PAGES_ACCOUNT_DIRECTIONS_H

#include "server/base/route.h"

struct session;

/* What to open or type to reach this server by an encrypted link. Lasts until the end of the enclosing block. */
#define ENCRYPTED_LINK(session) directions_to_encrypted_link(session, (char[INSTRUCTION_SIZE]){0})
const char *directions_to_encrypted_link(const struct session *session, char text[static INSTRUCTION_SIZE]);

/* The address of the web site, which ends in a slash. False if there is none. */
bool directions_to_site(const struct session *session, char text[static INSTRUCTION_SIZE]);

/* Fits after "contact". */
const char *directions_to_operator(const struct session *session);

#endif
