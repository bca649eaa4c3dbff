#include "clients/mega65/line.h"

#include "clients/mega65/machine/pictures.h"
#include "clients/mega65/net/packet.h"
#include <string.h>

enum { NO_CURSOR = 0xff };

uint8_t line_style, line_column;
bool line_is_wide;

static uint8_t first, cursor = NO_CURSOR;

void line_add_character(uint16_t number, uint8_t color)
{
    uint8_t low = number, high = number >> 8, ink = color;

    if (line_column == DISPLAY_COLUMNS)
        return;
    display_low[line_column] = low;
    display_high[line_column] = high;
    display_colors[line_column] = ink;
    ++line_column;
}

static uint8_t color_of_style(void)
{
    return line_style & CELLS_STANDOUT ? line_style ^ (CELLS_STANDOUT | DISPLAY_REVERSE) : line_style;
}

static void add_wide_glyph(uint8_t glyph)
{
    uint8_t color = line_style & CELLS_ROLE_MASK;
    uint16_t number;

    number = (line_style & CELLS_STANDOUT ? FIRST_WIDE_STANDOUT_CHARACTER : FIRST_WIDE_CHARACTER) + (glyph - ' ') * 2;
    line_add_character(number, color);
    line_add_character(number + 1, color);
}

void line_add_glyph(uint8_t glyph)
{
    uint8_t low = glyph, color;

    if (line_is_wide && display_has_pictures) {
        add_wide_glyph(low);
    } else if (line_column != DISPLAY_COLUMNS) {
        color = color_of_style();
        display_low[line_column] = low;
        display_high[line_column] = 0;
        display_colors[line_column] = color;
        ++line_column;
    }
}

void line_add(register const char *text)
{
    for (; *text != '\0'; ++text)
        line_add_glyph(*text);
}

const char *line_add_words(register const char *text)
{
    uint8_t length = strlen(text);

    if (length > LINE_TEXT_WIDTH) {
        for (length = LINE_TEXT_WIDTH; length > LINE_TEXT_WIDTH * 3 / 4 && text[length - 1] != ' ';)
            --length;
    }
    for (; length != 0; --length, ++text)
        line_add_glyph(*text);
    return text;
}

void line_repeat(uint8_t glyph, uint8_t count)
{
    for (; count != 0; --count)
        line_add_glyph(glyph);
}

void line_add_cells(register const uint8_t *glyphs, register const uint8_t *styles, uint8_t count)
{
    uint8_t x = line_column, end = count < DISPLAY_COLUMNS - x ? x + count : DISPLAY_COLUMNS, style;

    if (line_is_wide) {
        for (x = 0; x != count; ++x) {
            line_style = styles[x];
            line_add_glyph(glyphs[x]);
        }
        return;
    }
    memcpy(display_low + x, glyphs, end - x);
    memset(display_high + x, 0, end - x);
    for (; x != end; ++x) {
        style = *styles;
        ++styles;
        if (style & CELLS_STANDOUT)
            style ^= CELLS_STANDOUT | DISPLAY_REVERSE;
        display_colors[x] = style;
    }
    line_column = end;
}

/* By subtracting, since a 6502 takes thousands of cycles over a long division. */
void line_add_number(int32_t number)
{
    static const uint32_t powers[] = {1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000, 1000000000};
    uint32_t rest = number, power;
    uint8_t places = 1, digit;

    if (number < 0) {
        line_add_glyph('-');
        rest = 0 - rest;
    }
    while (places != sizeof powers / sizeof powers[0] && powers[places] <= rest)
        ++places;
    for (; places != 0; --places) {
        power = powers[places - 1];
        for (digit = '0'; rest >= power; ++digit)
            rest -= power;
        line_add_glyph(digit);
    }
}

void line_add_ip(const uint8_t *address)
{
    uint8_t i;

    for (i = 0; i != IP_SIZE; ++i) {
        if (i > 0)
            line_add_glyph('.');
        line_add_number(address[i]);
    }
}

void line_add_mac(const uint8_t *mac)
{
    static const char digits[] = "0123456789abcdef";
    uint8_t i;

    for (i = 0; i != MAC_SIZE; ++i) {
        if (i > 0)
            line_add_glyph(':');
        line_add_glyph(digits[mac[i] >> 4]);
        line_add_glyph(digits[mac[i] & 0xf]);
    }
}

void line_add_cursor(void)
{
    if (line_column < DISPLAY_COLUMNS)
        cursor = line_column;
}

void line_tab(uint8_t column)
{
    uint8_t count = column - line_column;

    if (line_column < column) {
        memset(display_low + line_column, ' ', count);
        memset(display_high + line_column, 0, count);
        memset(display_colors + line_column, color_of_style(), count);
    }
    line_column = column;
}

void line_center(const char *text)
{
    uint8_t length = strlen(text);

    line_tab(DISPLAY_COLUMNS / 2 - (line_is_wide && display_has_pictures ? length : length / 2));
    line_add(text);
}

void line_start_at(uint8_t column)
{
    first = line_column = column;
}

void line_put(uint8_t row)
{
    if (cursor != NO_CURSOR && display_high[cursor] == 0)
        display_colors[cursor] |= DISPLAY_UNDERLINE;
    display_put(row, first, line_column);
    first = line_column = 0;
    line_style = STYLE_PLAIN;
    line_is_wide = false;
    cursor = NO_CURSOR;
}

void line_show(uint8_t row)
{
    line_tab(DISPLAY_COLUMNS);
    line_put(row);
}
