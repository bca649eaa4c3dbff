; The tiles, as convert-tiles wrote them. They end the file, so only their pixels can lie under the I/O.
        .segment "TILES"
        .include "tiles.inc"
        .assert tile_runs <= $d000, lderror, "the program has grown into the I/O"
        .assert TILE_COUNT <= 64, error, "a bank holds 64 tiles and their standout copies"

        .rodata
_tile_count:
        .byte TILE_COUNT
_tile_color_count:
        .byte TILE_COLOUR_COUNT

        .export _tile_count, _tile_color_count
        .export _tile_reds := tile_reds, _tile_greens := tile_greens, _tile_blues := tile_blues
        .export _tile_first := tile_first, _tile_glyphs := tile_glyphs, _tile_roles := tile_roles
        .export _tile_runs := tile_runs
