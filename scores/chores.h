/*
 * Work that is too large for one transaction. A chore is noted in the transaction that calls for it, so it survives a
 * kill, and upkeep.c does it later in small steps. No reader has to wait for one: what it sees is right throughout.
 */
#ifndef SCORES_CHORES_H
#define SCORES_CHORES_H

#include "scores/database.h"

/* Stored as numbers. The lowest kind is done first, and the gaps are for kinds to come. */
enum chore_kind {
    CHORE_NONE = 0,
    CHORE_DISCARD_INPUTS = 10,    /* Of a save that is gone. */
    CHORE_DISCARD_PIECES = 20,    /* Of a game whose recording is gone. */
    CHORE_DISOWN_GAMES = 30,      /* Of a player who is gone. The position is the last game done. */
    CHORE_DELETE_RECORDINGS = 40, /* The same, and their recordings go too. */
    CHORE_REMOVE_GAMES = 42,      /* The same, and their scores too. */
    CHORE_PUBLISH_CONTEST = 45,   /* That has closed. The position is the last game done. */
    CHORE_MARK_BOT_GAMES = 46,    /* Of a player who is declared a bot. The position is the last game done. */
    CHORE_UNMARK_BOT_GAMES = 47,  /* The same, for one who no longer is. */
    CHORE_SHIFT_TIES = 50,        /* See reports/boards.c. */
    CHORE_SHRINK_FILE = 60,
    CHORE_PACK_INPUTS = 70,      /* Of a long finished game. The position is the next byte. */
    CHORE_CONVERT_FORMAT_1 = 80, /* The position is the last game done. */
};

struct chore {
    enum chore_kind kind;
    int64_t subject; /* The save, game, player or contest; or 0. */
    int64_t position;
};

/* Notes a chore, or how far it has got. */
void chores_put(struct database *database, struct chore chore);
void chores_remove(struct database *database, struct chore chore);

/* Its kind is CHORE_NONE if there is nothing to do. */
struct chore chores_next(struct database *database);

#endif
