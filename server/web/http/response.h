/* What is said in answer to a request. */
#ifndef SERVER_WEB_HTTP_RESPONSE_H
#define SERVER_WEB_HTTP_RESPONSE_H

#include "server/web/http/request.h"

struct evbuffer;

#define TYPE_HTML "text/html; charset=utf-8"
#define TYPE_JSON "application/json"
#define TYPE_PLAIN "text/plain; charset=utf-8"
#define TYPE_BINARY "application/octet-stream"

#define FAULT_NOT_FOUND ((struct fault){HTTP_STATUS_NOT_FOUND, "There is nothing at this address."})

enum { LENGTH_UNKNOWN = -1 };

struct response {
    enum http_status status;
    const char *type;
    const char *headers;   /* Optional: whole lines. Nothing that a client sent belongs in them. */
    bool immutable;        /* A browser may keep it for good. */
    struct evbuffer *body; /* For one that is sent whole. */
};

/* With an empty body, which response_free() releases. */
struct response response_new(enum http_status status, const char *type);
void response_free(struct response *response);

/* A plain-text body that is just the fault's text. */
struct response response_plain(struct fault fault);

/* A body of unknown length goes in chunks for HTTP/1.1, and otherwise ends with the connection. */
void response_write_head(const struct response *response, const struct web_request *request, int64_t length,
                         struct evbuffer *out);

#endif
