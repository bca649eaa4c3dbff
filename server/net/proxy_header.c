#include "server/net/proxy_header.h"

#include "protocol/common.h"
#include <stdlib.h>
#include <string.h>

enum { V1_MAX_SIZE = 107 };
enum v1_word { V1_MAGIC, V1_FAMILY, V1_SOURCE, V1_DESTINATION, V1_SOURCE_PORT, V1_DESTINATION_PORT, V1_WORD_COUNT };

enum { V2_COMMAND_AT = 12, V2_FAMILY_AT = 13, V2_LENGTH_AT = 14, V2_SOURCE_AT = 16 };
enum { V2_LOCAL = 0x20, V2_PROXY = 0x21, V2_TCP4 = 0x11, V2_TCP6 = 0x21, V2_TCP4_LENGTH = 12, V2_TCP6_LENGTH = 36 };

static bool is_port(const char *word)
{
    return word[0] && word[strspn(word, "0123456789")] == '\0' && strtol(word, NULL, 10) <= UINT16_MAX;
}

static bool parse_v1_words(char *line, struct peer *peer)
{
    const char *words[V1_WORD_COUNT];
    struct peer destination;

    for (int i = 0; i < V1_WORD_COUNT; i++)
        words[i] = line ? strsep(&line, " ") : "";
    if (strcmp(words[V1_FAMILY], "UNKNOWN") == 0)
        return true;
    if (line || strcmp(words[V1_FAMILY], strchr(words[V1_SOURCE], ':') ? "TCP6" : "TCP4") != 0)
        return false;
    if (!is_port(words[V1_SOURCE_PORT]) || !is_port(words[V1_DESTINATION_PORT]))
        return false;
    if (!peer_parse(words[V1_DESTINATION], &destination))
        return false;
    return peer_parse(words[V1_SOURCE], peer);
}

/* Such as "PROXY TCP4 192.0.2.7 192.0.2.1 56324 2323\r\n". */
static int parse_v1(const uint8_t *bytes, size_t size, struct peer *peer)
{
    const uint8_t *newline = memchr(bytes, '\n', MIN(size, V1_MAX_SIZE));
    char line[V1_MAX_SIZE] = "";

    if (!newline)
        return size < V1_MAX_SIZE ? PROXY_HEADER_UNFINISHED : PROXY_HEADER_MALFORMED;
    if (newline[-1] != '\r')
        return PROXY_HEADER_MALFORMED;
    memcpy(line, bytes, (size_t)(newline - 1 - bytes));
    return parse_v1_words(line, peer) ? (int)(newline + 1 - bytes) : PROXY_HEADER_MALFORMED;
}

/* Whatever follows the addresses is skipped. */
static int parse_v2(const uint8_t *bytes, size_t size, struct peer *peer)
{
    int length, family;

    if (size < V2_SOURCE_AT)
        return PROXY_HEADER_UNFINISHED;
    length = bytes[V2_LENGTH_AT] << 8 | bytes[V2_LENGTH_AT + 1];
    family = bytes[V2_COMMAND_AT] == V2_PROXY ? bytes[V2_FAMILY_AT] : 0;
    if ((bytes[V2_COMMAND_AT] != V2_LOCAL && bytes[V2_COMMAND_AT] != V2_PROXY) ||
        V2_SOURCE_AT + length > PROXY_HEADER_MAX_SIZE || (family == V2_TCP4 && length < V2_TCP4_LENGTH) ||
        (family == V2_TCP6 && length < V2_TCP6_LENGTH))
        return PROXY_HEADER_MALFORMED;
    if (size < V2_SOURCE_AT + (size_t)length)
        return PROXY_HEADER_UNFINISHED;
    if (family == V2_TCP4) {
        struct sockaddr_in source = {.sin_family = AF_INET};

        memcpy(&source.sin_addr, bytes + V2_SOURCE_AT, sizeof source.sin_addr);
        *peer = peer_of_socket(-1, (struct sockaddr *)&source);
    } else if (family == V2_TCP6) {
        memcpy(&peer->ip, bytes + V2_SOURCE_AT, sizeof peer->ip);
    }
    return V2_SOURCE_AT + length;
}

int proxy_header_parse(const uint8_t *bytes, size_t size, struct peer *peer)
{
    if (memcmp(bytes, PROXY_V1_MAGIC, MIN(size, sizeof PROXY_V1_MAGIC - 1)) == 0)
        return parse_v1(bytes, size, peer);
    if (memcmp(bytes, PROXY_V2_MAGIC, MIN(size, sizeof PROXY_V2_MAGIC - 1)) == 0)
        return parse_v2(bytes, size, peer);
    return PROXY_HEADER_ABSENT;
}
