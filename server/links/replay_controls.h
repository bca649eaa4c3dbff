/* A replay's position and controls, as the JSON that docs/web.md describes. */
#ifndef SERVER_LINKS_REPLAY_CONTROLS_H
#define SERVER_LINKS_REPLAY_CONTROLS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct replay_player;

/* Starts out zeroed. */
struct replay_controls {
    bool told_levels;
    int64_t obeyed; /* How many. With it, a client can tell a report that was made before its last control. */
};

/* The caller frees it. NULL until the game's length is known. */
char *replay_controls_report(struct replay_controls *controls, const struct replay_player *replay);

/* False, having done nothing, if the text is not a control. */
bool replay_controls_obey(struct replay_controls *controls, struct replay_player *replay, const char *text,
                          size_t size);

#endif
