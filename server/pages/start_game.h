/* Starting or resuming a game: the limits on that, and the page on which a player waits in line. */
#ifndef SERVER_PAGES_START_GAME_H
#define SERVER_PAGES_START_GAME_H

#include <stdbool.h>

struct session;

/* If not, it says why, on the home page. */
bool start_game_is_allowed(struct session *session, int mode);

void start_game_ranked(struct session *session);
void start_game_numbered(struct session *session);
/* Only resumes: see contest_entry.h. */
void start_game_contest(struct session *session, int contest);

/* Into the game last played, if there is one. A visitor starts one. */
void start_game_resume(struct session *session);

#endif
