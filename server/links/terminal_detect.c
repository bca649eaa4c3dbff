#include "server/links/terminal_detect.h"

#include "protocol/terminal/terminal.h"
#include "protocol/text.h"
#include <stdlib.h>
#include <string.h>

enum { MOST_NAMES = 4 };

/* Of the Mud Terminal Type Standard, which a client gives as its third name. */
enum { MTTS_VT100 = 2, MTTS_SCREEN_READER = 64 };

void terminal_detect_choose(struct terminal_detect *detect, const struct terminal *terminal)
{
    detect->terminal = terminal;
    detect->chosen = detect->changed = true;
}

void terminal_detect_resize(struct terminal_detect *detect, int columns, int rows)
{
    detect->changed |= columns != detect->columns || rows != detect->rows;
    detect->columns = columns;
    detect->rows = rows;
}

/* A Commodore's modem or bridge may give a name of its own, such as VT100. Only a color emulator's is believed. */
static bool overrides_port(const struct terminal *terminal)
{
    return terminal->ansi && terminal->palette != PALETTE_CAUTIOUS;
}

static void suggest(struct terminal_detect *detect, const struct terminal *terminal)
{
    if (detect->terminal->petscii && !overrides_port(terminal))
        return;
    if (!detect->chosen && terminal != detect->terminal) {
        detect->terminal = terminal;
        detect->changed = true;
    }
}

static void take_abilities(struct terminal_detect *detect, long abilities)
{
    detect->mud_client = abilities & MTTS_SCREEN_READER || !(abilities & MTTS_VT100);
    if (detect->mud_client)
        suggest(detect, &terminal_dumb);
    detect->type_settled = true;
}

bool terminal_detect_take_name(struct terminal_detect *detect, const char *name)
{
    static const char mtts[] = "mtts ";

    if (detect->type_settled)
        return false;
    if (strncmp(name, mtts, strlen(mtts)) == 0) {
        take_abilities(detect, strtol(name + strlen(mtts), NULL, 10));
    } else if (strcmp(name, detect->last_name) == 0) { /* A client that has run out of names repeats the last. */
        detect->type_settled = true;
    } else {
        detect->names++;
        detect->type_settled = detect->names > MOST_NAMES;
    }
    text_copy(detect->last_name, sizeof detect->last_name, name);
    return !detect->type_settled;
}

/* A first name that is unknown may be the client's own, with better ones to come. */
bool terminal_detect_take_named(struct terminal_detect *detect, const struct terminal *terminal)
{
    if (detect->type_settled)
        return false;
    if (terminal)
        suggest(detect, terminal);
    if (terminal && detect->names == 1) { /* Asking on would make some clients change their emulation. */
        detect->mud_client = terminal == &terminal_dumb && !detect->terminal->petscii;
        detect->type_settled = true;
    }
    return !detect->type_settled;
}

/* A terminal that sends each key as it is pressed sends Return for Enter, and not in one piece with what came before.
 */
static bool starts_with_line(const uint8_t *typed, size_t count)
{
    size_t end = 0;

    while (end < count && (typed[end] >= ' ' || typed[end] == '\t' || typed[end] == ESCAPE))
        end++;
    if (end > 0 && end < count && typed[end] == '\r')
        end++;
    return end < count && typed[end] == '\n';
}

bool terminal_detect_take_first_typing(struct terminal_detect *detect, const uint8_t *typed, size_t count)
{
    if (!terminal_has_screen(detect->terminal) || detect->terminal->petscii || !starts_with_line(typed, count))
        return false;
    terminal_detect_choose(detect, &terminal_dumb);
    return true;
}
