/* The page on which a game is played: keys into Rogue's keys, and what the game does into what the player sees. */
#ifndef SERVER_PAGES_GAME_PAGE_H
#define SERVER_PAGES_GAME_PAGE_H

#include <stdbool.h>
#include <stdint.h>

struct session;

/* `dungeon` matters only to a numbered game that is not in progress yet. */
void game_page_start(struct session *session, int mode, uint32_t dungeon);

/* After a question that was asked with the game still open. */
void game_page_return(struct session *session);

#endif
