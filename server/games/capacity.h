/* Whether the machine has room for another game: by its load, and by the number of games awake. */
#ifndef SERVER_GAMES_CAPACITY_H
#define SERVER_GAMES_CAPACITY_H

#include <stdbool.h>

struct games;
struct player;
struct settings;

/* Works out the limits that are set to "auto". Logs why, if the load cannot be read. */
bool capacity_resolve_settings(struct settings *settings);

/* It reads the load afresh. */
bool capacity_is_overloaded(const struct settings *settings);
bool capacity_has_room(const struct games *games);
/* Whether this player may play all the same. */
bool capacity_exempts(const struct player *player);

#endif
