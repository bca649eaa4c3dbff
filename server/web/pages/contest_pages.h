/* The list of contests, with the past winners; and one contest's table. */
#ifndef SERVER_WEB_PAGES_CONTEST_PAGES_H
#define SERVER_WEB_PAGES_CONTEST_PAGES_H

#include "server/web/render_job.h"

renderer contest_pages_render_list, contest_pages_render_table;

#endif
