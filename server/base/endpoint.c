#include "server/base/endpoint.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char separators[] = " \t,";

bool endpoint_next(const char **list, struct endpoint *endpoint)
{
    const char *start = *list += strspn(*list, separators), *end = start + strcspn(start, separators);
    const char *colon = memrchr(start, ':', (size_t)(end - start));
    int brackets = colon && start[0] == '[' && colon[-1] == ']';

    if (!colon || colon - start <= brackets + brackets || colon + 1 == end ||
        colon + 1 + strspn(colon + 1, "0123456789") != end || strtol(colon + 1, NULL, 10) > UINT16_MAX)
        return false;
    snprintf(endpoint->host, sizeof endpoint->host, "%.*s", (int)(colon - start) - 2 * brackets, start + brackets);
    snprintf(endpoint->port, sizeof endpoint->port, "%ld", strtol(colon + 1, NULL, 10));
    *list = end;
    return true;
}

bool endpoint_list_is_valid(const char *list)
{
    struct endpoint endpoint;

    while (endpoint_next(&list, &endpoint))
        continue;
    return *list == '\0';
}
