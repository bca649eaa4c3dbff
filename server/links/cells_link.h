/* A client that speaks the cells protocol. */
#ifndef SERVER_LINKS_CELLS_LINK_H
#define SERVER_LINKS_CELLS_LINK_H

#include "protocol/cells/parser.h"
#include "server/pages/question.h"
#include "server/pages/visit.h"

/* A link that carries cells inside something else begins with this, sets `send`, and builds on the methods below. */
struct cells_link {
    struct session session;
    void (*send)(struct session *session, const uint8_t *bytes, size_t size);
    destination *arrive; /* After the hello. NULL for the lobby, or the game if that is asked for. */
    bool from_gateway;   /* And it has yet to say for whom. */
    char origin[2 * RANGE_TEXT_SIZE + 2 * KEY_HASH_SIZE];
    struct cells_parser parser;
    struct screen shown;
    struct cells_records *records; /* NULL unless the hello asked for them. */
};

void cells_link_greet(struct session *session);
void cells_link_receive(struct session *session, const uint8_t *bytes, size_t size);
void cells_link_paint(struct session *session, const struct picture *picture);
void cells_link_give_key(struct session *session, const char *play_key);
void cells_link_goodbye(struct session *session, enum goodbye reason, const char *text);
void cells_link_release(struct session *session);

/* `from_gateway` is for the SSH gateway, which first says whom it connects. */
void cells_link_accept(struct lobby *lobby, const struct client *client, bool from_gateway);

/* The caller closes the socket. */
void cells_link_refuse(int socket, const char *reason);

#endif
