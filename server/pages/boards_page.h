/* Every ranking, and the player's own games. Any game in them leads to its replay. */
#ifndef SERVER_PAGES_BOARDS_PAGE_H
#define SERVER_PAGES_BOARDS_PAGE_H

#include "scores/reports/boards.h"

struct session;

/* One page of a board, or of the player's own games. */
struct board_position {
    bool own_games;
    struct board board;
    int64_t from;
};

void boards_page_show(struct session *session);

#endif
