#include "server/base/line_guard.h"

#include "protocol/key.h"
#include "protocol/text.h"
#include <stdio.h>
#include <string.h>

int line_guard_take(struct line_guard *guard, const char *line, int key)
{
    size_t length = strlen(line);
    bool needs_stand_in = key == KEY_NOT_ASCII || key == '\t';

    if (length < guard->stand_in_end)
        guard->stand_in_end = 0;
    if (length < guard->most)
        guard->overflowed = false;
    if (!needs_stand_in && !text_is_printable(key))
        return key;
    if (length >= guard->most) {
        guard->overflowed = true;
        return NO_KEY;
    }
    if (needs_stand_in && guard->stand_in_end == 0)
        guard->stand_in_end = length + 1;
    return needs_stand_in ? '?' : key;
}

bool line_guard_objects(const struct line_guard *guard, const char *line, char objection[static OBJECTION_SIZE])
{
    size_t length = strlen(line);

    if (guard->stand_in_end > 0 && length >= guard->stand_in_end)
        text_copy(objection, OBJECTION_SIZE,
                  "Only ASCII is allowed: letters without accents, digits, spaces and punctuation.");
    else if (guard->overflowed && length >= guard->most)
        snprintf(objection, OBJECTION_SIZE, "That is too long: at most %zu characters are taken.", guard->most);
    else
        return false;
    return true;
}
