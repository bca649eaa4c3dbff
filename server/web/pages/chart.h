/* A game's depth and hit points, turn by turn. */
#ifndef SERVER_WEB_PAGES_CHART_H
#define SERVER_WEB_PAGES_CHART_H

#include "protocol/channel/outcome.h"

struct evbuffer;

void chart_draw(struct evbuffer *out, const struct outcome *outcome);

#endif
