/* The lobby's first page. */
#ifndef SERVER_LOBBY_HOME_H
#define SERVER_LOBBY_HOME_H

struct session;
struct view;

void home_show(struct session *session);

/* Adds the play key to a page, if it was issued on this connection. */
void home_remind_of_key(const struct session *session, struct view *view);

#endif
