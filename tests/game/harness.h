/* Runs a game for a test: feeds it keys, and records its messages and events. */
#ifndef TESTS_GAME_HARNESS_H
#define TESTS_GAME_HARNESS_H

#include "game/state.h"

enum { SNAPSHOT_ROOM = 32 * 1024 };

struct harness {
    struct game_host host;
    struct game game;
    bool auto_dismiss;                         /* Dismisses each --More-- and page by itself. */
    void (*on_frame)(struct harness *harness); /* Called at every frame. May be NULL. */
    /* Asked once the keys have run out. May be NULL. */
    bool (*generate_input)(struct harness *harness, struct input *input);
    const char *keys, *keys_end;
    int dismissals; /* In a row. */

    /* Since play last began. */
    unsigned events;
    int waits, flights;
    char messages[2048]; /* One to a line, for as long as they fit. */
};

#define assert_said(harness, words) assert_non_null(strstr((harness)->messages, words))

struct origin numbered_origin(uint32_t dungeon, bool wizard);

/* Starts with `auto_dismiss` on. Nothing is dug until the first play. */
void harness_init(struct harness *harness, struct origin origin);

/* Both return whether the game is over. Play can go on later only if it stopped at WAIT_COMMAND. */
bool harness_play_bytes(struct harness *harness, const void *keys, size_t count);
bool harness_play(struct harness *harness, const char *format, ...) PRINTF_LIKE(2, 3);

/* Returns the snapshot's size, or 0 if none can be taken now. */
size_t harness_save(struct harness *harness, uint8_t snapshot[static SNAPSHOT_ROOM]);

/* Whether ROGUED_TEST_FULL asks for the large sizes. */
bool full_size(void);

#endif
