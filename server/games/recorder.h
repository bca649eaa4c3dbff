/* Keeps one live game's record: its origin, each input, snapshots, and at last its end. */
#ifndef SERVER_GAMES_RECORDER_H
#define SERVER_GAMES_RECORDER_H

#include "protocol/channel/outcome.h"
#include "protocol/channel/record.h"
#include "scores/saves.h"

struct address;
struct db_writer;
struct player;
struct settings;

/* The bytes that are charged for a new game and its player, besides its inputs. */
enum { GAME_COST = 4096 };

struct recorder {
    struct db_writer *writer;
    struct player *player;
    struct saved_game save;    /* Each change is copied to the player's account. */
    struct recording unstored; /* A visitor's game, until they take a turn. */
    int64_t reserved_id;       /* For that game, if it has been given a number already. */
    struct mark end, limit;
    uint32_t snapshot_inputs;
    int64_t last_input_at;
    uint64_t journal_position; /* Just past the last that it added. */
};

/* 0 while the game is not stored. */
int64_t recorder_save_id(const struct recorder *recorder);

/* What names it to watchers: its save's id, which is reserved now if the game is not stored. */
int64_t recorder_number(struct recorder *recorder);

/* For a new game. */
void recorder_begin(struct recorder *recorder, struct address *payer, struct origin *origin);
/* Stores the game, and the player, if they are not yet. */
void recorder_store(struct recorder *recorder);
/* Whether a game that is not stored has grown as long as it may. */
bool recorder_is_full(const struct recorder *recorder);
struct recording recorder_copy_unstored(const struct recorder *recorder);

/* Puts the input on record, and returns its size in `bytes`. Here and below, `payer` is charged for the disk. */
size_t recorder_add(struct recorder *recorder, struct address *payer, struct input *input,
                    uint8_t bytes[static INPUT_MAX_SIZE]);
/* Before a bot's key: the game is a bot's for good. The mark is on record wherever the key is. */
void recorder_note_bot(struct recorder *recorder);
/* False while a full disk holds it up. */
bool recorder_is_on_record(const struct recorder *recorder);
/* A resume has played the record from its snapshot, or from zero, to its end. */
void recorder_resume(struct recorder *recorder, struct mark snapshot, struct mark end);

/* A game's limits follow the settings up, but never down. */
void recorder_raise_limit(struct recorder *recorder, const struct settings *settings);
bool recorder_is_at_limit(const struct recorder *recorder);
/* Whether a game that is at its limit still has room to finish its turn. */
bool recorder_may_finish_turn(const struct recorder *recorder);

bool recorder_wants_snapshot(const struct recorder *recorder);
void recorder_add_snapshot(struct recorder *recorder, struct address *payer, const uint8_t *bytes, size_t size);
/* The player has come or gone, which makes this the game last played. `dropped` is as in struct saved_game. */
void recorder_note_drop(struct recorder *recorder, int64_t dropped);

enum { GAME_SET_ASIDE = -1 };

/* `game` is the finished game's number, 0 if it was never stored, or GAME_SET_ASIDE if damage has kept it out. */
typedef void recorder_finished(struct recorder *recorder, const struct outcome *outcome, int64_t game);

/* Each calls back once that is on the disk, and the player is free to begin another. */
void recorder_finish(struct recorder *recorder, const struct outcome *outcome, recorder_finished *done);
/* For a game whose record cannot be read. A salvage gives back all that it can. */
void recorder_set_aside(struct recorder *recorder, recorder_finished *done);

#endif
