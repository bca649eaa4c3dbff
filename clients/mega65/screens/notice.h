/* The server's notice, or a line of talk, on rows of its own. */
#ifndef CLIENTS_MEGA65_SCREENS_NOTICE_H
#define CLIENTS_MEGA65_SCREENS_NOTICE_H

#include <stdint.h>

uint8_t notice_count_rows(void);

/* What does not fit before the row `end` is left out. */
void notice_draw(uint8_t row, uint8_t end);

#endif
