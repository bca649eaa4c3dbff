#include "clients/tiles/tile_set.h"

#include "protocol/view/screen.h"
#include <ctype.h>
#include <err.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct source {
    const char *path;
    FILE *file;
    int line_number;
    char *line;
    size_t capacity;
};

static const char *const role_names[ROLE_COUNT] = {
    [ROLE_WALL] = "wall",     [ROLE_FLOOR] = "floor", [ROLE_PASSAGE] = "passage", [ROLE_DOOR] = "door",
    [ROLE_STAIRS] = "stairs", [ROLE_TRAP] = "trap",   [ROLE_HERO] = "hero",       [ROLE_MONSTER] = "monster",
    [ROLE_GOLD] = "gold",     [ROLE_FOOD] = "food",   [ROLE_MAGIC] = "magic",     [ROLE_GEAR] = "gear",
    [ROLE_AMULET] = "amulet", [ROLE_BOLT] = "bolt",
};

__attribute__((format(printf, 2, 3))) static _Noreturn void fail(const struct source *source, const char *format, ...)
{
    va_list arguments;

    fprintf(stderr, "%s:%d: ", source->path, source->line_number);
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    exit(EXIT_FAILURE);
}

static bool next_line(struct source *source)
{
    if (getline(&source->line, &source->capacity, source->file) < 0)
        return false;
    source->line_number++;
    source->line[strcspn(source->line, "\r\n")] = '\0';
    return true;
}

static void read_colour(struct tile_set *set, const struct source *source)
{
    char character, digits[7], extra;
    int fields = sscanf(source->line, "colour %c %6[0-9a-fA-F] %c", &character, digits, &extra);
    uint32_t colour;

    if (fields != 2 || strlen(digits) != 6)
        fail(source, "expected \"colour CHARACTER RRGGBB\"");
    if (!isalnum((unsigned char)character) && character != '.')
        fail(source, "a colour's character is a letter, a digit or a dot");
    if (strchr(set->characters, character))
        fail(source, "there is already a colour '%c'", character);
    if (set->colour_count == MOST_COLOURS)
        fail(source, "there are more than %d colours", MOST_COLOURS);
    colour = (uint32_t)strtoul(digits, NULL, 16);
    if (set->colour_count == 0 && colour != 0)
        fail(source, "the first colour is the background, and must be 000000");
    set->characters[set->colour_count] = character;
    set->colours[set->colour_count++] = colour;
}

static uint8_t find_role(const struct source *source, const char *name)
{
    for (int role = 0; role < ROLE_COUNT; role++)
        if (role_names[role] && strcmp(role_names[role], name) == 0)
            return (uint8_t)role;
    fail(source, "the map has no role \"%s\"", name);
}

static void read_pixels(const struct tile_set *set, struct source *source, uint8_t *pixels)
{
    for (int y = 0; y < TILE_SIDE; y++) {
        bool has_line = next_line(source);

        if (!has_line || source->line[0] == '\0')
            fail(source, "the tile has %d rows, not %d", y, TILE_SIDE);
        if (strlen(source->line) != TILE_SIDE)
            fail(source, "the row has %zu pixels, not %d", strlen(source->line), TILE_SIDE);
        for (int x = 0; x < TILE_SIDE; x++) {
            const char *found = strchr(set->characters, source->line[x]);

            if (!found)
                fail(source, "there is no colour '%c'", source->line[x]);
            *pixels++ = (uint8_t)(found - set->characters);
        }
    }
}

static void read_tile(struct tile_set *set, struct source *source)
{
    struct tile tile;
    char role[16], name_start;

    if (sscanf(source->line, "tile %c %15s %c", &tile.glyph, role, &name_start) != 3 ||
        !isgraph((unsigned char)tile.glyph))
        fail(source, "expected \"tile GLYPH ROLE NAME\"");
    tile.role = find_role(source, role);
    for (int i = 0; i < set->tile_count; i++)
        if (set->tiles[i].glyph == tile.glyph && set->tiles[i].role == tile.role)
            fail(source, "there is already a tile for '%c' as %s", tile.glyph, role);
    if (set->tile_count == MOST_TILES)
        fail(source, "there are more than %d tiles", MOST_TILES);
    read_pixels(set, source, tile.pixels);
    set->tiles[set->tile_count++] = tile;
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

void tile_set_read(struct tile_set *set, const char *path)
{
    struct source source = {.path = path, .file = fopen(path, "r")};

    if (!source.file)
        err(EXIT_FAILURE, "%s", path);
    while (next_line(&source)) {
        if (starts_with(source.line, "colour "))
            read_colour(set, &source);
        else if (starts_with(source.line, "tile "))
            read_tile(set, &source);
        else if (source.line[0] != '\0' && source.line[0] != '#')
            fail(&source, "expected a colour, a tile or a comment");
    }
    if (ferror(source.file))
        err(EXIT_FAILURE, "%s", path);
    free(source.line);
    fclose(source.file);
}
