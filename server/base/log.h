/* One line at a time, to standard error. */
#ifndef SERVER_BASE_LOG_H
#define SERVER_BASE_LOG_H

#include "protocol/common.h"
#include <stdbool.h>

/* Anything unprintable becomes a question mark, so that no one's text can forge a line. */
void log_line(const char *format, ...) PRINTF_LIKE(1, 2);

/* How much of a mistyped setting may be quoted: nothing past the "://" of a URL, which may be a secret. */
int log_safe_length(const char *text);

/* Logs and is false, for `return log_failure(...)`. */
#define log_failure(...) (log_line(__VA_ARGS__), false)

#endif
