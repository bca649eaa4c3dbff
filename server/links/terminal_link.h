/* A client that is a terminal, with telnet or without. */
#ifndef SERVER_LINKS_TERMINAL_LINK_H
#define SERVER_LINKS_TERMINAL_LINK_H

#include <stdbool.h>

struct client;
struct lobby;
struct terminal;
struct terminals;

/* `terminal` is what it is taken for until it says otherwise. */
void terminal_link_accept(struct lobby *lobby, const struct client *client, struct terminals *terminals,
                          const struct terminal *terminal, bool telnet);
/* The caller closes the socket. */
void terminal_link_refuse(int socket, const struct terminal *terminal, const char *reason);

#endif
