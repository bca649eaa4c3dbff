/* The 80x24 virtual screen that everything is drawn on. */
#ifndef PROTOCOL_VIEW_SCREEN_H
#define PROTOCOL_VIEW_SCREEN_H

#include <stdbool.h>
#include <stdint.h>

struct wire;

enum { SCREEN_ROWS = 24, SCREEN_COLUMNS = 80, SCREEN_ALL_ROWS = (1 << SCREEN_ROWS) - 1 };

/* Text stays out of the last column, where terminals disagree about wrapping. */
enum { SCREEN_TEXT_WIDTH = SCREEN_COLUMNS - 1 };

/* A smaller window is drawn for as if it were this size. */
enum { FEWEST_COLUMNS = 16, FEWEST_ROWS = 6 };

/* What a cell looks like to the player. Each viewer picks its own colour for a role. */
enum role {
    ROLE_TEXT,
    ROLE_WALL,
    ROLE_FLOOR,
    ROLE_PASSAGE,
    ROLE_DOOR,
    ROLE_STAIRS,
    ROLE_TRAP,
    ROLE_HERO,
    ROLE_MONSTER,
    ROLE_GOLD,
    ROLE_FOOD,
    ROLE_MAGIC,
    ROLE_GEAR,
    ROLE_AMULET,
    ROLE_BOLT,
    ROLE_HEADING,
    ROLE_COUNT
};
enum { STYLE_ROLE = ROLE_COUNT - 1, STYLE_STANDOUT = ROLE_COUNT };

struct cell {
    char glyph;    /* Printable ASCII. */
    uint8_t style; /* A role, perhaps with STYLE_STANDOUT. */
};
#define BLANK_CELL ((struct cell){' ', ROLE_TEXT})

struct point {
    int8_t y, x;
};

struct screen {
    struct cell cells[SCREEN_ROWS][SCREEN_COLUMNS];
    struct point cursor;
    uint32_t changed_rows; /* A bit for each row written since the screen's reader last cleared this. */
};

static inline struct point point_add(struct point a, struct point b)
{
    return (struct point){a.y + b.y, a.x + b.x};
}

static inline bool point_equal(struct point a, struct point b)
{
    return a.y == b.y && a.x == b.x;
}

static inline bool cell_equal(struct cell a, struct cell b)
{
    return a.glyph == b.glyph && a.style == b.style;
}

static inline bool screen_contains(struct point at)
{
    return at.y >= 0 && at.y < SCREEN_ROWS && at.x >= 0 && at.x < SCREEN_COLUMNS;
}

/* Off the screen, reads are blank and writes are lost. */
static inline struct cell screen_get(const struct screen *screen, struct point at)
{
    return screen_contains(at) ? screen->cells[at.y][at.x] : BLANK_CELL;
}

static inline void screen_put(struct screen *screen, struct point at, struct cell cell)
{
    if (screen_contains(at) && !cell_equal(screen->cells[at.y][at.x], cell)) {
        screen->cells[at.y][at.x] = cell;
        screen->changed_rows |= 1U << at.y;
    }
}

void screen_clear(struct screen *screen);
void screen_clear_row(struct screen *screen, int y, int from_x);
void screen_copy_rows(struct screen *to, const struct screen *from, uint32_t rows);

/* Prints up to the right edge, and leaves the cursor after the text. */
void screen_print(struct screen *screen, int y, int x, uint8_t style, const char *text);
/* Replaces whole rows, from `y` down, with `text` folded to `width`. Returns the row after the last. */
int screen_print_folded(struct screen *screen, int y, int width, uint8_t style, const char *text);

/* A row's glyphs without trailing spaces. */
void screen_row_text(const struct screen *screen, int y, char text[static SCREEN_COLUMNS + 1]);

void point_transfer(struct wire *wire, struct point *point);
/* The cursor and the given rows. A reader takes whichever rows it finds, and marks them changed. */
void screen_transfer(struct wire *wire, struct screen *screen, uint32_t rows);

#endif
