/* Games in rows, finished or live. */
#ifndef SERVER_WEB_PAGES_TABLES_H
#define SERVER_WEB_PAGES_TABLES_H

#include "server/games/live_list.h"

struct evbuffer;

/* Beside the gold and the fate. A phone has no room for the details, but with COLUMN_DEEPEST it keeps that one. */
enum column { COLUMN_RANK = 1, COLUMN_NAME = 2, COLUMN_DETAILS = 4, COLUMN_DEEPEST = 8 };

/* What follows a name, if it is a bot's. Where there can be no markup, use MARKED_NAME(). */
void tables_bot_mark(struct evbuffer *out, bool is_bot);

/* A link to their page, if they have one. */
void tables_name(struct evbuffer *out, const struct score *score);

/* A cell that says how it ended, and links to it. */
void tables_fate(struct evbuffer *out, const struct score *score);

/* `if_none` stands in for an empty table. */
void tables_scores(struct evbuffer *out, const struct score *scores, int count, unsigned columns, const char *if_none);
void tables_live(struct evbuffer *out, const struct live_list *live, int most);

#endif
