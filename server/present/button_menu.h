/* Five-button play: four directions and a button choose among the keys that the view accepts. */
#ifndef SERVER_PRESENT_BUTTON_MENU_H
#define SERVER_PRESENT_BUTTON_MENU_H

#include "protocol/key.h"
#include "protocol/view/arrangement.h"
#include "server/present/command_menu.h"

struct button_menu {
    bool always;  /* The player's five-button option is on. */
    bool in_use;  /* Used since the last ordinary key. */
    bool opened;  /* By the button, where directions would otherwise go to the game. */
    bool running; /* The next direction is a run. */
    int selected;
    struct command_menu commands;
};

bool button_menu_is_active(const struct button_menu *menu);

/* Call for each new view. */
void button_menu_view_changed(struct button_menu *menu, const struct view *view);

/* Returns the key to pass on, or NO_KEY if the menu used it. A `small` screen adds the minimap to the menu. */
int button_menu_take_key(struct button_menu *menu, const struct view *view, struct point extent, bool small, int key);

/* The same, for an item of the open menu that was pointed at. */
int button_menu_choose(struct button_menu *menu, const struct view *view, int key);
/* For a key that goes round the menu. */
void button_menu_close(struct button_menu *menu);

/* Which choice of a LAYOUT_MENU view to highlight, or -1. */
int button_menu_selection(const struct button_menu *menu, const struct view *view);

/* Whether it has a box of its own to draw over the picture. */
bool button_menu_is_open(const struct button_menu *menu, const struct view *view);
void button_menu_draw(const struct button_menu *menu, const struct view *view, struct point extent, bool small,
                      struct screen *screen, struct arrangement *arrangement);

#endif
