/*
 * Models of the terminals that libvterm is not, which share nothing with the painter. They are strict: a code that they
 * do not know, a scroll, or anything else that would spoil the picture is a fault.
 */
#ifndef TESTS_TERMINALS_GLASS_H
#define TESTS_TERMINALS_GLASS_H

#include <stddef.h>
#include <stdint.h>

struct glass;

/* `model` is vt52, adm3a, wy50, wy60 or petscii. Release it with free(). */
struct glass *glass_new(const char *model, int columns, int rows);

/* Returns the first fault so far, or NULL. */
const char *glass_feed(struct glass *glass, const uint8_t *bytes, size_t size);

/* A cell is its ASCII look-alike, GLASS_REVERSE, and an index into ANSI's palette (0 for plain) times GLASS_COLOR. */
enum { GLASS_REVERSE = 0x100, GLASS_COLOR = 0x200 };
int glass_cell(const struct glass *glass, int y, int x);

/* Row times columns, plus column. */
int glass_cursor(const struct glass *glass);

#endif
