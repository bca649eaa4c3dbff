/* Taking a typed line apart. Letter case never matters. */
#ifndef SERVER_LINES_WORDS_H
#define SERVER_LINES_WORDS_H

#include "protocol/view/commands.h"

enum { LINE_SIZE = 200 };

/* Copies the first word of `line`, and returns what follows it. */
const char *words_next(const char *line, char word[static LINE_SIZE]);

/* Moves the first word of `line` to `word`. */
void words_take(char *line, char word[static LINE_SIZE]);

/* Whether `word` is one of the words of `list`. */
bool words_include(const char *list, const char *word);

/* "the", "at" and the like. */
bool words_is_filler(const char *word);
/* What follows those that `line` starts with. */
const char *words_skip_fillers(const char *line);

/* Whether every word of `line`, but for fillers, starts some word of `label`. */
bool words_describe(const char *line, const char *label);

/* By its name or its abbreviation; NULL if it is neither. */
const struct direction *words_direction(const char *word);

#endif
