/* A replay's position and controls, as the JSON that docs/web.md describes. */
#ifndef SERVER_LINKS_REPLAY_CONTROLS_H
#define SERVER_LINKS_REPLAY_CONTROLS_H

#include <stdbool.h>
#include <stddef.h>

struct replay_player;

/* The caller frees it. */
char *replay_controls_report(const struct replay_player *replay, bool with_levels);

/* False, having done nothing, if the text is not a control. */
bool replay_controls_obey(struct replay_player *replay, const char *text, size_t size);

#endif
