#include "clients/mega65/machine/display.h"

#include "clients/mega65/machine/dma.h"
#include "clients/mega65/machine/registers.h"
#include "protocol/cells/format.h"
#include <string.h>

/*
 * A byte of screen memory is ASCII, plus TILE for a thing on the map. Switching tiles only changes how the font draws
 * those. A byte of colour memory is the role, which is also its place in the palette, plus attributes.
 */
enum { TILE = 0x80, GLYPH_HEIGHT = 8 };
enum { BLACK = CELLS_ROLE_COUNT, COLOR_COUNT, ATTRIBUTE_REVERSE = 0x20, ATTRIBUTE_UNDERLINE = 0x80 };

/* From rogue.cfg and font.s. */
extern uint8_t screen_memory[], font_memory[];
extern const uint8_t font_characters[], font_tiles[];

/* In the order of font_tiles. A glyph in any other role is text, or a bolt, and stays a character. */
static const char tile_glyphs[] = "-|.#+%^@*:!?=/)],";
static const uint8_t tile_roles[] = {
    CELLS_ROLE_WALL,  CELLS_ROLE_WALL,  CELLS_ROLE_FLOOR, CELLS_ROLE_PASSAGE, CELLS_ROLE_DOOR,  CELLS_ROLE_STAIRS,
    CELLS_ROLE_TRAP,  CELLS_ROLE_HERO,  CELLS_ROLE_GOLD,  CELLS_ROLE_FOOD,    CELLS_ROLE_MAGIC, CELLS_ROLE_MAGIC,
    CELLS_ROLE_MAGIC, CELLS_ROLE_MAGIC, CELLS_ROLE_GEAR,  CELLS_ROLE_GEAR,    CELLS_ROLE_AMULET};

/* Four bits each of red, green and blue. */
static const uint16_t palette[COLOR_COUNT] = {
    0xccc, /* text */
    0xa74, /* wall */
    0x687, /* floor */
    0x889, /* passage */
    0xea5, /* door */
    0x5e6, /* stairs */
    0xf5d, /* trap */
    0xfff, /* hero */
    0xf65, /* monster */
    0xfd2, /* gold */
    0xbd6, /* food */
    0xb8f, /* magic */
    0x6ce, /* gear */
    0xff9, /* amulet */
    0x8ff, /* bolt */
    0xfc5, /* heading */
    0x000  /* black */
};

bool display_has_tiles;

static uint8_t tile_role_of_glyph[TILE];

static void start_palette(void)
{
    uint8_t i;
    uint16_t color;

    VIC_PALETTE_BANKS = 0;
    for (i = 0; i != COLOR_COUNT; ++i) {
        /* A register's low half holds the high bits of its colour. */
        color = palette[i];
        PALETTE_RED[i] = color >> 8;
        PALETTE_GREEN[i] = color >> 4 & 0xf;
        PALETTE_BLUE[i] = color & 0xf;
    }
    VIC_BORDER_COLOR = BLACK;
    VIC_BACKGROUND_COLOR = BLACK;
}

static void set_address(volatile uint8_t *registers, uint16_t address)
{
    registers[0] = address;
    registers[1] = address >> 8;
}

static void start_text_mode(void)
{
    /* While the old registers are "hot", writing them lays out the borders for 80x25. */
    VIC_HOT_REGISTERS |= 0x80;
    VIC_CONTROL_1 = 0x1b;
    VIC_CONTROL_B = 0xe0; /* 640 pixels, fast, attributes */
    VIC_CONTROL_2 = 0xc9;
    VIC_HOT_REGISTERS &= 0x7f;

    VIC_SPRITES_ON = 0;
    VIC_CONTROL_C &= 0xf8; /* One byte a character */
    VIC_COLUMNS = DISPLAY_COLUMNS;
    VIC_LAST_ROW = DISPLAY_ROWS - 1;
    set_address(VIC_ROW_STEP, DISPLAY_COLUMNS);
    set_address(VIC_COLOR_OFFSET, 0);
    set_address(VIC_SCREEN_ADDRESS, (uintptr_t)screen_memory);
    set_address(VIC_SCREEN_ADDRESS + 2, 0);
    set_address(VIC_FONT_ADDRESS, (uintptr_t)font_memory);
    VIC_FONT_ADDRESS[2] = 0;
}

void display_start(void)
{
    memset(screen_memory, ' ', DISPLAY_ROWS * DISPLAY_COLUMNS);
    memcpy(font_memory + ' ' * GLYPH_HEIGHT, font_characters, ('~' - ' ' + 1) * GLYPH_HEIGHT);
    memset(tile_role_of_glyph, CELLS_ROLE_COUNT, sizeof tile_role_of_glyph);
    display_switch_tiles();
    start_text_mode();
    start_palette();
}

void display_switch_tiles(void)
{
    uint8_t i, glyph;
    const uint8_t *picture;

    display_has_tiles = !display_has_tiles;
    for (i = 0; i != sizeof tile_roles; ++i) {
        glyph = tile_glyphs[i];
        tile_role_of_glyph[glyph] = tile_roles[i];
        picture = display_has_tiles ? font_tiles + i * GLYPH_HEIGHT : font_characters + (glyph - ' ') * GLYPH_HEIGHT;
        memcpy(font_memory + (glyph | TILE) * GLYPH_HEIGHT, picture, GLYPH_HEIGHT);
    }
}

void display_row(uint8_t row, register const uint8_t *glyphs, register const uint8_t *styles, uint8_t cursor)
{
    static uint8_t characters[DISPLAY_COLUMNS], colors[DISPLAY_COLUMNS];
    uint16_t offset = row * DISPLAY_COLUMNS;
    uint8_t x, glyph, style, color;

    for (x = 0; x != DISPLAY_COLUMNS; ++x) {
        glyph = *glyphs;
        style = *styles;
        ++glyphs;
        ++styles;
        color = style & CELLS_ROLE_MASK;
        if (tile_role_of_glyph[glyph] == color)
            glyph |= TILE;
        if (style & CELLS_STANDOUT)
            color |= ATTRIBUTE_REVERSE;
        characters[x] = glyph;
        colors[x] = color;
    }
    /* No cursor is drawn on the hero. */
    if (cursor != DISPLAY_NO_CURSOR && colors[cursor] != CELLS_ROLE_HERO)
        colors[cursor] |= ATTRIBUTE_UNDERLINE;
    memcpy(screen_memory + offset, characters, DISPLAY_COLUMNS);
    dma_write(DMA_BANK_COLORS, offset, colors, DISPLAY_COLUMNS);
}
