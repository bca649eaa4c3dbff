/* The page of statistics: what kills people, and where. */
#ifndef SERVER_WEB_PAGES_STATS_PAGE_H
#define SERVER_WEB_PAGES_STATS_PAGE_H

#include "server/web/render_job.h"

renderer stats_page_render;

#endif
