/* A finished game in plain words: for pasting, for the preview of a link, and for its page. */
#ifndef SERVER_WEB_PAGES_GAME_TEXT_H
#define SERVER_WEB_PAGES_GAME_TEXT_H

#include "server/web/pages/layout.h"
#include "server/web/render_job.h"

#define NO_RECAP "They cannot be had just now. Try again in a moment."

renderer game_text_render;

/* "Ranked 3 of 70.", or why it is not. Returns `text`. */
const char *game_text_standing(struct database *database, const struct score *score, char text[static SCORE_LINE_SIZE]);

struct preview game_text_preview(struct database *database, const struct score *score);

#endif
