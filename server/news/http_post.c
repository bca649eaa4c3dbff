#include "server/news/http_post.h"

#include "server/base/memory.h"
#include <curl/curl.h>

enum { TIMEOUT_SECONDS = 10 };

/* The head of an answer says all that matters, so its body is refused. */
/* NOLINTNEXTLINE(readability-non-const-parameter): libcurl's type. */
static size_t refuse_body(char *bytes, size_t size, size_t count, void *unused)
{
    (void)bytes, (void)size, (void)count, (void)unused;
    return 0;
}

static int is_cancelled(void *argument, curl_off_t to_get, curl_off_t got, curl_off_t to_send, curl_off_t sent)
{
    struct http_post *post = argument;

    (void)to_get, (void)got, (void)to_send, (void)sent;
    return atomic_load(&post->cancelled);
}

/* The first curl_easy_init() sets the library up, which has been safe on any thread since 7.84. */
void http_post_send(struct http_post *post)
{
    CURL *curl = require(curl_easy_init());
    struct curl_slist *headers = require(curl_slist_append(NULL, "Content-Type: application/json"));
    curl_off_t retry_after = 0;

    curl_easy_setopt(curl, CURLOPT_URL, post->url);
    curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "rogued/" ROGUED_VERSION);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(curl, CURLOPT_POSTFIELDS, post->json);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, refuse_body);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT, (long)TIMEOUT_SECONDS);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_QUICK_EXIT, 1L); /* Do not wait for a name lookup that is stuck. */
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, is_cancelled);
    curl_easy_setopt(curl, CURLOPT_XFERINFODATA, post);
    post->error = curl_easy_strerror(curl_easy_perform(curl));
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &post->status);
    curl_easy_getinfo(curl, CURLINFO_RETRY_AFTER, &retry_after);
    post->retry_after = retry_after;
    curl_easy_cleanup(curl);
    curl_slist_free_all(headers);
}
