/* The operator's welcome and house rules. */
#ifndef SERVER_PAGES_WELCOME_PAGE_H
#define SERVER_PAGES_WELCOME_PAGE_H

#include "protocol/view/view.h"

struct session;

void welcome_page_show(struct session *session);

/* Adds as much of the welcome as folds into so many rows. Returns whether that was all of it. */
bool welcome_page_add_opening(const struct session *session, struct entries *entries, int rows, int width);

#endif
