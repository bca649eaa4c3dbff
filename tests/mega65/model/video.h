/*
 * The VIC-IV at 80x25, with one byte a cell or with two and full-colour characters. Anything on which the user guide,
 * the core's VHDL and Xemu are not known to agree ends the model.
 */
#ifndef TESTS_MEGA65_MODEL_VIDEO_H
#define TESTS_MEGA65_MODEL_VIDEO_H

struct machine;

/* Prints `characters`, with two bytes a cell and the low one first, and `colors`, with one. */
void video_print_cells(const struct machine *machine);

/* Prints `pixels`: 640x200 of red, green and blue. */
void video_print_pixels(const struct machine *machine);

#endif
