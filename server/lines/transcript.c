#include "server/lines/transcript.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void transcript_clear(struct transcript *out)
{
    out->length = 0;
    out->text[0] = '\0';
}

void transcript_add(struct transcript *out, const char *format, ...)
{
    char *end = out->text + out->length;
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(end, sizeof out->text - out->length, format, arguments);
    va_end(arguments);
    out->length += strlen(end);
}
