#include "server/web/http/forwarding.h"

#include "protocol/text.h"
#include <string.h>
#include <strings.h>

/* Removes the last item. Each proxy adds one at the end, and the client could have forged those before. */
static const char *take_last(char *list, char item[static HEADER_SIZE])
{
    char *comma = strrchr(list, ','), *start = comma ? comma + 1 : list;
    size_t length;

    text_copy(item, HEADER_SIZE, start + strspn(start, " \t"));
    for (length = strlen(item); length > 0 && strchr(" \t", item[length - 1]);)
        item[--length] = '\0';
    *(comma ? comma : list) = '\0';
    return item;
}

bool forwarding_find_client(const struct web_request *request, const char *proxies, struct peer *peer)
{
    char list[HEADER_SIZE], item[HEADER_SIZE];

    text_copy(list, sizeof list, request->headers[HEADER_FORWARDED_FOR]);
    while (list[0] && range_list_contains(proxies, peer))
        if (!peer_parse(take_last(list, item), peer))
            return false;
    return true;
}

bool forwarding_is_private(const struct web_request *request)
{
    char list[HEADER_SIZE], item[HEADER_SIZE];

    text_copy(list, sizeof list, request->headers[HEADER_FORWARDED_PROTO]);
    while (strcasecmp(take_last(list, item), "https") == 0)
        if (!list[0])
            return true;
    return false;
}
