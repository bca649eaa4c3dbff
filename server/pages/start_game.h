/* Starting or resuming a game: the limits on that, and the page on which a player waits in line. */
#ifndef SERVER_PAGES_START_GAME_H
#define SERVER_PAGES_START_GAME_H

struct session;

void start_game_ranked(struct session *session);
void start_game_numbered(struct session *session);

/* Into the game last played, if there is one. A visitor starts one. */
void start_game_resume(struct session *session);

#endif
