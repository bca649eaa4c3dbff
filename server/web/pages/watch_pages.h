/* The pages that show someone else playing: one game, one player, or whoever is deepest. */
#ifndef SERVER_WEB_PAGES_WATCH_PAGES_H
#define SERVER_WEB_PAGES_WATCH_PAGES_H

#include "server/web/render_job.h"

renderer watch_pages_render_game, watch_pages_render_player, watch_pages_render_deepest;

#endif
