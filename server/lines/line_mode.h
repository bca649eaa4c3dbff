/* Line mode: a page is told in lines, and answered with a typed line. It knows only what a screen would show. */
#ifndef SERVER_LINES_LINE_MODE_H
#define SERVER_LINES_LINE_MODE_H

#include "server/lines/transcript.h"
#include <stdbool.h>

struct line_mode;
struct view;

struct line_mode *line_mode_new(void);
void line_mode_free(struct line_mode *mode);

/* Whether a menu's key is taken without waiting for Enter. */
void line_mode_set_at_once(struct line_mode *mode, bool at_once);
/* Someone who only watches is not invited to type commands. */
void line_mode_set_spectating(struct line_mode *mode, bool spectating);
/* Whether what is typed must be sent back, and how long a line can be. */
void line_mode_set_manner(struct line_mode *mode, bool echo, int width);

/* For each frame, and whenever else: it says only what it has not said yet. */
void line_mode_tell(struct line_mode *mode, const struct view *view, unsigned events, const char *notice,
                    struct transcript *out);

/* While it is busy it makes keys of its own, and typed ones wait. */
bool line_mode_is_busy(const struct line_mode *mode);
/* The next of those, with KEY_CHOSEN, or NO_KEY. */
int line_mode_next(struct line_mode *mode, const struct view *view, struct transcript *out);
/* A typed key only edits the line, or sets it to be carried out. */
void line_mode_take(struct line_mode *mode, const struct view *view, int typed, struct transcript *out);

/* Whether the line now being typed should be hidden. */
bool line_mode_is_secret(const struct line_mode *mode);

#endif
