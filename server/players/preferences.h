/* What a player has chosen, and keeps from one visit to the next. */
#ifndef SERVER_PLAYERS_PREFERENCES_H
#define SERVER_PLAYERS_PREFERENCES_H

#include "protocol/channel/options.h"
#include "protocol/terminal/painter.h"
#include "scores/accounts.h"
#include "server/players/keymap.h"

enum { MOST_MUTED = 32 };

struct preferences {
    struct options options;
    bool monochrome, five_buttons, no_watchers;
    enum walls walls;
    struct keymap keymap;
    bool no_talk; /* From any watcher. */
    int muted_count;
    int64_t muted[MOST_MUTED]; /* Players, by id. */
};

struct preferences preferences_default(void);

bool preferences_has_muted(const struct preferences *preferences, int64_t player);
/* False if there is no room for another. */
bool preferences_toggle_muted(struct preferences *preferences, int64_t player);

/* To and from the account's stored form. What cannot be read gives the defaults. */
void preferences_pack(const struct preferences *preferences, struct account *account);
struct preferences preferences_unpack(const struct account *account);

#endif
