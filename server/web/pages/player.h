/* The list of players, and one player's page. */
#ifndef SERVER_WEB_PAGES_PLAYER_H
#define SERVER_WEB_PAGES_PLAYER_H

#include "server/web/render_job.h"

renderer player_render_list, player_render;

#endif
