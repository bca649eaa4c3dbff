/* Whether a web client's address may be served. */
#ifndef SERVER_WEB_HTTP_ADMISSION_H
#define SERVER_WEB_HTTP_ADMISSION_H

#include "server/web/http/request.h"

struct client;
struct exchanges;
struct peer;

/* Counts a connection from the client's peer, and gives it its address, unless there is a fault. */
struct fault admission_connect(const struct exchanges *exchanges, struct client *client);
/* The same, once the client has been made whoever the proxy says that its request is from. */
struct fault admission_connect_forwarded(const struct exchanges *exchanges, struct client *client,
                                         const struct peer *proxy, const struct web_request *request);
/* Does nothing to a client that has no address. */
void admission_disconnect(struct client *client);

/* Charges the address for one request. */
struct fault admission_charge(const struct exchanges *exchanges, const struct client *client);

#endif
