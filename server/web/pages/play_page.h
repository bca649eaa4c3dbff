/* The page at /play: the screen, a pad that its script fills, fields for text, and line mode. */
#ifndef SERVER_WEB_PAGES_PLAY_PAGE_H
#define SERVER_WEB_PAGES_PLAY_PAGE_H

#include "server/web/render_job.h"

renderer play_page_render;

#endif
