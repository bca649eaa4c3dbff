/* A player's name, password and play key, and the end of all three. */
#ifndef SERVER_PAGES_ACCOUNT_ACCOUNT_PAGE_H
#define SERVER_PAGES_ACCOUNT_ACCOUNT_PAGE_H

#include "server/pages/question.h"

void account_page_show(struct session *session);

/* For a player who has no name yet. */
void account_page_claim_name(struct session *session, destination *back);

#endif
