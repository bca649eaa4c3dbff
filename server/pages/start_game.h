/* The way into a game: the limits on starting one, the lockout's apology, and the line that waits behind it. */
#ifndef SERVER_PAGES_START_GAME_H
#define SERVER_PAGES_START_GAME_H

struct session;

void start_game_ranked(struct session *session);
void start_game_numbered(struct session *session);

/* Into whichever game's line dropped last, if there is one. A visitor starts one. */
void start_game_resume(struct session *session);

/* For the lockout: this one's turn has come. */
void start_game_now(struct session *session);

#endif
