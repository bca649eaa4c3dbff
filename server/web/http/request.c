#include "server/web/http/request.h"

#include "protocol/text.h"
#include "server/base/memory.h"
#include <event2/http.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { PARSER_GO_ON = 0, PARSER_STOP = -1, PARSER_END_WITH_HEAD = 2, MOST_DIGITS = 18 };

static const char *const header_names[HEADER_COUNT] = {
    [HEADER_HOST] = "Host",
    [HEADER_ORIGIN] = "Origin",
    [HEADER_RANGE] = "Range",
    [HEADER_IF_RANGE] = "If-Range",
    [HEADER_UPGRADE] = "Upgrade",
    [HEADER_SOCKET_KEY] = "Sec-WebSocket-Key",
    [HEADER_SOCKET_VERSION] = "Sec-WebSocket-Version",
    [HEADER_FORWARDED_FOR] = "X-Forwarded-For",
    [HEADER_FORWARDED_PROTO] = "X-Forwarded-Proto",
};

/* HEADER_COUNT for one that is not kept. */
static enum header find_header(const char *name)
{
    enum header header = 0;

    while (header < HEADER_COUNT && strcasecmp(name, header_names[header]) != 0)
        header++;
    return header;
}

static int refuse(struct web_request *request, enum http_status status, const char *text)
{
    if (!request->fault.status)
        request->fault = (struct fault){status, text};
    request->complete = true;
    request->keep_alive = false;
    return PARSER_STOP;
}

/* Adds as much as fits. False if that is not all. */
static bool append(char *text, size_t size, const char *bytes, size_t count)
{
    size_t length = strlen(text), fitting = MIN(count, size - 1 - length);

    memcpy(text + length, bytes, fitting);
    text[length + fitting] = '\0';
    return fitting == count;
}

static int on_target(http_parser *parser, const char *bytes, size_t size)
{
    struct web_request *request = parser->data;

    return append(request->target, TARGET_SIZE, bytes, size)
               ? PARSER_GO_ON
               : refuse(request, HTTP_STATUS_URI_TOO_LONG, "The address is longer than 1,023 bytes.");
}

static int on_field(http_parser *parser, const char *bytes, size_t size)
{
    struct web_request *request = parser->data;

    if (request->in_value)
        request->field[0] = '\0';
    request->in_value = false;
    append(request->field, sizeof request->field, bytes, size);
    return PARSER_GO_ON;
}

static int on_value(http_parser *parser, const char *bytes, size_t size)
{
    struct web_request *request = parser->data;
    bool begins = !request->in_value;
    char *value;

    request->in_value = true;
    if (begins)
        request->current = find_header(request->field);
    if (request->current == HEADER_COUNT)
        return PARSER_GO_ON;
    value = request->headers[request->current];
    if ((begins && value[0] && !append(value, HEADER_SIZE, ",", 1)) || !append(value, HEADER_SIZE, bytes, size))
        return refuse(request, HTTP_STATUS_REQUEST_HEADER_FIELDS_TOO_LARGE, "A header is longer than 511 bytes.");
    return PARSER_GO_ON;
}

static bool split_target(struct web_request *request)
{
    const char *target = request->target;
    struct http_parser_url url;
    char *decoded;

    http_parser_url_init(&url);
    if (http_parser_parse_url(target, strlen(target), false, &url) != 0)
        return false;
    append(request->query, TARGET_SIZE, target + url.field_data[UF_QUERY].off, url.field_data[UF_QUERY].len);
    append(request->path, TARGET_SIZE, target + url.field_data[UF_PATH].off, url.field_data[UF_PATH].len);
    if (strstr(request->path, "%00"))
        return false;
    decoded = require(evhttp_uridecode(request->path, false, NULL));
    text_copy(request->path, TARGET_SIZE, decoded[0] ? decoded : "/");
    free(decoded);
    return true;
}

static int on_head(http_parser *parser)
{
    struct web_request *request = parser->data;
    const char *host = request->headers[HEADER_HOST];

    request->head_only = parser->method == HTTP_HEAD;
    if (parser->http_major != 1)
        return refuse(request, HTTP_STATUS_BAD_REQUEST, "This server speaks HTTP/1.0 and HTTP/1.1.");
    if (parser->method != HTTP_GET && parser->method != HTTP_HEAD)
        return refuse(request, HTTP_STATUS_METHOD_NOT_ALLOWED, "Only GET and HEAD are allowed.");
    if (parser->flags & F_CHUNKED || parser->uses_transfer_encoding ||
        (parser->flags & F_CONTENTLENGTH && parser->content_length > 0))
        return refuse(request, HTTP_STATUS_PAYLOAD_TOO_LARGE, "A request may have no body.");
    if ((parser->http_minor > 0 && !host[0]) || strchr(host, ','))
        return refuse(request, HTTP_STATUS_BAD_REQUEST, "A request must have one Host header.");
    if (!split_target(request))
        return refuse(request, HTTP_STATUS_BAD_REQUEST, "The address is malformed.");
    request->is_http_1_1 = parser->http_minor > 0;
    request->keep_alive = parser->http_minor > 0 && !(parser->flags & F_CONNECTION_CLOSE);
    request->upgrades = parser->upgrade && strcasecmp(request->headers[HEADER_UPGRADE], "websocket") == 0;
    request->complete = true;
    return PARSER_END_WITH_HEAD;
}

void request_begin(struct web_request *request)
{
    memset(request, 0, sizeof *request);
    http_parser_init(&request->parser, HTTP_REQUEST);
    request->parser.data = request;
}

size_t request_feed(struct web_request *request, const char *bytes, size_t size)
{
    static const http_parser_settings callbacks = {
        .on_url = on_target, .on_header_field = on_field, .on_header_value = on_value, .on_headers_complete = on_head};
    size_t taken;

    if (request->complete || size == 0)
        return 0;
    taken = http_parser_execute(&request->parser, &callbacks, bytes, MIN(size, REQUEST_MOST_BYTES - request->size));
    request->size += taken;
    if (request->parser.http_errno != HPE_OK)
        refuse(request, HTTP_STATUS_BAD_REQUEST, "That is not an HTTP request.");
    else if (!request->complete && request->size == REQUEST_MOST_BYTES)
        refuse(request, HTTP_STATUS_REQUEST_HEADER_FIELDS_TOO_LARGE, "The headers are longer than 16 KiB.");
    return taken;
}

bool request_take_number(const char **text, int64_t *number)
{
    size_t digits = strspn(*text, "0123456789");

    if (digits == 0 || digits > MOST_DIGITS)
        return false;
    *number = strtoll(*text, NULL, 10);
    *text += digits;
    return true;
}
