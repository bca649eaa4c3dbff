/* Line mode: a page is told in lines, and answered with a typed line. It knows only what a screen would show. */
#ifndef SERVER_LINES_DIALOGUE_H
#define SERVER_LINES_DIALOGUE_H

#include "server/lines/transcript.h"
#include <stdbool.h>

struct dialogue;
struct view;

struct dialogue *dialogue_new(void);
void dialogue_free(struct dialogue *dialogue);

/* Whether a menu's key is taken without waiting for Enter. */
void dialogue_set_at_once(struct dialogue *dialogue, bool at_once);
/* Someone who only watches is not invited to type commands. */
void dialogue_set_spectating(struct dialogue *dialogue, bool spectating);
/* Whether what is typed must be sent back, and how long a line can be. */
void dialogue_set_manner(struct dialogue *dialogue, bool echo, int width);

/* For each frame, and whenever else: it says only what it has not said yet. */
void dialogue_tell(struct dialogue *dialogue, const struct view *view, unsigned events, const char *notice,
                   struct transcript *said);

/* While it is busy it makes keys of its own, and typed ones wait. */
bool dialogue_is_busy(const struct dialogue *dialogue);
/* The next of those, with KEY_CHOSEN, or NO_KEY. */
int dialogue_next(struct dialogue *dialogue, const struct view *view, struct transcript *said);
/* A typed key only edits the line, or sets it to be carried out. */
void dialogue_take(struct dialogue *dialogue, const struct view *view, int typed, struct transcript *said);

/* Whether the line now being typed should be hidden. */
bool dialogue_is_secret(const struct dialogue *dialogue);

#endif
