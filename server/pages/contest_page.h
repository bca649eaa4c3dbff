/* One contest: its rules, its table, which keeps itself up to date, and the way in. */
#ifndef SERVER_PAGES_CONTEST_PAGE_H
#define SERVER_PAGES_CONTEST_PAGE_H

struct lobby;
struct server_event;
struct session;

void contest_page_show(struct session *session, int contest);
/* To the one last shown. */
void contest_page_return(struct session *session);

/* For the lobby. The first takes any event that names a contest, and any that may change every table. */
void contest_page_note_event(struct lobby *lobby, const struct server_event *event);
void contest_page_tick(struct lobby *lobby);

#endif
