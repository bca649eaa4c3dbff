/*
 * An item takes three jobs: prepare() stores its body, post() sends that, and settle() stores what came of it. So a
 * kill loses nothing, and at worst has the same body sent twice.
 */
#include "server/news/webhook.h"

#include "server/base/clock.h"
#include "server/base/log.h"
#include "server/base/memory.h"
#include "server/news/post_body.h"
#include <event2/http.h>
#include <inttypes.h>
#include <stdlib.h>
#include <time.h>

/* Slack takes one post a second. */
enum { SHORTEST_REST_MS = 1000, LONGEST_REST_MS = 5 * 60 * 1000, LONGEST_RETRY_AFTER = 3600 };
enum { HTTP_UNPROCESSABLE = 422 };

struct webhook {
    struct runtime *runtime;
    const struct storage *storage;
    http_sender *send;
    struct worker *worker; /* NULL until the first post. */
    struct subscriber subscriber;
    bool busy, halted, stale, failing;
    int64_t rest_ms, resting_until;

    /* Another thread's, while `busy`. */
    struct job job;
    struct outbox outbox;
    struct http_post post;
    int dropped;
};

static struct webhook *webhook_of(struct job *job)
{
    return CONTAINER_OF(job, struct webhook, job);
}

static bool is_wanted(const struct webhook *webhook)
{
    return webhook->runtime->settings.webhook[0] != '\0';
}

static struct job *begin(struct webhook *webhook, void (*run)(struct job *, struct database *),
                         void (*done)(struct job *))
{
    webhook->busy = true;
    webhook->job = (struct job){.run = run, .done = done, .purpose = "post the news"};
    return &webhook->job;
}

/* Each failure doubles the rest that follows the next. */
static void rest(struct webhook *webhook, bool has_failed)
{
    if (!has_failed)
        webhook->rest_ms = SHORTEST_REST_MS;
    webhook->resting_until = clock_ms() + webhook->rest_ms;
    if (has_failed)
        webhook->rest_ms = MIN(2 * webhook->rest_ms, LONGEST_REST_MS);
}

static void on_stored(struct job *job)
{
    struct webhook *webhook = webhook_of(job);

    webhook->busy = false;
    if (job->succeeded)
        return;
    webhook->outbox = (struct outbox){0};
    webhook->stale = true;
    rest(webhook, true);
}

static void read_outbox(struct job *job, struct database *database)
{
    outbox_read(database, &webhook_of(job)->outbox);
}

static void open_outbox(struct job *job, struct database *database)
{
    outbox_open(database);
    read_outbox(job, database);
}

static void close_outbox(struct job *job, struct database *database)
{
    outbox_close(database);
    read_outbox(job, database);
}

static void settle(struct job *job, struct database *database)
{
    outbox_write(database, &webhook_of(job)->outbox);
}

/* Returns whether the item is done with. Any other refusal is of the URL or the moment, and not of this body. */
static bool judge_answer(struct webhook *webhook)
{
    long status = webhook->post.status;
    bool is_taken = status / 100 == 2;
    bool is_bad = status == HTTP_BADREQUEST || status == HTTP_ENTITYTOOLARGE || status == HTTP_UNPROCESSABLE;

    if (is_bad)
        log_line("news.webhook refuses item %" PRId64 " with status %ld: it is left out", webhook->outbox.item, status);
    else if (is_taken && webhook->failing)
        log_line("news.webhook works again");
    else if (!is_taken && !webhook->failing && status != 0)
        log_line("news.webhook answers with status %ld: the news waits, to be tried again", status);
    else if (!is_taken && !webhook->failing && !webhook->halted)
        log_line("news.webhook gives no answer (%s): the news waits, to be tried again", webhook->post.error);
    webhook->failing = !is_taken && !is_bad;
    return !webhook->failing;
}

static void on_posted(struct job *job)
{
    struct webhook *webhook = webhook_of(job);
    int64_t retry_after = MIN(webhook->post.retry_after, LONGEST_RETRY_AFTER);
    bool is_done = judge_answer(webhook);

    free(webhook->post.url);
    rest(webhook, !is_done);
    if (is_done)
        webhook->outbox.body[0] = '\0';
    /* Both the header and this clock may have lost a fraction of a second. */
    webhook->outbox.not_before = retry_after > 0 ? time(NULL) + retry_after + 2 : 0;
    job = begin(webhook, settle, on_stored);
    job->retry = true;
    db_writer_submit(webhook->storage->writer, job);
}

static void post(struct job *job, struct database *unused)
{
    struct webhook *webhook = webhook_of(job);

    (void)unused;
    webhook->send(&webhook->post);
}

/* Its player or its score may have been removed while it waited. A result outlasts that, but has another winner. */
static bool is_still_true(struct database *database, const struct outbox *outbox)
{
    struct news_item item;

    if (!news_next(database, outbox->item - 1, &item) || item.id != outbox->item)
        return false;
    return item.kind != NEWS_CONTEST_RESULT || item.game == post_body_game(outbox->body);
}

static void prepare(struct job *job, struct database *database)
{
    struct webhook *webhook = webhook_of(job);
    struct outbox *outbox = &webhook->outbox;
    struct news_item item;

    webhook->dropped = outbox_trim(database, time(NULL));
    outbox_read(database, outbox);
    if (outbox->body[0] && !is_still_true(database, outbox)) {
        outbox->item--; /* If it is still there, it is worded afresh. */
        outbox->body[0] = '\0';
        outbox_write(database, outbox);
    }
    if (outbox->body[0] || !news_next(database, outbox->item, &item))
        return;
    outbox->item = item.id;
    post_body_write(&item, outbox->body);
    outbox_write(database, outbox);
    outbox_read(database, outbox);
}

static void on_prepared(struct job *job)
{
    struct webhook *webhook = webhook_of(job);

    on_stored(job);
    if (job->succeeded && webhook->dropped > 0)
        log_line("news.webhook is too far behind: items left out: %d", webhook->dropped);
    if (!webhook->outbox.body[0] || webhook->halted || !is_wanted(webhook))
        return;
    if (!webhook->worker)
        webhook->worker = worker_new(webhook->runtime->loop, 1);
    if (!webhook->worker) {
        rest(webhook, true);
        return;
    }
    webhook->post.url = format_text("%s", webhook->runtime->settings.webhook);
    webhook->post.json = webhook->outbox.body;
    worker_submit(webhook->worker, begin(webhook, post, on_posted));
}

/* It reads before it writes, so that a server with no news makes no commit. */
void webhook_tick(struct webhook *webhook)
{
    const struct outbox *outbox;
    struct db_writer *writer;

    if (!webhook || webhook->busy || webhook->halted || clock_ms() < webhook->resting_until)
        return;
    outbox = &webhook->outbox;
    writer = webhook->storage->writer;
    if (db_writer_is_failing(writer))
        return;
    if (outbox->is_open != is_wanted(webhook)) {
        db_writer_submit(writer, begin(webhook, outbox->is_open ? close_outbox : open_outbox, on_stored));
    } else if (outbox->body[0] || outbox->has_more) {
        if (time(NULL) >= outbox->not_before)
            db_writer_submit(writer, begin(webhook, prepare, on_prepared));
    } else if (webhook->stale) {
        webhook->stale = false;
        db_reader_submit(webhook->storage->reader, begin(webhook, read_outbox, on_stored));
    }
}

static void on_event(struct subscriber *subscriber, const struct server_event *event)
{
    struct webhook *webhook = CONTAINER_OF(subscriber, struct webhook, subscriber);

    webhook->stale |= event->type == ON_STORAGE_COMMITTED && is_wanted(webhook);
}

struct webhook *webhook_new(struct runtime *runtime, const struct storage *storage, http_sender *send)
{
    struct webhook *webhook = allocate(sizeof *webhook);

    webhook->runtime = runtime;
    webhook->storage = storage;
    webhook->send = send;
    webhook->stale = true;
    events_subscribe(&runtime->events, &webhook->subscriber, on_event);
    webhook_reload(webhook);
    return webhook;
}

void webhook_reload(struct webhook *webhook)
{
    if (!webhook)
        return;
    webhook->failing = false;
    webhook->rest_ms = SHORTEST_REST_MS;
    webhook->resting_until = 0;
    webhook_tick(webhook);
}

void webhook_halt(struct webhook *webhook)
{
    if (!webhook)
        return;
    webhook->halted = true;
    atomic_store(&webhook->post.cancelled, true);
}

bool webhook_is_idle(const struct webhook *webhook)
{
    return !webhook || !webhook->busy;
}

void webhook_free(struct webhook *webhook)
{
    if (webhook)
        worker_free(webhook->worker);
    free(webhook);
}
