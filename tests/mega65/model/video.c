#include "tests/mega65/model/video.h"

#include "tests/mega65/model/machine.h"

enum {
    BACKGROUND = 0x21,
    ROMS = 0x30,
    MODE = 0x31,
    CELL_MODE = 0x54,
    ROW_STEP = 0x58,
    HOT_REGISTERS = 0x5d,
    COLUMN_COUNT = 0x5e,
    SCREEN = 0x60,
    COLOR_OFFSET = 0x64,
    FONT = 0x68,
    PALETTE_BANKS = 0x70,
    LAST_ROW = 0x7b,
    PALETTE = 0x100,
};
enum { COLUMNS = 80, ROWS = 25, CELLS = COLUMNS * ROWS, SIDE = 8, WIDTH = COLUMNS * SIDE, HEIGHT = ROWS * SIDE };
enum { INK = 0x0f, REVERSE = 0x20, UNDERLINE = 0x80, FIRST_FULL_COLOR = 0x100, COLOR_OF_CELL = 0xff };

struct video_cell {
    unsigned character;
    uint8_t color;
};

static unsigned number_at(const uint8_t *bytes, int size)
{
    unsigned number = 0;

    for (int i = 0; i < size; i++)
        number |= (unsigned)bytes[i] << 8 * i;
    return number;
}

static const uint8_t *memory_at(const struct machine *machine, unsigned address, unsigned size)
{
    if (address > machine->ram_size - size)
        machine_fail(machine, "the video chip was sent beyond the memory");
    return machine->ram + address;
}

static int check_cell_size(const struct machine *machine)
{
    const uint8_t *vic = machine->io;
    int mode = vic[CELL_MODE] & 7, size = mode == 5 ? 2 : 1;

    if (!machine->is_fast || vic[MODE] != 0xe0 || (vic[ROMS] & 0xfd) != 0x04 || vic[HOT_REGISTERS] & 0x80 ||
        (mode != 0 && mode != 5) || number_at(vic + ROW_STEP, 2) != (unsigned)(COLUMNS * size) ||
        vic[COLUMN_COUNT] != COLUMNS || vic[LAST_ROW] != ROWS - 1 || number_at(vic + COLOR_OFFSET, 2) != 0 ||
        vic[PALETTE_BANKS] != 0)
        machine_fail(machine, "the machine is not at 40 MHz with 80x25 characters in plain RAM");
    return size;
}

static struct video_cell read_cell(const struct machine *machine, int size, int index)
{
    const uint8_t *colors = machine->colors + index * size;
    const uint8_t *screen = memory_at(machine, number_at(machine->io + SCREEN, 4) + index * size, size);
    struct video_cell cell = {number_at(screen, size), colors[size - 1]};
    int allowed = cell.character < FIRST_FULL_COLOR ? INK | REVERSE | UNDERLINE : INK;

    if (cell.character >= 0x2000 || (size == 2 && colors[0] != 0) || cell.color & ~allowed)
        machine_fail(machine, "a cell has an attribute that is not modelled");
    return cell;
}

void video_print_cells(const struct machine *machine)
{
    uint8_t characters[CELLS][2], colors[CELLS];
    int size = check_cell_size(machine);

    for (int i = 0; i < CELLS; i++) {
        struct video_cell cell = read_cell(machine, size, i);

        characters[i][0] = (uint8_t)cell.character;
        characters[i][1] = (uint8_t)(cell.character >> 8);
        colors[i] = cell.color;
    }
    machine_print("characters", characters[0], sizeof characters);
    machine_print("colors", colors, sizeof colors);
}

/* A place in the palette. */
static int pixel_of(const struct machine *machine, struct video_cell cell, int y, int x)
{
    int pixel, bits;

    if (cell.character >= FIRST_FULL_COLOR) {
        pixel = *memory_at(machine, (cell.character * SIDE + y) * SIDE + x, 1);
        return pixel == 0 ? machine->io[BACKGROUND] : pixel == COLOR_OF_CELL ? cell.color : pixel;
    }
    bits = *memory_at(machine, number_at(machine->io + FONT, 3) + cell.character * SIDE + y, 1);
    if (cell.color & REVERSE)
        bits = ~bits;
    if (cell.color & UNDERLINE && y == SIDE - 1)
        bits = 0xff;
    return bits & 0x80 >> x ? cell.color & INK : machine->io[BACKGROUND];
}

void video_print_pixels(const struct machine *machine)
{
    uint8_t pixels[HEIGHT][WIDTH][3];
    int size = check_cell_size(machine);

    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            int index = pixel_of(machine, read_cell(machine, size, y / SIDE * COLUMNS + x / SIDE), y % SIDE, x % SIDE);

            for (int channel = 0; channel < 3; channel++) {
                uint8_t level = machine->io[PALETTE * (channel + 1) + index];

                pixels[y][x][channel] = (uint8_t)(level << 4 | level >> 4);
            }
        }
    }
    machine_print("pixels", pixels[0][0], sizeof pixels);
}
