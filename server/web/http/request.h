/* The head of one HTTP request. The site has no use for a body, and refuses any. */
#ifndef SERVER_WEB_HTTP_REQUEST_H
#define SERVER_WEB_HTTP_REQUEST_H

#include <http_parser.h>
#include <stdbool.h>

enum { REQUEST_MOST_BYTES = 16 * 1024, TARGET_SIZE = 1024, HEADER_SIZE = 512 };

/* The only ones that are kept. */
enum header {
    HEADER_HOST,
    HEADER_ORIGIN,
    HEADER_RANGE,
    HEADER_IF_RANGE,
    HEADER_UPGRADE,
    HEADER_SOCKET_KEY,
    HEADER_SOCKET_VERSION,
    HEADER_FORWARDED_FOR,
    HEADER_FORWARDED_PROTO,
    HEADER_COUNT
};

/* Why a request is refused. The status is 0 if nothing is wrong. */
struct fault {
    enum http_status status;
    const char *text;
};

struct web_request {
    bool complete; /* Or it has a fault. */
    struct fault fault;
    bool head_only, keep_alive, is_http_1_1, upgrades;
    char path[TARGET_SIZE], query[TARGET_SIZE]; /* Only the path is decoded. */
    char headers[HEADER_COUNT][HEADER_SIZE];    /* Empty if absent. Repeats are joined by commas. */

    http_parser parser;
    size_t size;
    char target[TARGET_SIZE], field[32];
    enum header current; /* HEADER_COUNT for one that is not kept. */
    bool in_value;
};

void request_begin(struct web_request *request);

/* Takes bytes up to the end of the head, and returns how many. */
size_t request_feed(struct web_request *request, const char *bytes, size_t size);

/* Takes a run of digits, if it is not too long to be any number of ours, and steps past it. */
bool request_take_number(const char **text, int64_t *number);

#endif
