/* The Range header. */
#ifndef SERVER_WEB_HTTP_RANGE_H
#define SERVER_WEB_HTTP_RANGE_H

#include "server/web/http/request.h"

struct byte_range {
    int64_t start, end; /* The end is just past it. */
};

/*
 * Returns 200, 206 or 416. As HTTP allows, anything but one well-formed range of bytes gets the whole. So does an
 * If-Range that is not `tag`, which is the ETag with its quotes.
 */
enum http_status range_select(const struct web_request *request, int64_t size, const char *tag,
                              struct byte_range *span);

/* N, for a request with `Range: bytes=N-` and no If-Range. Otherwise 0. */
int64_t range_blind_resume(const struct web_request *request);

#endif
