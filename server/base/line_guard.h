/* Watches the keys that edit a line of text, so that a line which could not hold them all is refused, not shortened. */
#ifndef SERVER_BASE_LINE_GUARD_H
#define SERVER_BASE_LINE_GUARD_H

#include <stdbool.h>
#include <stddef.h>

enum { OBJECTION_SIZE = 128 };

struct line_guard {
    size_t most;         /* Characters that the line can hold. */
    size_t stand_in_end; /* The line's length up to the first character that stands for another, or 0. */
    bool overflowed;
};

/* `line` is as it was before the key. Returns the key to edit it with: a question mark stands for what is not ASCII. */
int line_guard_take(struct line_guard *guard, const char *line, int key);

/* Whether the line must be refused, and why. Erasing what is wrong ends the objection. */
bool line_guard_objects(const struct line_guard *guard, const char *line, char objection[static OBJECTION_SIZE]);

#endif
