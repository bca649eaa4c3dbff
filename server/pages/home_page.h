/* The lobby's first page. */
#ifndef SERVER_PAGES_HOME_PAGE_H
#define SERVER_PAGES_HOME_PAGE_H

struct session;
struct view;

void home_page_show(struct session *session);

/* For a player who may be in mid-stride: the text stays up until they press Enter. */
void home_page_show_after_reading(struct session *session, const char *text);

/* Adds the play key to a page, if it was issued on this connection. */
void home_page_remind_of_key(const struct session *session, struct view *view);

#endif
