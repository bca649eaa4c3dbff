#include "server/web/http/response.h"

#include "server/base/memory.h"
#include <event2/buffer.h>
#include <event2/util.h>

static const char security_headers[] =
    "Content-Security-Policy: default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'\r\n"
    "X-Content-Type-Options: nosniff\r\n"
    "Referrer-Policy: same-origin\r\n";

struct response response_new(enum http_status status, const char *type)
{
    return (struct response){.status = status, .type = type, .body = require(evbuffer_new())};
}

void response_free(struct response *response)
{
    if (response->body)
        evbuffer_free(response->body);
    response->body = NULL;
}

struct response response_plain(struct fault fault)
{
    struct response response = response_new(fault.status, TYPE_PLAIN);

    evbuffer_add_printf(response.body, "%s\n", fault.text);
    return response;
}

static const char *headers_of_status(enum http_status status)
{
    if (status == HTTP_STATUS_METHOD_NOT_ALLOWED)
        return "Allow: GET, HEAD\r\n";
    if (status == HTTP_STATUS_UPGRADE_REQUIRED)
        return "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n";
    if (status == HTTP_STATUS_TOO_MANY_REQUESTS || status == HTTP_STATUS_SERVICE_UNAVAILABLE)
        return "Retry-After: 5\r\n";
    return "";
}

void response_write_head(const struct response *response, const struct web_request *request, int64_t length,
                         struct evbuffer *out)
{
    char date[40];

    evutil_date_rfc1123(date, sizeof date, NULL);
    evbuffer_add_printf(out, "HTTP/1.1 %d %s\r\nDate: %s\r\nContent-Type: %s\r\nCache-Control: %s\r\n%s%s%s%s",
                        response->status, http_status_str(response->status), date, response->type,
                        response->immutable ? "max-age=31536000, immutable" : "no-cache", security_headers,
                        headers_of_status(response->status), response->headers ? response->headers : "",
                        request->keep_alive ? "" : "Connection: close\r\n");
    if (length != LENGTH_UNKNOWN)
        evbuffer_add_printf(out, "Content-Length: %jd\r\n\r\n", length);
    else
        evbuffer_add_printf(out, "%s\r\n", request->is_http_1_1 ? "Transfer-Encoding: chunked\r\n" : "");
}
