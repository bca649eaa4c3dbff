/* Puts a row of the client's own text together, from the left. What does not fit is cut. */
#ifndef CLIENTS_MEGA65_LINE_H
#define CLIENTS_MEGA65_LINE_H

#include "protocol/cells/format.h"
#include <stdint.h>

/* Roles, borrowed for their colours. */
enum {
    STYLE_PLAIN = CELLS_ROLE_TEXT,
    STYLE_DIM = CELLS_ROLE_PASSAGE,
    STYLE_GOOD = CELLS_ROLE_STAIRS,
    STYLE_BAD = CELLS_ROLE_MONSTER,
    STYLE_HEADING = CELLS_ROLE_HEADING
};

/* For what is added next. */
extern uint8_t line_style;

void line_add(const char *text);
void line_add_ip(const uint8_t *address);
void line_add_mac(const uint8_t *mac);
void line_add_cursor(void);

/* Goes on at that column, dropping anything already beyond it. */
void line_tab(uint8_t column);

/* Fills the rest with spaces, shows the line, and starts the next. */
void line_show(uint8_t row);

#endif
