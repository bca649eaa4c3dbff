/* The line that opens a player's first game: how to move, how to get help, and what for. The game never sees it. */
#ifndef SERVER_PAGES_FIRST_HINT_H
#define SERVER_PAGES_FIRST_HINT_H

struct session;

/* Call just before a game is opened. It does nothing for a player who has had one. */
void first_hint_offer(struct session *session);

#endif
