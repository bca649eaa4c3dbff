/* A client that is a terminal, with telnet or without. */
#ifndef SERVER_LINKS_TERMINAL_LINK_H
#define SERVER_LINKS_TERMINAL_LINK_H

#include <stdbool.h>

struct arrival;
struct session;
struct terminal;

/* `terminal` is what it is taken for until it says otherwise. */
void terminal_link_accept(const struct arrival *arrival, const struct terminal *terminal, bool telnet);

/* The caller closes the socket. */
void terminal_link_refuse(int socket, const struct terminal *terminal, const char *reason);

/* The player's own word. It overrides the client's names, but not its next resize. Only for a link that can print. */
void terminal_link_choose(struct session *session, const char *name);
void terminal_link_resize(struct session *session, int columns, int rows);

/* What the client is taken for now. */
const char *terminal_link_name(struct session *session);

#endif
