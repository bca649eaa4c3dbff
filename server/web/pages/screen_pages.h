/* The pages that hold a live screen, which the scripts in clients/web/ draw. */
#ifndef SERVER_WEB_PAGES_SCREEN_PAGES_H
#define SERVER_WEB_PAGES_SCREEN_PAGES_H

#include "server/web/render_job.h"

renderer screen_pages_render_play, screen_pages_render_watch, screen_pages_render_replay;

#endif
