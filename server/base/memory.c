#include "server/base/memory.h"

#include "server/base/log.h"
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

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
