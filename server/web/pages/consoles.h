/* The pages that hold a live screen, which clients/web/ brings to life. */
#ifndef SERVER_WEB_PAGES_CONSOLES_H
#define SERVER_WEB_PAGES_CONSOLES_H

#include "server/web/draft.h"

renderer consoles_render_play, consoles_render_watch, consoles_render_replay;

#endif
