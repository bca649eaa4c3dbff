/* The page of statistics: what kills people, and where. */
#ifndef SERVER_WEB_PAGES_TOLLS_H
#define SERVER_WEB_PAGES_TOLLS_H

#include "server/web/draft.h"

renderer tolls_render;

#endif
