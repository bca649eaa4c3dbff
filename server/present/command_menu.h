/* The commands that five-button play offers: first what suits the moment, then the rest in groups. */
#ifndef SERVER_PRESENT_COMMAND_MENU_H
#define SERVER_PRESENT_COMMAND_MENU_H

#include "protocol/view/view.h"

enum { KEY_MINIMAP = 'M' };

/* In place of a key, for the items that are the menu's own. A group's is ITEM_TOP plus its number. */
enum { ITEM_RUN = 0xe0, ITEM_CLOSE, ITEM_TOP };

struct command_menu {
    int group; /* That is open, from 1; or 0 for the top. */
    int last_key;

    /* The hero hides the stairs by standing on them, so they are remembered from the screen. */
    int depth;
    bool knows_stairs;
    struct point stairs;
    uint32_t unsearched_rows;
};

/* Call for each new view. */
void command_menu_view_changed(struct command_menu *menu, const struct view *view);

/* The items of the open group. A `small` screen adds the minimap. */
void command_menu_list(const struct command_menu *menu, const struct view *view, bool small, struct entries *items);

#endif
