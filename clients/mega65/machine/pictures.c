#include "clients/mega65/machine/pictures.h"

#include "clients/mega65/machine/display.h"
#include "clients/mega65/machine/dma.h"
#include "clients/mega65/machine/registers.h"
#include <string.h>

enum {
    TILE_PIXELS = 256,
    PART_PIXELS = TILE_PIXELS / TILE_CHARACTERS,
    PARTS_IN_A_BANK = 4,
    LETTER_PIXELS = 64,
    LETTER_COUNT = '~' - ' ' + 1
};
enum { RUN_COLOR_MASK = 0x1f, RUN_SHIFT = 5 };

extern const uint8_t tile_count, tile_color_count, tile_reds[], tile_greens[], tile_blues[], tile_runs[];

/* In strips 4 pixels wide, each from the top down: the order of the characters' bytes. */
static uint8_t pixels[TILE_PIXELS];

/* For each row and column of a line of tiles, the high byte of its character. */
static uint8_t parts[TILE_ROWS][DISPLAY_COLUMNS];

static void store(uint8_t bank, uint16_t offset, const uint8_t *from, uint8_t count)
{
    dma_spread(bank, offset, from, count);
    dma_spread(bank, offset + 1, from, count);
}

static void store_tile(uint8_t tile)
{
    uint8_t part;

    for (part = 0; part != TILE_CHARACTERS; ++part)
        store(TILE_BANK + part / PARTS_IN_A_BANK, ((uint16_t)(part % PARTS_IN_A_BANK) << 8 | tile) * CHARACTER_SIZE,
              pixels + part * PART_PIXELS, PART_PIXELS);
}

/* A palette register holds its level with the halves exchanged. */
static void set_levels(volatile uint8_t *registers, const uint8_t *levels)
{
    uint8_t i, level;

    for (i = 0; i != tile_color_count; ++i) {
        level = levels[i];
        registers[COLOR_TILES + i] = level << 4 | level >> 4;
    }
}

/* The runs are read by DMA, which sees the memory under the I/O. */
static void make_tiles(uint8_t first, uint8_t background)
{
    static uint8_t runs[TILE_PIXELS];
    uint16_t address = (uintptr_t)tile_runs;
    uint8_t tile, at, used, place, color = 0, left = 0;

    for (tile = 0; tile != tile_count; ++tile) {
        dma_read(0, address, runs, sizeof runs);
        at = used = 0;
        do {
            if (left == 0) {
                color = runs[used] & RUN_COLOR_MASK;
                color = color ? COLOR_TILES + color : background;
                left = (runs[used] >> RUN_SHIFT) + 1;
                ++used;
                ++address;
            }
            place = (at & 0x0c) << 4 | (at & 0xf0) >> 2 | (at & 0x03);
            pixels[place] = color;
            --left;
            ++at;
        } while (at != 0);
        store_tile(first + tile);
    }
}

static void draw_wide_letter(const uint8_t *rows, uint8_t ink, uint8_t paper)
{
    uint8_t y, x, bits, place;

    for (y = 0; y != FONT_HEIGHT; ++y) {
        bits = rows[y];
        place = y * 4;
        for (x = 0; x != 8; ++x) {
            pixels[place] = bits & 0x80 ? ink : paper;
            place += x == 3 ? LETTER_PIXELS / 2 - 3 : 1;
            bits <<= 1;
        }
    }
}

/* Each of the font's pixels becomes four, and casts a shadow on the row below. */
static void draw_large_letter(const uint8_t *rows)
{
    uint8_t y, x, bits, place;

    memset(pixels, COLOR_BLACK, sizeof pixels);
    for (y = 0; y != FONT_HEIGHT; ++y) {
        for (bits = rows[y], x = 0; bits != 0; bits <<= 1, ++x) {
            if (!(bits & 0x80))
                continue;
            place = (x & 6) << 5 | y << 3 | (x & 1) << 1;
            memset(pixels + place, COLOR_GRADIENT + y, 2);
            memset(pixels + place + 4, COLOR_GRADIENT + y, 2);
            if (y != FONT_HEIGHT - 1)
                memset(pixels + place + 8, COLOR_SHADOW, 2);
        }
    }
}

static void make_letters(void)
{
    const uint8_t *rows = font;
    uint16_t letter;

    for (letter = 0; letter != LETTER_COUNT; ++letter) {
        draw_wide_letter(rows, COLOR_OF_CELL, COLOR_BLACK);
        store(SCREEN_BANK, FAR_WIDE_LETTERS + letter * 2 * LETTER_PIXELS, pixels, LETTER_PIXELS);
        draw_wide_letter(rows, COLOR_BLACK, COLOR_OF_CELL);
        store(SCREEN_BANK, FAR_WIDE_STANDOUT_LETTERS + letter * 2 * LETTER_PIXELS, pixels, LETTER_PIXELS);
        draw_large_letter(rows);
        store_tile(TILE_BLANK + letter);
        rows += FONT_HEIGHT;
    }
}

void pictures_start(void)
{
    uint8_t x;

    for (x = 0; x != DISPLAY_COLUMNS; ++x) {
        parts[0][x] = (CHARACTER_AT(TILE_BANK, 0) >> 8) + x % TILE_COLUMNS * TILE_ROWS;
        parts[1][x] = parts[0][x] + 1;
    }
    set_levels(PALETTE_RED, tile_reds);
    set_levels(PALETTE_GREEN, tile_greens);
    set_levels(PALETTE_BLUE, tile_blues);
    make_tiles(0, COLOR_BLACK);
    make_tiles(TILE_STANDOUT, COLOR_STANDOUT);
    make_letters();
}

uint8_t pictures_find_tile(uint8_t glyph, uint8_t style)
{
    uint8_t letter = glyph, role = style & CELLS_ROLE_MASK, tile = letter - ' ';

    for (tile = tile_first[tile]; tile < tile_count && tile_glyphs[tile] == letter; ++tile) {
        if (tile_roles[tile] == role)
            return style & CELLS_STANDOUT ? tile | TILE_STANDOUT : tile;
    }
    return TILE_OF_LETTER(letter);
}

void pictures_put_tiles(uint8_t row, uint8_t column, const uint8_t *tiles, uint8_t count)
{
    uint16_t offset = 2 * (row * DISPLAY_COLUMNS + column), cells = count * TILE_COLUMNS;
    uint8_t half;

    for (half = 0; half != TILE_ROWS; ++half) {
        dma_spread_fourfold(SCREEN_BANK, FAR_DRAFT_SCREEN + offset, tiles, cells);
        dma_spread(SCREEN_BANK, FAR_DRAFT_SCREEN + 1 + offset, parts[half], cells);
        dma_fill(SCREEN_BANK, FAR_DRAFT_COLORS + offset, 0, 2 * cells);
        offset += 2 * DISPLAY_COLUMNS;
    }
}
