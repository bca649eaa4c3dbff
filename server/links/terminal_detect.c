#include "server/links/terminal_detect.h"

#include "protocol/terminal/terminal.h"
#include "protocol/text.h"
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_NAMES = 4 };

/* Of the Mud Terminal Type Standard, which a client gives as its third name. */
enum { MTTS_VT100 = 2, MTTS_SCREEN_READER = 64 };

void terminal_detect_choose(struct terminal_detect *terminal_detect, const struct terminal *terminal)
{
    terminal_detect->terminal = terminal;
    terminal_detect->chosen = terminal_detect->changed = true;
}

void terminal_detect_resize(struct terminal_detect *terminal_detect, int columns, int rows)
{
    terminal_detect->changed |= columns != terminal_detect->columns || rows != terminal_detect->rows;
    terminal_detect->columns = columns;
    terminal_detect->rows = rows;
}

static void suggest(struct terminal_detect *terminal_detect, const struct terminal *terminal)
{
    if (!terminal_detect->chosen && terminal != terminal_detect->terminal) {
        terminal_detect->terminal = terminal;
        terminal_detect->changed = true;
    }
}

static void take_abilities(struct terminal_detect *terminal_detect, long abilities)
{
    terminal_detect->mud_client = abilities & MTTS_SCREEN_READER || !(abilities & MTTS_VT100);
    if (terminal_detect->mud_client)
        suggest(terminal_detect, &terminal_dumb);
    terminal_detect->type_settled = true;
}

bool terminal_detect_take_name(struct terminal_detect *terminal_detect, const char *name)
{
    static const char mtts[] = "mtts ";

    if (terminal_detect->type_settled)
        return false;
    if (strncmp(name, mtts, strlen(mtts)) == 0)
        take_abilities(terminal_detect, strtol(name + strlen(mtts), NULL, 10));
    else /* A client that has run out of names repeats the last. */
        terminal_detect->type_settled =
            strcmp(name, terminal_detect->last_name) == 0 || ++terminal_detect->names > MOST_NAMES;
    text_copy(terminal_detect->last_name, sizeof terminal_detect->last_name, name);
    return !terminal_detect->type_settled;
}

/* A first name that is unknown may be the client's own, with better ones to come. */
bool terminal_detect_take_named(struct terminal_detect *terminal_detect, const struct terminal *terminal)
{
    if (terminal_detect->type_settled)
        return false;
    if (terminal)
        suggest(terminal_detect, terminal);
    if (terminal && terminal_detect->names == 1) { /* Asking on would make some clients change their emulation. */
        terminal_detect->mud_client = terminal == &terminal_dumb;
        terminal_detect->type_settled = true;
    }
    return !terminal_detect->type_settled;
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

bool terminal_detect_take_first_typing(struct terminal_detect *terminal_detect, const uint8_t *typed, size_t count)
{
    if (!terminal_has_screen(terminal_detect->terminal) || terminal_detect->terminal->petscii ||
        !starts_with_line(typed, count))
        return false;
    terminal_detect_choose(terminal_detect, &terminal_dumb);
    return true;
}
