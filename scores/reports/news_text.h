/* An item of news in words, the same in the lobby, on the site and in the webhook's posts. */
#ifndef SCORES_REPORTS_NEWS_TEXT_H
#define SCORES_REPORTS_NEWS_TEXT_H

#include "scores/news.h"

enum { NEWS_TEXT_SIZE = 200, NEWS_PATH_SIZE = 48 };

/* One sentence of plain ASCII: "ann reached level 15." Both macros last until the end of the enclosing block. */
#define NEWS_TEXT(item) news_text(item, (char[NEWS_TEXT_SIZE]){0})
const char *news_text(const struct news_item *item, char text[static NEWS_TEXT_SIZE]);
/* The page of the site that says more: "/games/12". */
#define NEWS_PATH(item) news_path(item, (char[NEWS_PATH_SIZE]){0})
const char *news_path(const struct news_item *item, char path[static NEWS_PATH_SIZE]);
/* "win", "top-score". */
const char *news_kind_name(enum news_kind kind);

#endif
