#include "tests/terminals/terminal_model.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum kind { VT52, ADM3A, WY50, WY60, PETSCII };
enum { ESC = 0x1b, UNWRITTEN = '~' };

struct terminal_model {
    enum kind kind;
    int columns, rows, y, x, pen;
    int protected_pen; /* How a Wyse 50 shows protected text: its one style that takes up no cell. */
    bool mixed_case;
    int held_length;
    uint8_t held[4];
    const char *fault;
    int cells[];
};

static void set_fault(struct terminal_model *model, const char *fault)
{
    if (!model->fault)
        model->fault = fault;
}

static void erase(struct terminal_model *model, int end)
{
    for (int i = terminal_model_cursor(model); i < end; i++)
        model->cells[i] = ' ';
}

static void place_cursor(struct terminal_model *model, int y, int x)
{
    if (y < 0 || y >= model->rows || x < 0 || x >= model->columns) {
        set_fault(model, "the cursor left the screen");
        return;
    }
    model->y = y;
    model->x = x;
}

static void clear(struct terminal_model *model)
{
    place_cursor(model, 0, 0);
    erase(model, model->rows * model->columns);
}

/* The VT52 sticks at the margin. The others wrap at once. */
static void put(struct terminal_model *model, int character)
{
    model->cells[terminal_model_cursor(model)] = character | model->pen;
    if (model->x < model->columns - 1)
        model->x++;
    else if (model->kind == PETSCII)
        set_fault(model, "the last column was written, which pushes rows down");
    else if (model->kind != VT52)
        place_cursor(model, model->y + 1, 0);
}

/* `codes` are the model's for up, down, left, right and home. */
static bool move_cursor(struct terminal_model *model, const char *codes, uint8_t byte)
{
    const char *code = byte ? strchr(codes, byte) : NULL;
    long way = code ? code - codes : -1;

    if (way == 4)
        place_cursor(model, 0, 0);
    else if (code)
        place_cursor(model, model->y - (way == 0) + (way == 1), model->x - (way == 2) + (way == 3));
    return code;
}

/* Returns whether the sequence is complete. */
static bool take_escape(struct terminal_model *model)
{
    const uint8_t *held = model->held;
    bool vt52 = model->kind == VT52, wyse = model->kind == WY50 || model->kind == WY60;

    if (held[1] == (vt52 ? 'Y' : '=')) {
        if (model->held_length == 4)
            place_cursor(model, held[2] - ' ', held[3] - ' ');
        return model->held_length == 4;
    }
    if (wyse && held[1] == (model->kind == WY60 ? 'G' : '`')) {
        if (model->held_length == 3 && model->kind == WY50)
            model->protected_pen = held[2] == '6' ? MODEL_REVERSE : 0;
        else if (model->held_length == 3)
            model->pen = (held[2] - '0') & 4 ? MODEL_REVERSE : 0;
        return model->held_length == 3;
    }
    if ((vt52 && held[1] == 'K') || (wyse && held[1] == 'T'))
        erase(model, (model->y + 1) * model->columns);
    else if (vt52 && held[1] == 'J')
        erase(model, model->rows * model->columns);
    else if (wyse && held[1] == '+')
        clear(model);
    else if (wyse && (held[1] == ')' || held[1] == '('))
        model->pen = held[1] == ')' ? model->protected_pen : 0;
    else if (wyse && held[1] == '{')
        place_cursor(model, 0, 0);
    else if (!vt52 || !move_cursor(model, "ABDCH", held[1]))
        set_fault(model, "an unknown escape sequence");
    return true;
}

static void take_ascii(struct terminal_model *model, uint8_t byte)
{
    if (byte == ESC || model->held_length > 0) {
        model->held[model->held_length++] = byte;
        if (model->held_length > 1 && take_escape(model))
            model->held_length = 0;
    } else if (byte >= ' ' && byte <= '~') {
        put(model, byte);
    } else if (byte == '\r' || byte == '\n') {
        place_cursor(model, model->y + (byte == '\n'), byte == '\r' ? 0 : model->x);
    } else if (byte == 0x1a && model->kind != VT52) {
        clear(model);
    } else if (byte != 0 && (model->kind == VT52 || !move_cursor(model, "\x0b\n\b\x0c\x1e", byte))) {
        set_fault(model, "an unknown control code");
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

static void take_petscii(struct terminal_model *model, uint8_t byte)
{
    /* Light grey, light red, light green, yellow, light blue, purple, cyan and white. */
    static const uint8_t colors[] = {155, 150, 153, 158, 154, 156, 159, 5};
    const uint8_t *color = memchr(colors, byte, sizeof colors);

    if (color) {
        model->pen = (model->pen & MODEL_REVERSE) | (int)(color - colors) * MODEL_COLOR;
    } else if (byte == 18 || byte == 146) {
        model->pen = (model->pen & ~MODEL_REVERSE) | (byte == 18 ? MODEL_REVERSE : 0);
    } else if (byte == 13) {
        model->pen &= ~MODEL_REVERSE;
        place_cursor(model, model->y + 1, 0);
    } else if (byte == 14) {
        model->mixed_case = true;
    } else if (byte == 147) {
        clear(model);
    } else if (byte == '"') {
        set_fault(model, "quote mode was started");
    } else if (petscii_likeness(byte) && model->mixed_case) {
        put(model, petscii_likeness(byte));
    } else if (!move_cursor(model, "\x91\x11\x9d\x1d\x13", byte)) {
        set_fault(model, "an unknown code, or text in the graphics set");
    }
}

struct terminal_model *terminal_model_new(const char *kind, int columns, int rows)
{
    static const char *const names[] = {"vt52", "adm3a", "wy50", "wy60"};
    struct terminal_model *model = calloc(1, sizeof *model + (size_t)(columns * rows) * sizeof(int));

    if (!model)
        abort();
    while (model->kind < PETSCII && strcmp(names[model->kind], kind) != 0)
        model->kind++;
    model->columns = columns;
    model->rows = rows;
    for (int i = 0; i < columns * rows; i++)
        model->cells[i] = UNWRITTEN;
    return model;
}

const char *terminal_model_feed(struct terminal_model *model, const uint8_t *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        (model->kind == PETSCII ? take_petscii : take_ascii)(model, bytes[i]);
    return model->fault;
}

int terminal_model_cell(const struct terminal_model *model, int y, int x)
{
    return model->cells[y * model->columns + x];
}

int terminal_model_cursor(const struct terminal_model *model)
{
    return model->y * model->columns + model->x;
}
