/* Moves a recording's window of inputs, so that a game of any length is played in the same memory. */
#ifndef SERVER_GAMES_INPUT_FETCH_H
#define SERVER_GAMES_INPUT_FETCH_H

#include "protocol/wire.h"
#include "scores/saves.h"

struct db_reader;
struct input_fetch;

enum fetch_result { FETCH_DONE, FETCH_GONE /* The recording has been deleted. */, FETCH_DAMAGED, FETCH_FAILED };

/* Whether the window holds the input that starts at byte `offset` and the one after, as far as there are any. */
bool input_window_holds(const struct recording *recording, uint32_t offset);
/* Reads the window from there on. It is empty if `offset` is outside it. */
struct wire input_window_at(const struct recording *recording, uint32_t offset);

/* Makes the window hold `offset`, and then calls back from the loop. It frees itself. */
struct input_fetch *input_fetch_start(struct db_reader *reader, struct recording *recording, uint32_t offset,
                                      void (*done)(void *owner, enum fetch_result result), void *owner);
/* The recording may be freed at once. `fetch` may be NULL. */
void input_fetch_cancel(struct input_fetch *fetch);

#endif
