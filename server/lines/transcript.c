#include "server/lines/transcript.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void transcript_clear(struct transcript *said)
{
    said->length = 0;
    said->text[0] = '\0';
}

void transcript_add(struct transcript *said, const char *format, ...)
{
    char *end = said->text + said->length;
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(end, sizeof said->text - said->length, format, arguments);
    va_end(arguments);
    said->length += strlen(end);
}
