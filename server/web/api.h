/* The JSON API, which docs/web.md describes. */
#ifndef SERVER_WEB_API_H
#define SERVER_WEB_API_H

#include "server/web/render_job.h"

renderer api_index, api_scores, api_games, api_game, api_players, api_player, api_player_games, api_live, api_stats;
renderer api_contests, api_contest, api_news;

void api_error(struct evbuffer *out, struct fault fault);

#endif
