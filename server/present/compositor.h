/* Fits a view to one viewer's screen, draws notices and menus over it, and handles their keys. */
#ifndef SERVER_PRESENT_COMPOSITOR_H
#define SERVER_PRESENT_COMPOSITOR_H

#include "server/present/button_menu.h"

struct compositor {
    struct point extent;
    struct point corner; /* Of the window on the dungeon. */
    int page;            /* Of a list that is too long. */
    bool minimap;
    bool was_composed; /* The last picture was not the view's own. */
    int badge_width;   /* Kept free of notices, at the right of the top row. */
    int notice_shown;  /* How many characters of it the last picture had room for. */
    struct button_menu button_menu;
};

bool compositor_is_small(const struct compositor *compositor);

/* Call for each new view. */
void compositor_view_changed(struct compositor *compositor, const struct view *view);

/*
 * Returns the view's own screen if that will do, and otherwise `scratch`. Adds to `rows` any that may differ, and fills
 * in `arrangement` unless that is NULL.
 */
const struct screen *compositor_compose(struct compositor *compositor, const struct view *view, const char *notice,
                                        struct screen *scratch, uint32_t *rows, struct arrangement *arrangement);

/* Returns the key to pass on, or NO_KEY if a menu, the minimap or paging used it. */
int compositor_take_key(struct compositor *compositor, const struct view *view, const char *notice, int key);
/* The same, for the key of one of the arrangement's entries. */
int compositor_take_choice(struct compositor *compositor, const struct view *view, const char *notice, int key);
/* Puts away the menu and the minimap, for a key that goes round them. */
void compositor_put_away(struct compositor *compositor);

#endif
