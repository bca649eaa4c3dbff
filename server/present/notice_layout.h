/* Finds room for a notice on a screen that is in use. It hides nothing, and keeps away from the hero. */
#ifndef SERVER_PRESENT_NOTICE_LAYOUT_H
#define SERVER_PRESENT_NOTICE_LAYOUT_H

#include "protocol/view/screen.h"

/* `reserved` columns at the right of the top row are left alone. Returns how many characters there was room for. */
int notice_layout_draw(const char *notice, struct point extent, int reserved, struct screen *screen);

#endif
