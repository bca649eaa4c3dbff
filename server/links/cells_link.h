/* A client that speaks the cells protocol. */
#ifndef SERVER_LINKS_CELLS_LINK_H
#define SERVER_LINKS_CELLS_LINK_H

struct arrival;

void cells_link_accept(const struct arrival *arrival);

/* The caller closes the socket. */
void cells_link_refuse(int socket, const char *reason);

#endif
