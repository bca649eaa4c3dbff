/* Five-button play: four directions and a button choose from whatever the view would take as a key. */
#ifndef SERVER_PRESENT_BUTTON_MENU_H
#define SERVER_PRESENT_BUTTON_MENU_H

#include "protocol/key.h"
#include "protocol/view/view.h"

enum { KEY_MINIMAP = 'M' };

struct button_menu {
    bool always;  /* The player has asked for it. */
    bool in_use;  /* Since the last key from a keyboard. */
    bool opened;  /* By the button, where directions would otherwise steer. */
    bool running; /* The next direction is a run. */
    int selected, last_command;
};

/* The view has moved on. */
void button_menu_view_changed(struct button_menu *button_menu, const struct view *view);

/* Returns the key that this one comes to, if any. `small` is whether a minimap is on offer. */
int button_menu_take_key(struct button_menu *button_menu, const struct view *view, struct point extent, bool small,
                         int key);

/* Which of a menu's own choices to highlight, or -1. */
int button_menu_selection(const struct button_menu *button_menu, const struct view *view);

/* Whether it has a box of its own to draw over the picture. */
bool button_menu_is_open(const struct button_menu *button_menu, const struct view *view);
void button_menu_draw(const struct button_menu *button_menu, const struct view *view, struct point extent, bool small,
                      struct screen *screen);

#endif
