/* The way into a game: the limits on starting one, the lockout's apology, and the line that waits behind it. */
#ifndef SERVER_LOBBY_ENTRANCE_H
#define SERVER_LOBBY_ENTRANCE_H

struct session;

void entrance_play(struct session *session);
void entrance_play_numbered(struct session *session);

/* Into whichever game's line dropped last, if there is one. A visitor starts one. */
void entrance_resume(struct session *session);

/* For the lockout: this one's turn has come. */
void entrance_admit(struct session *session);

#endif
