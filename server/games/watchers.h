/* Those who watch one live game. They are served a few at a time, between other work, so the player never waits. */
#ifndef SERVER_GAMES_WATCHERS_H
#define SERVER_GAMES_WATCHERS_H

#include "protocol/channel/outcome.h"
#include <sys/queue.h>

struct account;
struct live_game;
struct player;
struct preferences;
struct watchers;

struct game_end {
    struct result result;
    int64_t game; /* Its number among the finished games, or 0. */
    bool bot;
};

struct watcher {
    void (*frame)(struct watcher *watcher, uint32_t rows, unsigned events); /* Since its last. */
    void (*heard)(struct watcher *watcher, const char *line);
    void (*dismissed)(struct watcher *watcher, const struct game_end *end); /* It has left already. */
    const struct player *viewer;
    bool is_bot; /* By its hello. */
    struct live_game *game;
    LIST_ENTRY(watcher) link;
};

/* Whether that player may be watched at all. The first is for any thread. */
bool watchers_may_follow(const struct account *account, const struct preferences *preferences);
bool watchers_are_welcome(const struct player *player);

bool watchers_allowed(const struct live_game *game);
int watchers_count(const struct live_game *game);
/* The first if `previous` is NULL; NULL after the last. */
struct watcher *watchers_next(const struct live_game *game, const struct watcher *previous);

void watchers_join(struct live_game *game, struct watcher *watcher);

/* Does nothing to one who is not watching. */
void watchers_leave(struct watcher *watcher);

/* For the game: its view has changed, or there is no more to see. `end` is NULL unless it is over. */
void watchers_note_frame(struct live_game *game);
void watchers_dismiss(struct live_game *game, const struct game_end *end);

#endif
