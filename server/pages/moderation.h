/* The operator's rules for who may become a player, and what they may call things. */
#ifndef SERVER_PAGES_MODERATION_H
#define SERVER_PAGES_MODERATION_H

#include <stdbool.h>

struct session;

#define FORBIDDEN_WORD_TEXT "That has a word that is not allowed here."

/* Whether this is a visitor, and only the invited may become players. */
bool moderation_bars_visitor(const struct session *session);
void moderation_explain_bar(struct session *session);

bool moderation_forbids(const struct session *session, const char *text);
/* Others see the tombstone's name and the fruit. One that is forbidden goes back to its default, with a notice. */
void moderation_screen_options(struct session *session);

#endif
