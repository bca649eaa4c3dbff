/* Those who watch one live game. They are served a few at a time, between other work, so the player never waits. */
#ifndef SERVER_GAMES_WATCHERS_H
#define SERVER_GAMES_WATCHERS_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/queue.h>

struct watchers;
struct live_game;

struct watcher {
    void (*frame)(struct watcher *watcher, uint32_t rows, unsigned events); /* Since its last. */
    void (*dismissed)(struct watcher *watcher, const char *text);           /* It has left already. */
    struct live_game *game;
    LIST_ENTRY(watcher) link;
};

bool watchers_allowed(const struct live_game *game);
int watchers_count(const struct live_game *game);

void watchers_join(struct live_game *game, struct watcher *watcher);

/* Does nothing to one who is not watching. */
void watchers_leave(struct watcher *watcher);

/* For the game: its view has changed, or there is no more to see. */
void watchers_note_frame(struct live_game *game);
void watchers_dismiss(struct live_game *game, const char *text);

#endif
