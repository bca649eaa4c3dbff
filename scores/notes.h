/* What is kept outside the database until it can go in: the entries of the journal, and of the set-aside file. */
#ifndef SCORES_NOTES_H
#define SCORES_NOTES_H

#include "scores/accounts.h"

enum { NOTE_HEADER_SIZE = 10, NOTE_MAX_SIZE = 10 * 1024 };

enum account_trait { TRAIT_KEY_EXPOSED = 1, TRAIT_BOT = 2 };

struct note {
    enum note_kind {
        NOTE_ACCOUNT,
        NOTE_SAVE,
        NOTE_INPUTS,
        NOTE_END,        /* Only when set aside: the game has left its player's hands. */
        NOTE_REPORT,     /* Only when set aside: what failed, for the operator. */
        NOTE_BOT_PLAYED, /* It comes before the first input that a bot gives that save. */
    } kind;
    int64_t id;      /* Of the account or the save. */
    int64_t when;    /* Of all but inputs. */
    int64_t player;  /* Of a save. */
    int64_t start;   /* Of inputs. */
    int mode;        /* Of a save. */
    unsigned traits; /* Of an account. */
    uint8_t key_hash[KEY_HASH_SIZE];
    int64_t uid; /* -1 for none. */
    char name[NAME_SIZE];
    const uint8_t *bytes; /* The rest: preferences, an origin, inputs, an outcome if there was one, or text. */
    size_t size;
};

/* `position` is where it will lie in its file. Returns its size, or 0 if it does not fit. */
size_t note_pack(const struct note *note, uint64_t position, uint8_t *bytes, size_t most);

/* Of any kind that the journal holds. */
void note_store(const struct note *note, struct database *database);

/* In an order in which they can be stored, with each game's inputs joined. */
struct notes {
    struct note *items;
    size_t count;
    uint8_t *bytes;
};

/*
 * Reads the notes in `bytes`, which began at `position` in their file. It stops at the first that is not whole, unless
 * told to look `past_gaps`. False if memory runs out. The caller frees `notes` either way.
 */
bool notes_read(struct notes *notes, uint64_t position, const uint8_t *bytes, size_t size, bool past_gaps);
void notes_free(struct notes *notes);

#endif
