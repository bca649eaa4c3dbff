/* Lays out a view's entries, and its question beneath them, on a screen of any size, a pageful at a time. */
#ifndef SERVER_PRESENT_SHEET_H
#define SERVER_PRESENT_SHEET_H

#include "protocol/view/view.h"

struct sheet {
    const struct view *view;
    const char *notice; /* May be empty. */
    struct point extent;
    int page;
    int selected; /* The choice to highlight, whose page is then the one drawn; or -1. */
};

int sheet_page_count(const struct sheet *sheet);
void sheet_draw(const struct sheet *sheet, struct screen *screen);

#endif
