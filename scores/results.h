/* Finished games. Each is stored at once, as a claim, and ranked when a replay has confirmed it. */
#ifndef SCORES_RESULTS_H
#define SCORES_RESULTS_H

#include "protocol/channel/outcome.h"
#include "scores/saves.h"

/* Stored as numbers, which the schema's indexes name too. */
enum standing {
    STANDING_UNCONFIRMED,
    STANDING_RANKED,
    STANDING_NUMBERED,
    STANDING_WIZARD,
    STANDING_REWOUND,
    STANDING_MISMATCH,
    STANDING_REMOVED, /* By the operator: it is kept, and shown nowhere. */
    STANDING_CONTEST, /* Confirmed, in a dungeon that others shared: it counts only in its contest. */
    STANDING_BOT,     /* As STANDING_RANKED, but among bots. */
    STANDING_COUNT
};

/* Whether the game is on a board, of people or of bots. */
static inline bool standing_has_rank(enum standing standing)
{
    return standing == STANDING_RANKED || standing == STANDING_BOT;
}

/* Turns a game in progress into a finished one, and returns its number. Doing it twice is harmless. */
int64_t results_finish(struct database *database, int64_t save, const struct outcome *outcome, int64_t now);
/* The same, but adds no line to the xlogfile. For when that is damaged: results_rebuild() adds the line later. */
int64_t results_store(struct database *database, int64_t save, const struct outcome *outcome, int64_t now);

/*
 * Takes the word of a new game's first replay: its outcome, or NULL if it did not match. The game is ranked if it was
 * waiting for that, and only this outcome is ever shown. Leaves any other game alone.
 */
void results_take_replay(struct database *database, int64_t game, const struct outcome *replayed);
/* Settles a game that is unconfirmed, and has no recording. */
void results_judge(struct database *database, int64_t game, bool confirmed);

/* The first of a player's games after that one, or 0. They may have been deleted. */
int64_t results_next_of_player(struct database *database, int64_t player, int64_t after);
/* Notes whether its player is declared a bot, and moves it to the boards where it now belongs. */
void results_set_declared(struct database *database, int64_t game, bool declared);

/* False if there is no such game to remove. */
bool results_remove(struct database *database, int64_t game);

/* Makes the boards, bests and counts afresh from `games`, and adds any line that the xlogfile lacks. It is slow. */
void results_rebuild(struct database *database);

#endif
