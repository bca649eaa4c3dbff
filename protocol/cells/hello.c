#include "protocol/cells/hello.h"

#include <string.h>

static unsigned char *put_text(unsigned char *to, const char *text, size_t length)
{
    *to++ = (unsigned char)length;
    memcpy(to, text, length);
    return to + length;
}

unsigned cells_build_hello(unsigned char *hello, unsigned size, const char *play_key, const char *options, int flags)
{
    size_t key_length = strlen(play_key), options_length = strlen(options);
    unsigned char *end = hello;

    if (key_length > CELLS_PLAY_KEY_MAX || options_length > CELLS_OPTIONS_MAX ||
        CELLS_HELLO_BARE_SIZE + key_length + options_length > size)
        return 0;
    memcpy(end, CELLS_MAGIC, CELLS_MAGIC_LENGTH);
    end += CELLS_MAGIC_LENGTH;
    *end++ = CELLS_VERSION;
    *end++ = (unsigned char)flags;
    end = put_text(end, play_key, key_length);
    end = put_text(end, options, options_length);
    return (unsigned)(end - hello);
}
