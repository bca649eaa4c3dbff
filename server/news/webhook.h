/* Posts the news to `news.webhook`, one item at a time and in order. The URL is a secret: nothing here logs it. */
#ifndef SERVER_NEWS_WEBHOOK_H
#define SERVER_NEWS_WEBHOOK_H

#include "server/base/runtime.h"
#include "server/database/storage.h"
#include "server/news/http_post.h"

struct webhook;

/* It is handed http_post_send(), so that roguectl, which shares the rest of the server, need not load libcurl. */
struct webhook *webhook_new(struct runtime *runtime, const struct storage *storage, http_sender *send);

/* All of these take NULL. */
void webhook_tick(struct webhook *webhook);
/* The operator may have mended the URL, so it is tried at once. */
void webhook_reload(struct webhook *webhook);
/* Cuts short a post that is under way. Free it once it is idle. */
void webhook_halt(struct webhook *webhook);
bool webhook_is_idle(const struct webhook *webhook);
void webhook_free(struct webhook *webhook);

#endif
