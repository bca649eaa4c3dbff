/* The pages that are one long list: the rankings, finished games, and live ones. */
#ifndef SERVER_WEB_PAGES_LISTS_H
#define SERVER_WEB_PAGES_LISTS_H

#include "server/web/render_job.h"

renderer lists_render_scores, lists_render_games, lists_render_live;

#endif
