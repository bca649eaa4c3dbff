/* Writes HTML so that text cannot become markup. */
#ifndef SERVER_WEB_PAGES_HTML_H
#define SERVER_WEB_PAGES_HTML_H

#include "protocol/common.h"
#include "protocol/view/screen.h"

struct evbuffer;

/* Only the format is markup: every %s is escaped. It also knows %d, %jd and %%, and nothing else. */
void html(struct evbuffer *out, const char *format, ...) PRINTF_LIKE(2, 3);

/* "2027-01-04T18:30:00Z". Lasts until the end of the enclosing block. */
enum { TIMESTAMP_SIZE = 40 };
#define HTML_TIMESTAMP(when) html_timestamp(when, (char[TIMESTAMP_SIZE]){0})
const char *html_timestamp(int64_t when, char text[static TIMESTAMP_SIZE]);

/* The date, in UTC, and the hour too if `precise`. */
void html_time(struct evbuffer *out, int64_t when, bool precise);

/* A row of a screen, in its colours, for inside a <pre>. */
void html_cells(struct evbuffer *out, const struct cell *cells, int count);

/* A heading with no label is for a column that only illustrates another. */
struct heading {
    const char *label, *class;
};

/* The rows go between the two. */
void html_open_table(struct evbuffer *out, const struct heading *headings, int count);
void html_close_table(struct evbuffer *out);

#endif
