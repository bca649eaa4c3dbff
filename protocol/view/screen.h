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

/* What a cell looks like to the player. Each viewer picks its own colour for a role. Stored, and full. */
enum role {
    ROLE_TEXT = 0,
    ROLE_WALL = 1,
    ROLE_FLOOR = 2,
    ROLE_PASSAGE = 3,
    ROLE_DOOR = 4,
    ROLE_STAIRS = 5,
    ROLE_TRAP = 6,
    ROLE_HERO = 7,
    ROLE_MONSTER = 8,
    ROLE_GOLD = 9,
    ROLE_FOOD = 10,
    ROLE_MAGIC = 11,
    ROLE_GEAR = 12,
    ROLE_AMULET = 13,
    ROLE_BOLT = 14,
    ROLE_HEADING = 15,
    ROLE_COUNT
};

/*
 * A style is a stored byte: a role, standout, and a variant of the role. A new colour is a new variant of the nearest
 * role, so a viewer that masks with STYLE_ROLE, or speaks version 1 of the cells protocol, shows it as that role.
 */
enum { STYLE_ROLE = 0x0f, STYLE_STANDOUT = 0x10, STYLE_VARIANT_SHIFT = 5, STYLE_VARIANT_COUNT = 1 };

struct cell {
    char glyph;    /* Printable ASCII. */
    uint8_t style; /* See STYLE_ROLE. */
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
/* The cursor and the given rows. A reader updates a valid screen with the rows it finds, and marks them changed. */
void screen_transfer(struct wire *wire, struct screen *screen, uint32_t rows);

#endif
