/* Entering a contest. The try is spent, and the game is on the disk, before the player sees any of it. */
#ifndef SERVER_PAGES_CONTEST_ENTRY_H
#define SERVER_PAGES_CONTEST_ENTRY_H

#include "scores/entrants.h"

struct session;

/* Starts or resumes the player's game, or says why not. */
void contest_entry_start(struct session *session, int contest);
/* The same, but it spends no try. */
void contest_entry_resume(struct session *session, int contest);

const char *contest_entry_refusal(enum admission admission);

#endif
