/* One HTTP POST, by libcurl. It blocks, so it is for a worker's thread. */
#ifndef SERVER_NEWS_HTTP_POST_H
#define SERVER_NEWS_HTTP_POST_H

#include <stdatomic.h>
#include <stdint.h>

struct http_post {
    char *url;
    const char *json;
    atomic_bool cancelled; /* Any thread may set it. The post then ends within about a second. */

    long status;         /* 0 if there was no answer. */
    const char *error;   /* Why there was none. It is a constant, so it holds no part of the URL. */
    int64_t retry_after; /* In seconds, or 0. */
};

typedef void http_sender(struct http_post *post);
http_sender http_post_send;

#endif
