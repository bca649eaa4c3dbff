/* The map as the player remembers it, and the views that are made from it. The rules read this memory back. */
#ifndef GAME_UI_DISPLAY_H
#define GAME_UI_DISPLAY_H

#include "protocol/view/view.h"

struct game;

struct display {
    struct status status;  /* As last drawn. */
    uint32_t covered_rows; /* Rows of the view that show something other than the memory. */
    struct screen memory;  /* The map and the status line. */
};

void display_draw(struct game *game, struct point at, char glyph);
void display_draw_standout(struct game *game, struct point at, char glyph);
void display_draw_bolt(struct game *game, struct point at, char glyph);
char display_recall(struct game *game, struct point at);
void display_forget_level(struct game *game);

struct status display_current_status(struct game *game);
/* The status line changes only when this is called, and so can lag behind the hero. */
void display_status(struct game *game);

void display_event(struct game *game, enum view_event event);
/* Shows the map for an instant, without waiting. */
void display_flight(struct game *game);

/* Makes the view show the map, under the message. */
void display_compose(struct game *game, enum wait wait, enum prompt prompt);
void display_compose_last(struct game *game);

/* Returns the view, blank, to draw a page on. It stays until the next display_compose(). */
struct view *display_open_page(struct game *game, enum layout layout);
/* Waits for a space. */
void display_show_page(struct game *game);

/* A page of marks at places on the map. It opens with its first mark. */
struct chart {
    const char *caption;
    bool marked;
};
void display_mark(struct game *game, struct chart *chart, struct point at, char glyph, bool standout);
/* Returns false, and shows nothing, if nothing was marked. */
bool display_show_chart(struct game *game, const struct chart *chart);

#endif
