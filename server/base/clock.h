/* Time as the server counts it. */
#ifndef SERVER_BASE_CLOCK_H
#define SERVER_BASE_CLOCK_H

#include <stdint.h>

struct event;

/* Monotonic, cheap, and good to a few milliseconds. */
int64_t clock_ms(void);
void clock_set_timer(struct event *timer, int64_t delay_ms);

/* A Unix time's day in UTC, as 2027-01-02. Lasts until the end of the enclosing block. */
enum { DATE_SIZE = 16 };
#define CLOCK_DATE(when) clock_date(when, (char[DATE_SIZE]){0})
const char *clock_date(int64_t when, char text[static DATE_SIZE]);

#endif
