#include "server/links/guess.h"

#include "protocol/terminal/terminal.h"
#include "protocol/text.h"
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_NAMES = 4 };

/* Of the Mud Terminal Type Standard, which a client gives as its third name. */
enum { MTTS_VT100 = 2, MTTS_SCREEN_READER = 64 };

void guess_choose(struct guess *guess, const struct terminal *terminal)
{
    guess->terminal = terminal;
    guess->chosen = guess->changed = true;
}

void guess_resize(struct guess *guess, int columns, int rows)
{
    guess->changed |= columns != guess->columns || rows != guess->rows;
    guess->columns = columns;
    guess->rows = rows;
}

static void suggest(struct guess *guess, const struct terminal *terminal)
{
    if (!guess->chosen && terminal != guess->terminal) {
        guess->terminal = terminal;
        guess->changed = true;
    }
}

static void take_abilities(struct guess *guess, long abilities)
{
    guess->mud_client = abilities & MTTS_SCREEN_READER || !(abilities & MTTS_VT100);
    if (guess->mud_client)
        suggest(guess, &terminal_dumb);
    guess->type_settled = true;
}

bool guess_take_name(struct guess *guess, const char *name)
{
    static const char mtts[] = "mtts ";

    if (guess->type_settled)
        return false;
    if (strncmp(name, mtts, strlen(mtts)) == 0)
        take_abilities(guess, strtol(name + strlen(mtts), NULL, 10));
    else /* A client that has run out of names repeats the last. */
        guess->type_settled = strcmp(name, guess->last_name) == 0 || ++guess->names > MOST_NAMES;
    text_copy(guess->last_name, sizeof guess->last_name, name);
    return !guess->type_settled;
}

/* A first name that is unknown may be the client's own, with better ones to come. */
bool guess_take_named(struct guess *guess, const struct terminal *terminal)
{
    if (guess->type_settled)
        return false;
    if (terminal)
        suggest(guess, terminal);
    if (terminal && guess->names == 1) { /* Asking on would make some clients change their emulation. */
        guess->mud_client = terminal == &terminal_dumb;
        guess->type_settled = true;
    }
    return !guess->type_settled;
}

/* One key or one word, with a newline after it. A play key or a run of moves is too long to be taken for that. */
static bool starts_with_line(const uint8_t *typed, size_t count)
{
    enum { LONGEST_WORD = 8 };
    size_t end = 0;

    while (end < MIN(count, LONGEST_WORD) && (isalpha(typed[end]) || (end == 0 && text_is_printable(typed[0]))))
        end++;
    if (end > 0 && end < count && typed[end] == '\r')
        end++;
    return end < count && typed[end] == '\n';
}

bool guess_take_first_typing(struct guess *guess, const uint8_t *typed, size_t count)
{
    if (!terminal_has_screen(guess->terminal) || guess->terminal->petscii || !starts_with_line(typed, count))
        return false;
    guess_choose(guess, &terminal_dumb);
    return true;
}
