/* The words that the operator has forbidden, wherever one player can show text to another. */
#ifndef SERVER_BASE_FORBIDDEN_WORDS_H
#define SERVER_BASE_FORBIDDEN_WORDS_H

#include <stdbool.h>

struct settings;

/* From the text of the operator's file, to what `settings->forbidden_words` holds. The caller frees it. */
char *forbidden_words_parse(const char *text);

/* Sees through letter case, look-alikes, repeated letters and punctuation between them. */
bool forbidden_words_match(const struct settings *settings, const char *text);

#endif
