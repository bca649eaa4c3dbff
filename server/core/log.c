#include "server/core/log.h"

#include "protocol/text.h"
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void log_line(const char *format, ...)
{
    char line[1024];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    text_sanitize(line, sizeof line, line, sizeof line);
    fprintf(stderr, "%s: %s\n", program_invocation_short_name, line);
}

void *require(void *allocated)
{
    if (!allocated) {
        log_line("out of memory");
        _Exit(EXIT_FAILURE);
    }
    return allocated;
}

void *allocate(size_t size)
{
    return require(calloc(1, size));
}

char *format_text(const char *format, ...)
{
    va_list arguments;
    char *text;
    int length;

    va_start(arguments, format);
    length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return require(length < 0 ? NULL : text);
}
