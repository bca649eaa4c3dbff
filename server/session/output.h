/* The page on its way to a link. A client that is slow to read is sent only the latest, when it has caught up. */
#ifndef SERVER_SESSION_OUTPUT_H
#define SERVER_SESSION_OUTPUT_H

#include <stdint.h>

struct session;
struct view;

/* What the page shows now, which may be drawn in `scratch`; NULL if nothing yet. */
const struct view *output_view(struct session *session, struct view *scratch);

/* A live view has changed. */
void output_frame(struct session *session, const struct view *view, uint32_t rows, unsigned events);

/* Sends whatever is unshown, if the client can take it. */
void output_catch_up(struct session *session);

/* The terminal, or how the player likes it, has changed. */
void output_repaint(struct session *session);

#endif
