/* The page for a screen on a wall. Its script fetches it again and again, for the panels and for what to show. */
#ifndef SERVER_WEB_PAGES_TV_PAGE_H
#define SERVER_WEB_PAGES_TV_PAGE_H

#include "server/web/render_job.h"

renderer tv_page_render;

#endif
