/* For rogue --gateway, which sshd runs: finds the SSH client's address and public key. */
#ifndef CLIENTS_TERMINAL_GATEWAY_H
#define CLIENTS_TERMINAL_GATEWAY_H

#include <stdbool.h>

struct destination;

/* Fills in `client` and `ssh_key`, from variables of sshd's that the client cannot override. Prints any failure. */
bool gateway_find_client(struct destination *server);

#endif
