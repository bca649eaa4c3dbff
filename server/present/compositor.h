/* Fits a view to one viewer's screen, with whatever the server draws over it, and takes the keys that work those. */
#ifndef SERVER_PRESENT_COMPOSITOR_H
#define SERVER_PRESENT_COMPOSITOR_H

#include "server/present/button_menu.h"

struct compositor {
    struct point extent;
    struct point corner; /* Of the window on the dungeon. */
    int page;            /* Of a list that is too long. */
    bool minimap;
    bool was_composed; /* The last picture was not the view's own. */
    struct button_menu button_menu;
};

bool compositor_is_small(const struct compositor *compositor);

/* The view has moved on. */
void compositor_view_changed(struct compositor *compositor, const struct view *view);

/* Returns the view's own screen if that will do, and otherwise `scratch`. Adds to `rows` any that may differ. */
const struct screen *compositor_compose(struct compositor *compositor, const struct view *view, const char *notice,
                                        struct screen *scratch, uint32_t *rows);

/* Returns the key that this one comes to, if any. */
int compositor_take_key(struct compositor *compositor, const struct view *view, const char *notice, int key);

#endif
