#include "scores/bot_mark.h"

#include "protocol/text.h"
#include <string.h>

const char *bot_mark_name(const char *name, bool is_bot, char text[static MARKED_NAME_SIZE])
{
    text_copy(text, MARKED_NAME_SIZE, name);
    /* A name from an old score file may hold anything. */
    for (char *fake = strcasestr(text, "[bot]"); fake; fake = strcasestr(fake, "[bot]"))
        fake[0] = fake[strlen("[bot")] = '_';
    if (is_bot)
        text_append(text, MARKED_NAME_SIZE, BOT_MARK);
    return text;
}
