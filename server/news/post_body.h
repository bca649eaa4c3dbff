/* What is posted for an item: one JSON object that suits Discord, Slack and other programs. docs/news.md shows it. */
#ifndef SERVER_NEWS_POST_BODY_H
#define SERVER_NEWS_POST_BODY_H

#include "scores/outbox.h"

void post_body_write(const struct news_item *item, char body[static OUTBOX_BODY_SIZE]);
/* The `game` of the item that it was written for. */
int64_t post_body_game(const char *body);

#endif
