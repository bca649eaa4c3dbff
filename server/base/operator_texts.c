#include "server/base/operator_texts.h"

#include "protocol/text.h"
#include "server/base/files.h"
#include "server/base/forbidden_words.h"
#include "server/base/log.h"
#include "server/base/memory.h"
#include "server/base/settings.h"
#include <ctype.h>
#include <iconv.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_FILE_BYTES = 64 * 1024, MOST_GROWTH = 8 };

/* The nearest that a terminal can show. NULL if the text is not UTF-8. */
static char *to_ascii(const char *text)
{
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL), usual = uselocale(utf8);
    iconv_t converter = iconv_open("ASCII//TRANSLIT", "UTF-8");
    size_t left = strlen(text), room = left * MOST_GROWTH;
    char *ascii = allocate(room + 1), *to = ascii;

    iconv(converter, &(char *){(char *)text}, &left, &to, &room);
    iconv_close(converter);
    uselocale(usual);
    if (utf8)
        freelocale(utf8);
    if (left == 0)
        return ascii;
    free(ascii);
    return NULL;
}

/* A banner from another server may have a terminal's colour codes in it. */
static const char *skip_colors(const char *text)
{
    while (text[0] == '\033' && text[1] == '[') {
        text += 2 + strspn(text + 2, "0123456789;");
        text += isalpha((unsigned char)*text) ? 1 : 0;
    }
    return text;
}

/* Leaves no control character but newlines, no space at a line's end, and no blank line but one between paragraphs. */
static void tidy(char *text)
{
    const char *from = text + (strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0);
    char *to = text;

    for (from = skip_colors(from); *from; from = skip_colors(from + 1)) {
        bool ends_line = from[0] == '\n' || (from[0] == '\r' && from[1] != '\n');

        while (ends_line && to > text && to[-1] == ' ')
            to--;
        if (!ends_line)
            *to++ = (char)(iscntrl((unsigned char)*from) ? ' ' : *from);
        else if (to > text && !(to - text >= 2 && to[-1] == '\n' && to[-2] == '\n'))
            *to++ = '\n';
    }
    while (to > text && isspace((unsigned char)to[-1]))
        to--;
    *to = '\0';
}

/* Empty if no file is named, and NULL on failure. */
static char *read_text(const char *path)
{
    struct blob file = {0};
    bool good;

    if (!path[0])
        return allocate(1);
    good = files_read(path, MOST_FILE_BYTES, &file);
    if (good && file.size == MOST_FILE_BYTES)
        good = log_failure("%s is too large: it must be under %d KB", path, MOST_FILE_BYTES / 1024);
    else if (good && memchr(file.bytes, '\0', file.size))
        good = log_failure("%s is UTF-16, or not text at all: save it as UTF-8", path);
    if (!good) {
        free(file.bytes);
        return NULL;
    }
    tidy((char *)file.bytes);
    return (char *)file.bytes;
}

static bool take_text(const char *source, const char *text, char *as_written, char *as_ascii, size_t size)
{
    char *ascii = to_ascii(text);
    bool fits;

    if (!ascii)
        return log_failure("%s is not UTF-8: save it as that", source);
    fits = MAX(strlen(text), strlen(ascii)) < size;
    text_copy(as_written, size, text);
    text_copy(as_ascii, size, ascii);
    tidy(as_ascii);
    free(ascii);
    return fits ? true : log_failure("%s is too long: at most %zu bytes are shown", source, size - 1);
}

static bool load_club(struct settings *settings)
{
    struct club *club = &settings->club, *ascii = &settings->ascii_club;
    char *welcome;
    bool good;

    if (!take_text("server.name", settings->name, club->name, ascii->name, sizeof club->name))
        return false;
    if (!take_text("server.contact", settings->contact, club->contact, ascii->contact, sizeof club->contact))
        return false;
    welcome = read_text(settings->welcome_file);
    if (!welcome)
        return false;
    good = take_text(settings->welcome_file, welcome, club->welcome, ascii->welcome, sizeof club->welcome);
    free(welcome);
    return good;
}

static bool load_forbidden_words(struct settings *settings)
{
    char *text = read_text(settings->forbidden_words_file), *ascii;

    if (!text)
        return false;
    ascii = to_ascii(text);
    free(text);
    if (!ascii)
        return log_failure("%s is not UTF-8: save it as that", settings->forbidden_words_file);
    settings->forbidden_words = forbidden_words_parse(ascii);
    free(ascii);
    return true;
}

bool operator_texts_load(struct settings *settings)
{
    return load_club(settings) ? load_forbidden_words(settings) : false;
}
