/* Works through finished games, a few at a time, and ranks each that was waiting to pass its audit. */
#ifndef SERVER_GAMES_VERIFIER_H
#define SERVER_GAMES_VERIFIER_H

#include <stdbool.h>
#include <stdint.h>

struct games;
struct verifier;

/* The server's own: it takes each game that has not been replayed yet, now or later, and tries again whatever goes
 * wrong. */
struct verifier *verifier_new(struct games *games);

/* Those that it has not got to stay unconfirmed, for the next start. Free it once storage is idle. */
void verifier_halt(struct verifier *verifier);
void verifier_free(struct verifier *verifier);

/* One pass over every game, which gives up if anything goes wrong. */
struct review {
    bool (*found)(struct review *review, int64_t game, bool confirmed); /* Returns whether to go on. */
    void (*ended)(struct review *review, const char *fault);            /* NULL if it reached the last game. */
};
void verifier_review(struct games *games, struct review *review);

#endif
