/* Lists of ADDRESS:PORT, separated by spaces or commas. An IPv6 address stands in brackets. */
#ifndef SERVER_BASE_ENDPOINT_H
#define SERVER_BASE_ENDPOINT_H

#include <stdbool.h>

struct endpoint {
    char host[256], port[8];
};

/* Steps past the first in the list. False at its end, or at one that is malformed. */
bool endpoint_next(const char **list, struct endpoint *endpoint);

bool endpoint_list_is_valid(const char *list);

#endif
