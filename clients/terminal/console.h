/* The player's terminal: taking it over, painting it, and giving it back as it was. */
#ifndef CLIENTS_TERMINAL_CONSOLE_H
#define CLIENTS_TERMINAL_CONSOLE_H

#include "clients/terminal/tty_restorer.h"
#include "protocol/terminal/painter.h"
#include <termios.h>

struct console {
    struct terminal terminal;
    struct painter painter;
    struct paint_setup setup;
    char enter[PATTERN_SIZE], leave[PATTERN_SIZE]; /* The terminal's alternate screen, if it has one. */
    bool taken;
    struct termios before, raw;
    struct tty_restorer restorer;
};

/* Learns what the terminal is, and changes nothing. Prints any failure. */
bool console_open(struct console *console, enum walls walls);

/* Reads the window's size into `setup`. The next painting starts from scratch. */
void console_measure(struct console *console);

/* Calling either twice is harmless. */
void console_take_over(struct console *console);
void console_restore(struct console *console);

/* Only `rows` can differ from what was last painted. */
void console_paint(struct console *console, const struct screen *screen, uint32_t rows);

#endif
