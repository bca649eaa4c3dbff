/* Shows lists, such as the inventory, in the style that the player has chosen. */
#ifndef GAME_UI_LIST_H
#define GAME_UI_LIST_H

#include "protocol/channel/options.h"
#include "protocol/view/entries.h"

struct game;

struct list {
    struct game *game;
    enum inventory_style style;
    bool escapable; /* In the slow style, by Escape at a --More--. */
    bool escaped, started, turned_page;
    int length;
    struct entries lines; /* Of the page being filled. */
};

void list_begin(struct list *list, struct game *game, bool escapable);
/* An empty line is a separator. */
void list_add(struct list *list, const char *format, ...) PRINTF_LIKE(2, 3);
void list_end(struct list *list);

/* Returns false, and says so, if the pack holds nothing of those classes. */
bool list_pack(struct game *game, unsigned classes);

#endif
