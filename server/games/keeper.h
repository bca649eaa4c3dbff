/* Keeps one live game's record: its origin, each input, snapshots, and at last its end. */
#ifndef SERVER_GAMES_KEEPER_H
#define SERVER_GAMES_KEEPER_H

#include "protocol/channel/outcome.h"
#include "protocol/channel/record.h"
#include "scores/saves.h"

struct player;
struct server;

struct keeper {
    struct server *server;
    struct player *player;
    bool numbered;
    struct recording unstored; /* A visitor's game, until they take a turn. */
    struct mark end;
    uint32_t snapshot_inputs;
    int64_t last_input_at;
};

/* 0 while the game is not stored. */
int64_t keeper_save(const struct keeper *keeper);

/* For a new game. */
void keeper_begin(struct keeper *keeper, struct origin *origin);
/* Stores the game, and the player, if they are not yet. */
void keeper_store(struct keeper *keeper);
/* Whether a game that is not stored has grown as long as it may. */
bool keeper_is_full(const struct keeper *keeper);
struct recording keeper_copy_unstored(const struct keeper *keeper);

/* Puts the input on record, and returns its size in `bytes`. */
size_t keeper_add(struct keeper *keeper, struct input *input, uint8_t bytes[static INPUT_MAX_SIZE]);
/* A revival has found the record to end here. */
void keeper_resume(struct keeper *keeper, struct mark end);

bool keeper_wants_snapshot(const struct keeper *keeper);
void keeper_add_snapshot(struct keeper *keeper, const uint8_t *bytes, size_t size);
/* For the lockout, which lets a player straight back in after a dropped line. As in struct saved_game. */
void keeper_note_drop(struct keeper *keeper, int64_t dropped);

/* Calls back once the finished game is on the disk, with its number, or 0 if it was never stored. */
void keeper_finish(struct keeper *keeper, const struct outcome *outcome,
                   void (*done)(struct keeper *, const struct outcome *, int64_t game));

#endif
