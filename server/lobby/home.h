/* The lobby's first page. */
#ifndef SERVER_LOBBY_HOME_H
#define SERVER_LOBBY_HOME_H

struct session;
struct view;

void home_show(struct session *session);

/* For a player who may be in mid-stride: the text stays up until they press Enter. */
void home_show_after_reading(struct session *session, const char *text);

/* Adds the play key to a page, if it was issued on this connection. */
void home_remind_of_key(const struct session *session, struct view *view);

#endif
