/* The pages that hold a live screen, which the scripts in clients/web/ draw. */
#ifndef SERVER_WEB_PAGES_SCREEN_PAGES_H
#define SERVER_WEB_PAGES_SCREEN_PAGES_H

#include "server/web/pages/layout.h"
#include "server/web/render_job.h"

/* A page around a screen, which `script` works. More controls may go between the two. */
void screen_pages_open(const struct render_job *render, enum section section, const char *title, const char *script);
void screen_pages_close(const struct render_job *render);
/* For a page that has been opened: the screen, and its row of buttons, which the caller adds to and ends. */
void screen_pages_open_controls(struct evbuffer *out, const char *script);

#endif
