/* Rogue's commands as the player knows them: for help, menus and redefining keys. */
#ifndef PROTOCOL_VIEW_COMMANDS_H
#define PROTOCOL_VIEW_COMMANDS_H

#include "protocol/view/view.h"

struct direction {
    char key;
    struct point step;
    const char *name, *abbreviation;
};
enum { DIRECTION_COUNT = 8 };
extern const struct direction directions[DIRECTION_COUNT];

/* The direction of one of the keys hjklyubn, or NULL. */
const struct direction *direction_of_key(int key);
/* The direction of an arrow of enum key, be it a step or a run. */
const struct direction *direction_of_arrow(int key);
/* The direction whose signs match those of `offset`, or NULL for no offset. */
const struct direction *direction_of_step(struct point offset);

/* Not one of Rogue's: the server turns it and a step into Ctrl with that step, which not every terminal can send. */
enum { COMMAND_CAREFUL_RUN = 'g' };

/* Nor are these: they open a line of talk, and the list of who is watching. */
enum { COMMAND_TALK = '"', COMMAND_WATCHERS = '&' };

/* PETSCII shows a double quote as a single one, so that is the key that its players are told to press. */
static inline bool commands_is_talk(int key)
{
    return key == COMMAND_TALK || key == '\'';
}

struct command_help {
    char key;
    const char *text;
};
/* Every command but the moves, most used first. */
enum { COMMAND_HELP_COUNT = 36 };
extern const struct command_help command_help[COMMAND_HELP_COUNT];

/* What `key` does, or false if it is no command. */
bool commands_describe(int key, char *text, size_t size);

/*
 * Draws the page of all commands. `typed_for[key]` is what the player presses for `key`; NULL if they are the same.
 * A browser keeps some keys with Ctrl for itself, so there Alt stands for it.
 */
void commands_draw_help(struct view *view, const uint8_t *typed_for, bool alt_for_control);

#endif
