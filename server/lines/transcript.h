/* What line mode has to say, gathered so as to be sent in one piece. */
#ifndef SERVER_LINES_TRANSCRIPT_H
#define SERVER_LINES_TRANSCRIPT_H

#include "protocol/common.h"

enum { TRANSCRIPT_SIZE = 8192 };

struct transcript {
    size_t length;
    char text[TRANSCRIPT_SIZE];
};

void transcript_clear(struct transcript *out);

/* What does not fit is left out. */
void transcript_add(struct transcript *out, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
