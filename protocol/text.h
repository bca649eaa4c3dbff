/* Bounded, printable ASCII strings: the only kind of text that the game and its screens hold. */
#ifndef PROTOCOL_TEXT_H
#define PROTOCOL_TEXT_H

#include "protocol/common.h"
#include <stdbool.h>

static inline bool text_is_printable(int character)
{
    return character >= ' ' && character <= '~';
}

/* Both cut the result to fit `size` and always end it. */
void text_copy(char *to, size_t size, const char *from);
void text_append(char *to, size_t size, const char *format, ...) PRINTF_LIKE(3, 4);

/* Copies up to `length` bytes of foreign text, with a question mark for each that is not printable. */
void text_sanitize(char *to, size_t size, const char *from, size_t length);

/* Whether the text, but for spaces around it, is a number from `least` to `most`. Only then is `number` set. */
bool text_to_number(const char *text, long long least, long long most, long long *number);

/* Applies a typed key to a line being edited: a character, an erase or Ctrl-U. Other keys change nothing. */
void text_edit(char *line, size_t size, int key);

struct text_line {
    const char *start;
    int length;
};

/* As much as fits in `width` columns, broken between words if it can be. Moves `*text` to the next line's start. */
struct text_line text_take_line(const char **text, int width);
/* How many lines it folds into: none if it is empty. */
int text_count_lines(const char *text, int width);

/* "a" or "an". */
const char *text_article(const char *noun);
/* "s", or nothing for one. */
const char *text_plural(long long count);

/* A key as it is written in help and messages: "x", "^X". Returns `name`. */
enum { KEY_NAME_SIZE = 8 };
const char *text_key_name(int key, char name[static KEY_NAME_SIZE]);

#endif
