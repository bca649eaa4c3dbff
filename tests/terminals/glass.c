#include "tests/terminals/glass.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum model { VT52, ADM3A, WY50, WY60, PETSCII };
enum { ESC = 0x1b, UNWRITTEN = '~' };

struct glass {
    enum model model;
    int columns, rows, y, x, pen;
    int protected_pen; /* How a Wyse 50 shows protected text: its one style that takes up no cell. */
    bool mixed_case;
    int held_length;
    uint8_t held[4];
    const char *fault;
    int cells[];
};

static void spoil(struct glass *glass, const char *fault)
{
    if (!glass->fault)
        glass->fault = fault;
}

static void erase(struct glass *glass, int end)
{
    for (int i = glass_cursor(glass); i < end; i++)
        glass->cells[i] = ' ';
}

static void place(struct glass *glass, int y, int x)
{
    if (y < 0 || y >= glass->rows || x < 0 || x >= glass->columns) {
        spoil(glass, "the cursor left the screen");
        return;
    }
    glass->y = y;
    glass->x = x;
}

static void clear(struct glass *glass)
{
    place(glass, 0, 0);
    erase(glass, glass->rows * glass->columns);
}

/* The VT52 sticks at the margin. The others wrap at once. */
static void put(struct glass *glass, int character)
{
    glass->cells[glass_cursor(glass)] = character | glass->pen;
    if (glass->x < glass->columns - 1)
        glass->x++;
    else if (glass->model == PETSCII)
        spoil(glass, "the last column was written, which pushes rows down");
    else if (glass->model != VT52)
        place(glass, glass->y + 1, 0);
}

/* `codes` are the model's for up, down, left, right and home. */
static bool steer(struct glass *glass, const char *codes, uint8_t byte)
{
    const char *code = byte ? strchr(codes, byte) : NULL;
    long way = code ? code - codes : -1;

    if (way == 4)
        place(glass, 0, 0);
    else if (code)
        place(glass, glass->y - (way == 0) + (way == 1), glass->x - (way == 2) + (way == 3));
    return code;
}

/* Returns whether the sequence is complete. */
static bool obey_escape(struct glass *glass)
{
    const uint8_t *held = glass->held;
    bool vt52 = glass->model == VT52, wyse = glass->model == WY50 || glass->model == WY60;

    if (held[1] == (vt52 ? 'Y' : '=')) {
        if (glass->held_length == 4)
            place(glass, held[2] - ' ', held[3] - ' ');
        return glass->held_length == 4;
    }
    if (wyse && held[1] == (glass->model == WY60 ? 'G' : '`')) {
        if (glass->held_length == 3 && glass->model == WY50)
            glass->protected_pen = held[2] == '6' ? GLASS_REVERSE : 0;
        else if (glass->held_length == 3)
            glass->pen = (held[2] - '0') & 4 ? GLASS_REVERSE : 0;
        return glass->held_length == 3;
    }
    if ((vt52 && held[1] == 'K') || (wyse && held[1] == 'T'))
        erase(glass, (glass->y + 1) * glass->columns);
    else if (vt52 && held[1] == 'J')
        erase(glass, glass->rows * glass->columns);
    else if (wyse && held[1] == '+')
        clear(glass);
    else if (wyse && (held[1] == ')' || held[1] == '('))
        glass->pen = held[1] == ')' ? glass->protected_pen : 0;
    else if (wyse && held[1] == '{')
        place(glass, 0, 0);
    else if (!vt52 || !steer(glass, "ABDCH", held[1]))
        spoil(glass, "an unknown escape sequence");
    return true;
}

static void take_ascii(struct glass *glass, uint8_t byte)
{
    if (byte == ESC || glass->held_length > 0) {
        glass->held[glass->held_length++] = byte;
        if (glass->held_length > 1 && obey_escape(glass))
            glass->held_length = 0;
    } else if (byte >= ' ' && byte <= '~') {
        put(glass, byte);
    } else if (byte == '\r' || byte == '\n') {
        place(glass, glass->y + (byte == '\n'), byte == '\r' ? 0 : glass->x);
    } else if (byte == 0x1a && glass->model != VT52) {
        clear(glass);
    } else if (byte != 0 && (glass->model == VT52 || !steer(glass, "\x0b\n\b\x0c\x1e", byte))) {
        spoil(glass, "an unknown control code");
    }
}

/* In the mixed-case set; 0 for what has no likeness in ASCII. */
static int petscii_likeness(uint8_t byte)
{
    if (byte >= 0x41 && byte <= 0x5a)
        return byte - 0x41 + 'a';
    if (byte >= 0xc1 && byte <= 0xda)
        return byte - 0xc1 + 'A';
    if ((byte >= 0x20 && byte <= 0x5b) || byte == 0x5d || byte == 0x5e)
        return byte;
    return byte == 0xdd ? '|' : byte == 0xa4 ? '_' : byte == 0xbf ? '\\' : 0;
}

static void take_petscii(struct glass *glass, uint8_t byte)
{
    /* Light grey, light red, light green, yellow, light blue, purple, cyan and white. */
    static const uint8_t colors[] = {155, 150, 153, 158, 154, 156, 159, 5};
    const uint8_t *color = memchr(colors, byte, sizeof colors);

    if (color) {
        glass->pen = (glass->pen & GLASS_REVERSE) | (int)(color - colors) * GLASS_COLOR;
    } else if (byte == 18 || byte == 146) {
        glass->pen = (glass->pen & ~GLASS_REVERSE) | (byte == 18 ? GLASS_REVERSE : 0);
    } else if (byte == 13) {
        glass->pen &= ~GLASS_REVERSE;
        place(glass, glass->y + 1, 0);
    } else if (byte == 14) {
        glass->mixed_case = true;
    } else if (byte == 147) {
        clear(glass);
    } else if (byte == '"') {
        spoil(glass, "quote mode was started");
    } else if (petscii_likeness(byte) && glass->mixed_case) {
        put(glass, petscii_likeness(byte));
    } else if (!steer(glass, "\x91\x11\x9d\x1d\x13", byte)) {
        spoil(glass, "an unknown code, or text in the graphics set");
    }
}

struct glass *glass_new(const char *model, int columns, int rows)
{
    static const char *const names[] = {"vt52", "adm3a", "wy50", "wy60"};
    struct glass *glass = calloc(1, sizeof *glass + (size_t)(columns * rows) * sizeof(int));

    if (!glass)
        abort();
    while (glass->model < PETSCII && strcmp(names[glass->model], model) != 0)
        glass->model++;
    glass->columns = columns;
    glass->rows = rows;
    for (int i = 0; i < columns * rows; i++)
        glass->cells[i] = UNWRITTEN;
    return glass;
}

const char *glass_feed(struct glass *glass, const uint8_t *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        (glass->model == PETSCII ? take_petscii : take_ascii)(glass, bytes[i]);
    return glass->fault;
}

int glass_cell(const struct glass *glass, int y, int x)
{
    return glass->cells[y * glass->columns + x];
}

int glass_cursor(const struct glass *glass)
{
    return glass->y * glass->columns + glass->x;
}
