#include "server/web/http/upgrade.h"

#include <openssl/evp.h>
#include <openssl/sha.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { KEY_LENGTH = 24 };

/* A program sends no Origin, and a browser always does. */
static bool is_from_this_site(const struct web_request *request, const char *hostname)
{
    const char *origin = request->headers[HEADER_ORIGIN], *scheme_end = strstr(origin, "://");
    const char *site = scheme_end ? scheme_end + strlen("://") : "";

    return !origin[0] ||
           (site[0] && (strcasecmp(site, request->headers[HEADER_HOST]) == 0 || strcasecmp(site, hostname) == 0));
}

struct fault upgrade_answer(const struct web_request *request, const char *hostname,
                            char answer[static UPGRADE_ANSWER_SIZE])
{
    const char *key = request->headers[HEADER_SOCKET_KEY];
    unsigned char digest[SHA_DIGEST_LENGTH], proof[2 * SHA_DIGEST_LENGTH];
    char salted[2 * HEADER_SIZE];

    if (!is_from_this_site(request, hostname))
        return (struct fault){HTTP_STATUS_FORBIDDEN, "A page from another site may not connect to this one."};
    if (strcmp(request->headers[HEADER_SOCKET_VERSION], "13") != 0)
        return (struct fault){HTTP_STATUS_UPGRADE_REQUIRED, "This server speaks version 13 of WebSocket."};
    if (strlen(key) != KEY_LENGTH || request->head_only || !request->is_http_1_1)
        return (struct fault){HTTP_STATUS_BAD_REQUEST, "A WebSocket needs GET, HTTP/1.1 and a Sec-WebSocket-Key."};
    snprintf(salted, sizeof salted, "%s258EAFA5-E914-47DA-95CA-C5AB0DC85B11", key); /* As RFC 6455 has it. */
    EVP_EncodeBlock(proof, SHA1((const unsigned char *)salted, strlen(salted), digest), sizeof digest);
    snprintf(answer, UPGRADE_ANSWER_SIZE,
             "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
             "Sec-WebSocket-Accept: %s\r\n\r\n",
             (const char *)proof);
    return (struct fault){0};
}
