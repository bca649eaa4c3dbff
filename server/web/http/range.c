#include "server/web/http/range.h"

#include "protocol/common.h"
#include <string.h>
#include <strings.h>

enum http_status range_select(const struct web_request *request, int64_t size, const char *tag, struct byte_range *span)
{
    static const char unit[] = "bytes=";
    const char *text = request->headers[HEADER_RANGE];
    const char *condition = request->headers[HEADER_IF_RANGE];
    int64_t first = -1, last = -1;

    *span = (struct byte_range){0, size};
    if (condition[0] && strcmp(condition, tag) != 0)
        return HTTP_STATUS_OK;
    if (strncasecmp(text, unit, strlen(unit)) != 0)
        return HTTP_STATUS_OK;
    text += strlen(unit);
    request_take_number(&text, &first);
    if (*text != '-')
        return HTTP_STATUS_OK;
    text++;
    request_take_number(&text, &last);
    if (*text != '\0' || (last < 0 ? first < 0 : last < first))
        return HTTP_STATUS_OK;
    if (first < 0)
        span->start = MAX(size - last, 0);
    else
        *span = (struct byte_range){MIN(first, size), last < 0 ? size : MIN(last + 1, size)};
    return span->start < span->end ? HTTP_STATUS_PARTIAL_CONTENT : HTTP_STATUS_RANGE_NOT_SATISFIABLE;
}

int64_t range_blind_resume(const struct web_request *request)
{
    struct byte_range span;
    bool has_range = range_select(request, INT64_MAX / 2, "", &span) == HTTP_STATUS_PARTIAL_CONTENT;

    return has_range && strrchr(request->headers[HEADER_RANGE], '-')[1] == '\0' ? span.start : 0;
}
