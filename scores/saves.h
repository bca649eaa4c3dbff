/* Games in progress: an origin, a stream of inputs, and now and then a snapshot. */
#ifndef SCORES_SAVES_H
#define SCORES_SAVES_H

#include "scores/database.h"
#include "scores/mode.h"

/* A place in a game's stream of inputs. */
struct mark {
    uint32_t inputs, bytes;
};

/* In place of the time at which its line dropped, for a game that is being played. */
enum { SAVE_OPEN = -1 };

struct saved_game {
    int64_t id; /* 0 for none. */
    int mode;
    int64_t dropped;   /* When its line dropped; 0 if it was saved, or SAVE_OPEN. */
    int64_t played;    /* Highest for the game that its player played last. */
    struct mark limit; /* Where it ends as a quit. Zeros stand for the usual limits. */
    bool bot_played;   /* A bot's hello has played some of it. */
    struct contest_terms contest;
};

/* Enough to start playing a game again, finished or not. Of a long game's inputs it holds only a window. */
struct recording {
    struct blob origin;
    struct blob snapshot; /* Empty to start from the origin. */
    struct mark start;    /* Of the snapshot. */
    int64_t save, game;   /* Where more inputs come from. One or both are 0. */
    struct blob inputs;
    uint32_t window_start; /* The byte of the whole stream at which `inputs` begins. */
    bool has_more;         /* The stream may go on after them. */
};
void recording_free(struct recording *recording);

enum inputs_read { INPUTS_MORE, INPUTS_END, INPUTS_GONE /* The recording has been deleted. */ };

int64_t saves_last_id(struct database *database);
void saves_create(struct database *database, int64_t id, int64_t player, int mode, const uint8_t *origin, size_t size,
                  int64_t started);

/* These do nothing for a game that is no longer in progress. */
void saves_add_inputs(struct database *database, int64_t id, uint32_t start, const uint8_t *bytes, size_t size);
void saves_set_snapshot(struct database *database, int64_t id, struct mark mark, const uint8_t *bytes, size_t size);
void saves_set_state(struct database *database, const struct saved_game *save);
void saves_set_bot_played(struct database *database, int64_t id);

/* For a start after a crash, which dropped every line. */
void saves_drop_open(struct database *database, int64_t now);

/* False if there is no such game. Either way the caller frees `recording`, which must start out zeroed. */
bool saves_load(struct database *database, int64_t id, bool use_snapshot, struct recording *recording);

/* Adds a piece of bounded size, from byte `offset` on, to `inputs`. It may end in the middle of an input. */
enum inputs_read saves_read_inputs(struct database *database, int64_t id, uint32_t offset, struct blob *inputs);
/* False if there is no such game. */
bool saves_origin(struct database *database, int64_t id, struct blob *origin);

/* Fails the transaction unless what saves_load() gave can be played to its end. */
void saves_check(struct database *database, const struct recording *loaded);
bool saves_origin_is_whole(const struct blob *origin);
/* The first byte from `offset` on that is missing, though later ones are there; or -1. */
int64_t saves_find_gap(struct database *database, int64_t id, uint32_t offset);

/* Forgets every input from byte `end` on. If the player had `seen` what came of any, the game loses its rank. */
void saves_rewind(struct database *database, int64_t id, uint32_t end, bool seen);

/* The game is gone at once. A long one's inputs are left to a chore. */
void saves_delete(struct database *database, int64_t id);
void saves_discard_inputs(struct database *database, int64_t id);
/* A piece of that chore. Returns whether there may be more. */
bool saves_discard_some_inputs(struct database *database, int64_t id);

/* A game that is set aside is no longer its player's to resume, so that they can begin another. */
void saves_set_aside(struct database *database, int64_t id);
/* A game stays aside if its player has another in that mode. Of several, the newest comes back. */
void saves_put_back(struct database *database, int64_t id);
void saves_put_all_back(struct database *database);

/* Outside a transaction. If the table of snapshots is damaged, puts an empty one in its place, and returns true. */
bool saves_renew_damaged_snapshots(struct database *database);

#endif
