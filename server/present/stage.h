/* Fits a view to one viewer's screen, with whatever the server draws over it, and takes the keys that work those. */
#ifndef SERVER_PRESENT_STAGE_H
#define SERVER_PRESENT_STAGE_H

#include "server/present/picker.h"

struct stage {
    struct point extent;
    struct point corner; /* Of the window on the dungeon. */
    int page;            /* Of a list that is too long. */
    bool minimap;
    bool was_composed; /* The last picture was not the view's own. */
    struct picker picker;
};

bool stage_is_small(const struct stage *stage);

/* The view has moved on. */
void stage_turn(struct stage *stage, const struct view *view);

/* Returns the view's own screen if that will do, and otherwise `scratch`. Adds to `rows` any that may differ. */
const struct screen *stage_compose(struct stage *stage, const struct view *view, const char *notice,
                                   struct screen *scratch, uint32_t *rows);

/* Returns the key that this one comes to, if any. */
int stage_take(struct stage *stage, const struct view *view, const char *notice, int key);

#endif
