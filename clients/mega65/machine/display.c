#include "clients/mega65/machine/display.h"

#include "clients/mega65/machine/dma.h"
#include "clients/mega65/machine/far_memory.h"
#include "clients/mega65/machine/registers.h"

enum { CELL_COUNT = DISPLAY_ROWS * DISPLAY_COLUMNS };

/* In VIC_CONTROL_C: two bytes a cell, with full colour for the characters from 256. */
enum { MODE_MASK = 0x07, MODE_PICTURES = 0x05 };

static const uint16_t palette[] = {0xccc, /* text */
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
                                   0x000, /* black */
                                   0x66a, /* standout */
                                   0x113, /* minimap */
                                   0x335, /* its floor */
                                   0xfff, /* blinking */
                                   0x421, /* shadow */
                                   0xffd, 0xffa, 0xfe7, 0xfd4, 0xfc3, 0xfa2, 0xf92, 0xe72};

bool display_allows_pictures, display_has_pictures;
uint8_t display_low[DISPLAY_COLUMNS], display_high[DISPLAY_COLUMNS], display_colors[DISPLAY_COLUMNS];

void display_set_color(uint8_t index, uint16_t color)
{
    /* A register's low half holds the high bits of its colour. */
    PALETTE_RED[index] = color >> 8;
    PALETTE_GREEN[index] = color >> 4 & 0xf;
    PALETTE_BLUE[index] = color & 0xf;
}

static void start_palette(void)
{
    uint8_t i;

    VIC_PALETTE_BANKS = 0;
    for (i = 0; i != sizeof palette / sizeof palette[0]; ++i)
        display_set_color(i, palette[i]);
    VIC_BORDER_COLOR = COLOR_BLACK;
    VIC_BACKGROUND_COLOR = COLOR_BLACK;
}

static void set_word(volatile uint8_t *registers, uint16_t word)
{
    registers[0] = word;
    registers[1] = word >> 8;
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
    VIC_COLUMNS = DISPLAY_COLUMNS;
    VIC_LAST_ROW = DISPLAY_ROWS - 1;
    set_word(VIC_COLOR_OFFSET, 0);
    set_word(VIC_SCREEN_ADDRESS, FAR_SCREEN);
    set_word(VIC_SCREEN_ADDRESS + 2, SCREEN_BANK);
    set_word(VIC_FONT_ADDRESS, FAR_FONT);
    VIC_FONT_ADDRESS[2] = SCREEN_BANK;
}

static void set_mode(uint8_t mode)
{
    VIC_CONTROL_C = (VIC_CONTROL_C & ~MODE_MASK) | mode;
}

static bool holds_its_number(uint8_t bank)
{
    uint8_t found;

    dma_read(bank, 0, &found, 1);
    return found == bank;
}

static bool check_for_pictures(void)
{
    set_mode(MODE_PICTURES);
    dma_fill(TILE_BANK, 0, TILE_BANK, 1);
    dma_fill(TILE_BANK + 1, 0, TILE_BANK + 1, 1);
    return (VIC_CONTROL_C & MODE_MASK) == MODE_PICTURES && holds_its_number(TILE_BANK) &&
           holds_its_number(TILE_BANK + 1);
}

void display_start(void)
{
    dma_fill(SCREEN_BANK, FAR_FONT, 0, ' ' * FONT_HEIGHT);
    dma_write(SCREEN_BANK, FAR_FONT + ' ' * FONT_HEIGHT, font, (SYMBOL_END - ' ') * FONT_HEIGHT);
    start_text_mode();
    start_palette();
    display_allows_pictures = check_for_pictures();
    display_use_pictures(false);
    display_show();
}

void display_use_pictures(bool wanted)
{
    display_has_pictures = wanted && display_allows_pictures;
    dma_fill(SCREEN_BANK, FAR_DRAFT_SCREEN, 0, 2 * CELL_COUNT);
    dma_fill(SCREEN_BANK, FAR_DRAFT_COLORS, 0, 2 * CELL_COUNT);
}

void display_put(uint8_t row, uint8_t first, uint8_t end)
{
    uint16_t offset = row * DISPLAY_COLUMNS + first;
    uint8_t count = end - first;

    if (end <= first)
        return;
    if (!display_has_pictures) {
        dma_write(SCREEN_BANK, FAR_DRAFT_SCREEN + offset, display_low + first, count);
        dma_write(SCREEN_BANK, FAR_DRAFT_COLORS + offset, display_colors + first, count);
        return;
    }
    /* A cell's first byte of colour memory stays 0. */
    offset *= 2;
    dma_spread(SCREEN_BANK, FAR_DRAFT_SCREEN + offset, display_low + first, count);
    dma_spread(SCREEN_BANK, FAR_DRAFT_SCREEN + 1 + offset, display_high + first, count);
    dma_spread(SCREEN_BANK, FAR_DRAFT_COLORS + 1 + offset, display_colors + first, count);
}

void display_show(void)
{
    uint8_t row_size = display_has_pictures ? 2 * DISPLAY_COLUMNS : DISPLAY_COLUMNS;
    uint16_t size = row_size * DISPLAY_ROWS;

    set_mode(display_has_pictures ? MODE_PICTURES : 0);
    set_word(VIC_ROW_STEP, row_size);
    dma_copy(SCREEN_BANK, FAR_SCREEN, SCREEN_BANK, FAR_DRAFT_SCREEN, size);
    dma_copy(DMA_BANK_COLORS, 0, SCREEN_BANK, FAR_DRAFT_COLORS, size);
}
