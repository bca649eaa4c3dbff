#include "protocol/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void text_copy(char *to, size_t size, const char *from)
{
    size_t length = strnlen(from, size - 1);

    memmove(to, from, length);
    to[length] = '\0';
}

void text_append(char *to, size_t size, const char *format, ...)
{
    size_t used = strlen(to);
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(to + used, size - used, format, arguments);
    va_end(arguments);
}

void text_sanitize(char *to, size_t size, const char *from, size_t length)
{
    length = strnlen(from, MIN(length, size - 1));
    for (size_t i = 0; i < length; i++)
        to[i] = text_is_printable(from[i]) ? from[i] : '?';
    to[length] = '\0';
}

bool text_to_number(const char *text, long long least, long long most, long long *number)
{
    char *end;
    long long value = strtoll(text, &end, 10);

    if (end == text || end[strspn(end, " ")] != '\0' || value < least || value > most)
        return false;
    *number = value;
    return true;
}

void text_edit(char *line, size_t size, int key)
{
    size_t length = strlen(line);

    if (key == CONTROL('U'))
        length = 0;
    else if ((key == DELETE || key == '\b') && length > 0)
        length--;
    else if (text_is_printable(key) && length + 1 < size)
        line[length++] = (char)key;
    line[length] = '\0';
}

static int line_length(const char *text, int width)
{
    int length = (int)strnlen(text, (size_t)width + 1);

    if (length <= width)
        return length;
    for (int end = width; end > 0; end--)
        if (text[end] == ' ')
            return end;
    return width;
}

struct text_line text_take_line(const char **text, int width)
{
    struct text_line line = {*text, line_length(*text, width)};

    *text += line.length + strspn(*text + line.length, " ");
    return line;
}

int text_count_lines(const char *text, int width)
{
    int count = 0;

    for (; *text != '\0'; count++)
        text_take_line(&text, width);
    return count;
}

const char *text_article(const char *noun)
{
    return noun[0] != '\0' && strchr("aeiouAEIOU", noun[0]) ? "an" : "a";
}

const char *text_plural(long long count)
{
    return count == 1 ? "" : "s";
}

const char *text_key_name(int key, char name[static KEY_NAME_SIZE])
{
    if (text_is_printable(key))
        snprintf(name, KEY_NAME_SIZE, "%c", key);
    else if (key == ESCAPE)
        snprintf(name, KEY_NAME_SIZE, "Esc");
    else if (key <= DELETE)
        snprintf(name, KEY_NAME_SIZE, "^%c", key ^ '@');
    else
        snprintf(name, KEY_NAME_SIZE, "\\x%02x", key & 0xff);
    return name;
}
