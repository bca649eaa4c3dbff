#include "server/web/http/range.h"

#include "protocol/common.h"
#include <string.h>
#include <strings.h>

enum http_status range_select(const struct web_request *request, int64_t size, struct span *span)
{
    static const char unit[] = "bytes=";
    const char *text = request->headers[HEADER_RANGE];
    int64_t first = -1, last = -1;

    *span = (struct span){0, size};
    /* We give no validator, so an If-Range never matches. */
    if (request->headers[HEADER_IF_RANGE][0] || strncasecmp(text, unit, strlen(unit)) != 0)
        return HTTP_STATUS_OK;
    text += strlen(unit);
    request_take_number(&text, &first);
    if (*text++ != '-')
        return HTTP_STATUS_OK;
    request_take_number(&text, &last);
    if (*text != '\0' || (last < 0 ? first < 0 : last < first))
        return HTTP_STATUS_OK;
    if (first < 0)
        span->start = MAX(size - last, 0);
    else
        *span = (struct span){MIN(first, size), last < 0 ? size : MIN(last + 1, size)};
    return span->start < span->end ? HTTP_STATUS_PARTIAL_CONTENT : HTTP_STATUS_RANGE_NOT_SATISFIABLE;
}
