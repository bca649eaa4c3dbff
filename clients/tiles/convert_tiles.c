/*
 * convert-tiles INCLUDE JSON SOURCE...: turns the drawings (see tile_set.h) into each client's data.
 *
 * INCLUDE is for the MEGA65: ca65 source that sets no segment. Tiles are numbered from 0, in the order of their glyphs.
 *
 *     TILE_COUNT, TILE_COLOUR_COUNT
 *     tile_reds, tile_greens, tile_blues   A byte for each colour, 0 to 255. Colour 0 is the background.
 *     tile_first                           For each glyph from $20 to $7e, the first tile that has it, or $ff.
 *     tile_glyphs, tile_roles              A byte for each tile. Tiles that share a glyph are neighbours.
 *     tile_runs                            The 256 pixels of each tile in turn, row by row from the top left. A byte
 *                                          is a run: its colour in bits 0-4, its length less one in bits 5-7. A run
 *                                          may pass the end of a row, but not the end of a tile.
 *
 * JSON is for the browser: {"side": 16, "colours": {CHARACTER: "#rrggbb"...}, "tiles": [{"glyph": CODE, "role": NUMBER,
 * "pixels": 256 CHARACTERS}...]}. The background is not among the colours, so that it can be left clear.
 */
#include "clients/tiles/tile_set.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>

enum { RUN_SHIFT = 5, LONGEST_RUN = 8, NO_TILE = 0xff, BYTES_TO_A_LINE = 16 };

static int compare_tiles(const void *first, const void *second)
{
    const struct tile *a = first, *b = second;

    return a->glyph != b->glyph ? a->glyph - b->glyph : a->role - b->role;
}

static void write_bytes(FILE *out, const uint8_t *bytes, int count)
{
    for (int i = 0; i < count; i++)
        fprintf(out, "%s$%02x", i % BYTES_TO_A_LINE == 0 ? "\n    .byte " : ",", bytes[i]);
}

static void write_table(FILE *out, const char *label, const uint8_t *bytes, int count)
{
    fprintf(out, "\n%s:", label);
    write_bytes(out, bytes, count);
}

static void write_channel(FILE *out, const struct tile_set *set, const char *label, int shift)
{
    uint8_t levels[MOST_COLOURS];

    for (int i = 0; i < set->colour_count; i++)
        levels[i] = (uint8_t)(set->colours[i] >> shift);
    write_table(out, label, levels, set->colour_count);
}

static void write_index(FILE *out, const struct tile_set *set)
{
    uint8_t first['~' - ' ' + 1], glyphs[MOST_TILES], roles[MOST_TILES];

    for (size_t i = 0; i < sizeof first; i++)
        first[i] = NO_TILE;
    for (int i = set->tile_count - 1; i >= 0; i--) {
        first[set->tiles[i].glyph - ' '] = (uint8_t)i;
        glyphs[i] = (uint8_t)set->tiles[i].glyph;
        roles[i] = set->tiles[i].role;
    }
    write_table(out, "tile_first", first, sizeof first);
    write_table(out, "tile_glyphs", glyphs, set->tile_count);
    write_table(out, "tile_roles", roles, set->tile_count);
}

static void write_runs(FILE *out, const uint8_t *pixels)
{
    uint8_t runs[TILE_PIXELS];
    int count = 0;

    for (int at = 0, length; at < TILE_PIXELS; at += length) {
        length = 1;
        while (length < LONGEST_RUN && at + length < TILE_PIXELS && pixels[at + length] == pixels[at])
            length++;
        runs[count++] = (uint8_t)((length - 1) << RUN_SHIFT | pixels[at]);
    }
    write_bytes(out, runs, count);
}

static void write_include(FILE *out, const struct tile_set *set)
{
    fprintf(out, "; Written by convert-tiles.\nTILE_COUNT = %d\nTILE_COLOUR_COUNT = %d", set->tile_count,
            set->colour_count);
    write_channel(out, set, "tile_reds", 16);
    write_channel(out, set, "tile_greens", 8);
    write_channel(out, set, "tile_blues", 0);
    write_index(out, set);
    fputs("\ntile_runs:", out);
    for (int i = 0; i < set->tile_count; i++)
        write_runs(out, set->tiles[i].pixels);
    fputc('\n', out);
}

static void write_json(FILE *out, const struct tile_set *set)
{
    fprintf(out, "{\"side\": %d, \"colours\": {", TILE_SIDE);
    for (int i = 1; i < set->colour_count; i++)
        fprintf(out, "%s\"%c\": \"#%06x\"", i > 1 ? ", " : "", set->characters[i], (unsigned)set->colours[i]);
    fputs("}, \"tiles\": [", out);
    for (int i = 0; i < set->tile_count; i++) {
        const struct tile *tile = &set->tiles[i];

        fprintf(out, "%s\n{\"glyph\": %d, \"role\": %d, \"pixels\": \"", i > 0 ? "," : "", tile->glyph, tile->role);
        for (int at = 0; at < TILE_PIXELS; at++)
            fputc(set->characters[tile->pixels[at]], out);
        fputs("\"}", out);
    }
    fputs("]}\n", out);
}

static void write_file(const char *path, const struct tile_set *set, void (*write)(FILE *, const struct tile_set *))
{
    FILE *out = fopen(path, "w");

    if (!out)
        err(EXIT_FAILURE, "%s", path);
    write(out, set);
    if (ferror(out))
        err(EXIT_FAILURE, "%s", path);
    if (fclose(out) != 0)
        err(EXIT_FAILURE, "%s", path);
}

int main(int argc, char **argv)
{
    struct tile_set set = {0};

    if (argc < 4)
        errx(EXIT_FAILURE, "usage: convert-tiles INCLUDE JSON SOURCE...");
    for (int i = 3; i < argc; i++)
        tile_set_read(&set, argv[i]);
    qsort(set.tiles, (size_t)set.tile_count, sizeof set.tiles[0], compare_tiles);
    write_file(argv[1], &set, write_include);
    write_file(argv[2], &set, write_json);
    return EXIT_SUCCESS;
}
