/* Every address on the site, and what a request for one may say. */
#ifndef SERVER_WEB_ROUTER_H
#define SERVER_WEB_ROUTER_H

#include "server/links/websocket_link.h"
#include "server/web/render_job.h"

struct exchange;

/* It has either `render` or `serve`. */
struct resource {
    const char *pattern; /* A # stands for a number, and a * for a name. */
    renderer *render;
    void (*serve)(struct exchange *exchange, const struct query *query); /* On the loop. */
    enum socket_purpose socket;                                          /* Of a WebSocket at the same address. */
    bool shows_live;
    const char *const *parameters; /* Optional: those that it heeds, and then NULL. */
    const char *about;             /* For the API's list of itself. */
};

/* Ends with one that has no pattern. */
extern const struct resource resources[];

/* `host` is the server's name, for pages that tell it. */
struct fault router_resolve(const struct web_request *request, const char *host, struct query *query);

/* Takes a request's path or a resource's pattern. */
bool router_is_api(const char *path);

#endif
