/* For when the guess at a terminal is wrong: it is printed in capitals, with nothing but line ends. */
#ifndef SERVER_PAGES_TERMINAL_PAGE_H
#define SERVER_PAGES_TERMINAL_PAGE_H

struct session;

void terminal_page_show(struct session *session);

#endif
