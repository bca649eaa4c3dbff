/* The ways to connect that this server has open. */
#ifndef SERVER_WEB_PAGES_CONNECT_PAGE_H
#define SERVER_WEB_PAGES_CONNECT_PAGE_H

#include "server/web/render_job.h"

renderer connect_page_render;

/* The list of them, for inside a panel. */
void connect_page_write_routes(const struct render_job *render, bool with_advice);

#endif
