/*
 * The message line. --More-- is part of the rules: it comes when a message is ended while another is unread, and the
 * hero glances around before it, which can roll dice. So each message here stands for exactly one of the original's.
 */
#ifndef GAME_UI_MESSAGE_H
#define GAME_UI_MESSAGE_H

#include "protocol/view/view.h"

struct game;

struct message {
    bool unread;
    bool blow_pending;     /* The draft holds a terse account of the hero's blow. */
    bool list_interrupted; /* Quirk: after Escape from a slow list, the next one leaves the message unread. */
    char draft[VIEW_MESSAGE_SIZE], shown[VIEW_MESSAGE_SIZE], recalled[VIEW_MESSAGE_SIZE];
};

void message_add(struct game *game, const char *text);
void message_end(struct game *game);
/* Adds and ends. */
void say(struct game *game, const char *format, ...) PRINTF_LIKE(2, 3);
/* The same for a question, which is left out of the last messages that tell how the game ended. */
void ask(struct game *game, const char *format, ...) PRINTF_LIKE(2, 3);

/* Ends a message that the command ^P will not bring back. */
void message_end_unrecorded(struct game *game);
/* Ends it, unless the player answers --More-- with Escape; then it is dropped, and this returns false. */
bool message_end_or_escape(struct game *game);

/* The message has been read: it goes, and the next one needs no --More--. */
void message_dismiss(struct game *game);
/* Takes an answered prompt off the screen, where the rules still count it as unread. */
void message_hide(struct game *game);

/* If a blow is pending: end it as a message of its own, or go on after it in the same one. */
void message_finish_blow(struct game *game);
void message_follow_blow(struct game *game);

/* The command ^P. */
void message_recall(struct game *game);

/* Choose a wording by the terse option, and by whether the hero is hallucinating. */
const char *by_terseness(const struct game *game, const char *terse, const char *full);
const char *by_hallucination(const struct game *game, const char *hallucinating, const char *sober);

#endif
