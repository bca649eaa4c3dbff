/* The list of contests: those that are running, those to come, and the past ones with their winners. */
#ifndef SERVER_PAGES_CONTEST_LIST_PAGE_H
#define SERVER_PAGES_CONTEST_LIST_PAGE_H

struct session;

void contest_list_page_show(struct session *session);

#endif
