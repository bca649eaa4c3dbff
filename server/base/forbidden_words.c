#include "server/base/forbidden_words.h"

#include "server/base/lookalikes.h"
#include "server/base/memory.h"
#include "server/base/settings.h"
#include <ctype.h>
#include <string.h>

/* A word that is marked so, or is as short as this, is not looked for inside others: too many are innocent. */
enum { WHOLE_WORD_MARK = '=', SHORT_WORD = 3 };

/* The list has a line for each word: perhaps the mark, and then its letters and digits. */
char *forbidden_words_parse(const char *text)
{
    char *list = allocate(strlen(text) + 2), *word = list, *end = list;

    for (;; text++) {
        if (*text == '#')
            text += strcspn(text, "\n");
        if (isalnum((unsigned char)*text) || (*text == WHOLE_WORD_MARK && end == word)) {
            *end++ = (char)tolower((unsigned char)*text);
        } else if (end > word && strchr("@$", *text) && *text != '\0') {
            *end++ = lookalikes_letter(*text);
        } else if (end > word && strchr("\n,;", *text)) { /* Or the end. */
            *end++ = '\n';
            word = end;
        }
        if (*text == '\0')
            return list;
    }
}

/* How many characters at `text` can be read as that letter. */
static int spelling_length(char letter, const char *text)
{
    if (letter == 'm' && lookalikes_letter(text[0]) == 'r' && lookalikes_letter(text[1]) == 'n')
        return 2;
    return lookalikes_letter(text[0]) == lookalikes_letter(letter);
}

/* A letter that is merely doubled makes another word, as in "good". */
static const char *skip_repeats(char letter, const char *text)
{
    const char *end = text;

    while (spelling_length(letter, end) == 1)
        end++;
    return end - text > 1 ? end : text;
}

static bool is_punctuation(char character)
{
    return character != '\0' && !isalnum((unsigned char)character);
}

/* A capital after a small letter begins a word too. */
static bool is_word_edge(const char *text, const char *at)
{
    unsigned char before = at > text ? (unsigned char)at[-1] : ' ', after = (unsigned char)at[0];

    return !isalpha(before) || !isalpha(after) || (islower(before) && isupper(after));
}

/* A word that is spread over several must take all of each, or "this hit" would be caught for its middle. */
static bool is_spelled_at(const char *word, bool whole_only, const char *text, const char *start)
{
    const char *at = start;
    bool is_all_disguise = true; /* As a plain number is. */

    for (; *word != '\n'; word++) {
        while (at > start && is_punctuation(*at) && spelling_length(*word, at) == 0) {
            whole_only = true;
            at++;
        }
        if (spelling_length(*word, at) == 0)
            return false;
        is_all_disguise &= tolower((unsigned char)*at) != *word;
        at += spelling_length(*word, at);
        if (lookalikes_letter(word[1]) != lookalikes_letter(*word))
            at = skip_repeats(*word, at);
    }
    return !is_all_disguise && (!whole_only || (is_word_edge(text, start) && is_word_edge(text, at)));
}

bool forbidden_words_match(const struct settings *settings, const char *text)
{
    for (const char *line = settings->forbidden_words; line && *line; line = strchr(line, '\n') + 1) {
        const char *word = line + (*line == WHOLE_WORD_MARK);
        bool whole_only = word > line || strcspn(word, "\n") <= SHORT_WORD;

        for (const char *start = text; *start; start++)
            if (is_spelled_at(word, whole_only, text, start))
                return true;
    }
    return false;
}
