/* What a player has chosen, and keeps from one visit to the next. */
#ifndef SERVER_PLAYERS_PREFERENCES_H
#define SERVER_PLAYERS_PREFERENCES_H

#include "protocol/channel/options.h"
#include "protocol/terminal/painter.h"
#include "scores/accounts.h"
#include "server/players/keymap.h"

struct preferences {
    struct options options;
    bool monochrome, five_buttons, no_watchers;
    enum walls walls;
    struct keymap keymap;
};

struct preferences preferences_default(void);

/* To and from the account's stored form. What cannot be read gives the defaults. */
void preferences_pack(struct preferences *preferences, struct account *account);
struct preferences preferences_unpack(const struct account *account);

#endif
