#include "server/lines/words.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

const char *words_next(const char *line, char word[static LINE_SIZE])
{
    size_t length;

    line += strspn(line, " ");
    length = strcspn(line, " ");
    snprintf(word, LINE_SIZE, "%.*s", (int)length, line);
    return line + length + strspn(line + length, " ");
}

void words_take(char *line, char word[static LINE_SIZE])
{
    const char *rest = words_next(line, word);

    memmove(line, rest, strlen(rest) + 1);
}

bool words_include(const char *list, const char *word)
{
    char listed[LINE_SIZE];

    while (*list != '\0') {
        list = words_next(list, listed);
        if (strcasecmp(listed, word) == 0)
            return true;
    }
    return false;
}

bool words_is_filler(const char *word)
{
    return words_include("a an the my to at", word);
}

const char *words_skip_fillers(const char *line)
{
    char word[LINE_SIZE];
    const char *rest = words_next(line, word);

    return words_is_filler(word) ? words_skip_fillers(rest) : line;
}

static bool starts_a_word(const char *start, const char *label)
{
    for (const char *found = strcasestr(label, start); found; found = strcasestr(found + 1, start))
        if (found == label || !isalpha((unsigned char)found[-1]))
            return true;
    return false;
}

bool words_describe(const char *line, const char *label)
{
    char word[LINE_SIZE];

    for (line = words_next(line, word); word[0]; line = words_next(line, word))
        if (!words_is_filler(word) && !starts_a_word(word, label))
            return false;
    return true;
}

const struct direction *words_direction(const char *word)
{
    for (const struct direction *way = directions; way < directions + DIRECTION_COUNT; way++)
        if (strcasecmp(word, way->name) == 0 || strcasecmp(word, way->abbreviation) == 0)
            return way;
    return NULL;
}
