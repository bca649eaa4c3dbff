#include "clients/mega65/line.h"

#include "clients/mega65/machine/display.h"
#include "clients/mega65/net/packet.h"

uint8_t line_style;

static uint8_t glyphs[DISPLAY_COLUMNS], styles[DISPLAY_COLUMNS];
static uint8_t length, cursor = DISPLAY_NO_CURSOR;

static void add_glyph(uint8_t glyph)
{
    if (length < DISPLAY_COLUMNS) {
        glyphs[length] = glyph;
        styles[length] = line_style;
        ++length;
    }
}

void line_add(const char *text)
{
    for (; *text != '\0'; ++text)
        add_glyph(*text);
}

void line_add_ip(const uint8_t *address)
{
    uint8_t i, number;

    for (i = 0; i != IP_SIZE; ++i) {
        number = address[i];
        if (i > 0)
            add_glyph('.');
        if (number >= 100)
            add_glyph('0' + number / 100);
        if (number >= 10)
            add_glyph('0' + number / 10 % 10);
        add_glyph('0' + number % 10);
    }
}

void line_add_mac(const uint8_t *mac)
{
    static const char digits[] = "0123456789abcdef";
    uint8_t i;

    for (i = 0; i != MAC_SIZE; ++i) {
        if (i > 0)
            add_glyph(':');
        add_glyph(digits[mac[i] >> 4]);
        add_glyph(digits[mac[i] & 0xf]);
    }
}

void line_add_cursor(void)
{
    if (length < DISPLAY_COLUMNS)
        cursor = length;
}

void line_tab(uint8_t column)
{
    while (length < column)
        add_glyph(' ');
    length = column;
}

void line_show(uint8_t row)
{
    line_tab(DISPLAY_COLUMNS);
    display_row(row, glyphs, styles, cursor);
    length = 0;
    line_style = STYLE_PLAIN;
    cursor = DISPLAY_NO_CURSOR;
}
