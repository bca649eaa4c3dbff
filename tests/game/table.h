/* A game with a host that plays it from a script and keeps what it shows. */
#ifndef TESTS_GAME_TABLE_H
#define TESTS_GAME_TABLE_H

#include "game/state.h"

enum { SNAPSHOT_ROOM = 32 * 1024 };

struct table {
    struct game_host host;
    struct game game;
    bool patient;                       /* Dismisses each --More-- and page by itself. */
    void (*watch)(struct table *table); /* Called at every frame. May be NULL. */
    /* Asked once the keys have run out. May be NULL. */
    bool (*improvise)(struct table *table, struct input *input);
    const char *keys, *keys_end;
    int dismissals; /* In a row. */

    /* Since play last began. */
    unsigned events;
    int waits, flights;
    char messages[2048]; /* One to a line, for as long as they fit. */
};

#define assert_said(table, words) assert_non_null(strstr((table)->messages, words))

struct origin numbered_origin(uint32_t dungeon, bool wizard);

/* Sets up a patient table. Nothing is dug until the first play. */
void table_set(struct table *table, struct origin origin);

/* Both return whether the game is over. Play can go on later only if it stopped at the command prompt. */
bool table_play_bytes(struct table *table, const void *keys, size_t count);
bool table_play(struct table *table, const char *format, ...) PRINTF_LIKE(2, 3);

/* Returns the snapshot's size, or 0 if none can be taken now. */
size_t table_save(struct table *table, uint8_t snapshot[static SNAPSHOT_ROOM]);

/* Whether ROGUED_TEST_FULL asks for the large sizes. */
bool full_size(void);

#endif
