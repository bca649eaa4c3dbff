/* For rogue --gateway, which sshd runs: finds the SSH client's address. */
#ifndef CLIENTS_TERMINAL_GATEWAY_H
#define CLIENTS_TERMINAL_GATEWAY_H

#include <netinet/in.h>
#include <stdbool.h>

/* The client's address, which sshd sets after any variables that the client sends. Prints any failure. */
bool gateway_find_client(char address[static INET6_ADDRSTRLEN]);

#endif
