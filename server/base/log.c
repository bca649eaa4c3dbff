#include "server/base/log.h"

#include "protocol/text.h"
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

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

int log_safe_length(const char *text)
{
    const char *mark = strstr(text, "://");

    return (int)(mark ? (size_t)(mark - text) + strlen("://") : strlen(text));
}
