/* Where one viewer's picture shows the parts of a view, for a client that points at them or draws them itself. */
#ifndef PROTOCOL_VIEW_ARRANGEMENT_H
#define PROTOCOL_VIEW_ARRANGEMENT_H

#include "protocol/view/entries.h"
#include "protocol/view/screen.h"

/* The texts have room for a view's entries, and for a choice or two that go on from them. */
enum { MOST_PLACED_ENTRIES = 160, PLACED_TEXTS_SIZE = ENTRIES_SIZE + 32, NO_SELECTION = -1 };

/* Part of the screen. With no rows it is nowhere. */
struct area {
    int8_t top, left, rows, columns;
};
#define NOWHERE ((struct area){0})

struct placed_entry {
    uint8_t key;
    struct area area;
    const char *text;
};

struct arrangement {
    /* Its top and left are the dungeon's place that is drawn just below the message line, at the left. */
    struct area dungeon;
    bool has_button_menu;
    int count, selected;
    struct placed_entry entries[MOST_PLACED_ENTRIES];
    size_t used;
    char texts[PLACED_TEXTS_SIZE];
};

/* These three do nothing to NULL, which stands for a viewer who has no use for it. */
void arrangement_clear(struct arrangement *arrangement);
void arrangement_clear_entries(struct arrangement *arrangement);
/* An entry that does not fit is left out. */
void arrangement_add(struct arrangement *arrangement, struct placed_entry entry, bool selected);

/* Where a place in the dungeon is drawn, and whether it is. */
struct point arrangement_on_screen(const struct arrangement *arrangement, struct point place);
bool arrangement_shows(const struct arrangement *arrangement, struct point place);

#endif
