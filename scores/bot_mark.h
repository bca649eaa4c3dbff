/* How a bot is told from a person wherever a name is shown as text. */
#ifndef SCORES_BOT_MARK_H
#define SCORES_BOT_MARK_H

#include <stdbool.h>

/* No player's name has a space or a bracket. */
#define BOT_MARK " [bot]"

enum { MARKED_NAME_SIZE = 81 + sizeof BOT_MARK };

/* "ann", or "robbie [bot]". The macro lasts until the end of the enclosing block. */
#define MARKED_NAME(name, is_bot) bot_mark_name(name, is_bot, (char[MARKED_NAME_SIZE]){0})
const char *bot_mark_name(const char *name, bool is_bot, char text[static MARKED_NAME_SIZE]);

#endif
