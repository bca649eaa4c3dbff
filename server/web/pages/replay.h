/* The page on which a finished game is shown again. clients/web/replay.js works its controls. */
#ifndef SERVER_WEB_PAGES_REPLAY_H
#define SERVER_WEB_PAGES_REPLAY_H

#include "server/web/render_job.h"

renderer replay_render;

#endif
