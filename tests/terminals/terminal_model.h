/*
 * Models of the terminals that libvterm is not, which share nothing with the painter. They are strict: a code that they
 * do not know, a scroll, or anything else that would spoil the picture is a fault.
 */
#ifndef TESTS_TERMINALS_TERMINAL_MODEL_H
#define TESTS_TERMINALS_TERMINAL_MODEL_H

#include <stddef.h>
#include <stdint.h>

struct terminal_model;

/* `kind` is vt52, adm3a, wy50, wy60 or petscii. Release it with free(). */
struct terminal_model *terminal_model_new(const char *kind, int columns, int rows);

/* Returns the first fault so far, or NULL. */
const char *terminal_model_feed(struct terminal_model *model, const uint8_t *bytes, size_t size);

/* A cell is its ASCII look-alike, MODEL_REVERSE, and an index into ANSI's palette (0 for plain) times MODEL_COLOR. */
enum { MODEL_REVERSE = 0x100, MODEL_COLOR = 0x200 };
int terminal_model_cell(const struct terminal_model *model, int y, int x);

/* Row times columns, plus column. */
int terminal_model_cursor(const struct terminal_model *model);

#endif
