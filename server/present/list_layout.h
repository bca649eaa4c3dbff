/* Lays out a view's entries, and its question beneath them, on a screen of any size, a pageful at a time. */
#ifndef SERVER_PRESENT_LIST_LAYOUT_H
#define SERVER_PRESENT_LIST_LAYOUT_H

#include "protocol/view/arrangement.h"
#include "protocol/view/view.h"

struct list_layout {
    const struct view *view;
    const char *notice; /* May be empty. */
    struct point extent;
    int page;
    int selected; /* The choice to highlight, whose page is then the one drawn; or -1. */
};

int list_layout_page_count(const struct list_layout *layout);
void list_layout_draw(const struct list_layout *layout, struct screen *screen, struct arrangement *arrangement);

#endif
