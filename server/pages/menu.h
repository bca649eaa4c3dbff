/* The pieces that the lobby's pages are made of. */
#ifndef SERVER_PAGES_MENU_H
#define SERVER_PAGES_MENU_H

#include "protocol/view/view.h"

/* A heading, and a blank line. */
void menu_title(struct view *view, const char *title);

/* Text, and a blank line. */
void menu_paragraph(struct view *view, const char *format, ...) PRINTF_LIKE(2, 3);

/* Ends a list of choices with the way back, and asks for one. */
void menu_finish(struct view *view);

/* Makes it a page that is only read, and put away by Enter. */
void menu_await_return(struct view *view);

bool menu_is_back(int key);

/* Letter case makes no difference to a choice: on some terminals there is only one. */
int menu_letter(int key);

#endif
