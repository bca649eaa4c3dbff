/* The front page: top scores, live games, recent deaths, and how to connect. */
#ifndef SERVER_WEB_PAGES_HOME_H
#define SERVER_WEB_PAGES_HOME_H

#include "server/web/render_job.h"

renderer home_render;

#endif
