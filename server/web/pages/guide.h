/* How to play: docs/playing.md, which the build turns into HTML. */
#ifndef SERVER_WEB_PAGES_GUIDE_H
#define SERVER_WEB_PAGES_GUIDE_H

#include "server/web/render_job.h"

renderer guide_render;

#endif
