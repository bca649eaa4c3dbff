/* One finished game's page. */
#ifndef SERVER_WEB_PAGES_GAME_H
#define SERVER_WEB_PAGES_GAME_H

#include "server/web/render_job.h"

renderer game_render;

#endif
