#include "server/web/old_games.h"

#include "server/base/clock.h"
#include "server/base/memory.h"
#include "server/games/audit.h"
#include "server/games/games.h"
#include "server/web/web.h"
#include <event2/event.h>
#include <stdlib.h>

/* A job loads the recording, an audit plays it, and a second job makes the answer. */
struct old_game {
    struct exchange *exchange; /* NULL once the client has gone. */
    struct games *games;
    struct job job;
    struct audit audit;
    bool is_replaying; /* If not, a job is under way. */
    struct event *timer;
    struct render_job render;
};

static void keep(struct old_games *old_games, const struct replayed *replayed)
{
    old_games->kept[replayed->game % OLD_GAMES_KEPT] = *replayed;
}

void old_games_recall(const struct old_games *old_games, struct render_job *render)
{
    const struct replayed *kept = &old_games->kept[render->query.number % OLD_GAMES_KEPT];

    if (kept->game == render->query.number)
        render->replayed = *kept;
}

static void release(struct old_game *old)
{
    audit_clear(&old->audit);
    games_end_replay(old->games, old->audit.payer);
    event_free(old->timer);
    response_free(&old->render.response);
    free(old);
}

static void cancel(struct exchange *exchange)
{
    struct old_game *old = exchange->producer_data;

    old->exchange = NULL;
    if (old->is_replaying)
        release(old);
}

static void render_again(struct job *job, struct database *database)
{
    render_job_run(&CONTAINER_OF(job, struct old_game, job)->render, database);
}

static void on_rendered(struct job *job)
{
    struct old_game *old = CONTAINER_OF(job, struct old_game, job);

    if (!job->succeeded)
        render_job_fail(&old->render);
    if (old->exchange)
        exchange_answer(old->exchange, &old->render.response);
    release(old);
}

static void finish(struct old_game *old)
{
    event_del(old->timer);
    audit_clear(&old->audit);
    old->is_replaying = false;
    old->job = (struct job){.run = render_again, .done = on_rendered};
    db_reader_submit(old->games->storage->bulk_reader, &old->job);
}

static void on_audited(struct audit *audit, enum finding finding)
{
    struct old_game *old = CONTAINER_OF(audit, struct old_game, audit);
    int64_t game = old->render.query.number;

    if (finding == FINDING_CONFIRMED) {
        old->render.replayed = (struct replayed){game, audit->replayed.history, audit->replayed.recap};
        keep(web_of(old->exchange)->old_games, &old->render.replayed);
    }
    finish(old);
}

static void on_too_slow(evutil_socket_t unused, short what, void *old)
{
    (void)unused, (void)what;
    finish(old);
}

static void load(struct job *job, struct database *database)
{
    struct old_game *old = CONTAINER_OF(job, struct old_game, job);

    claim_find(database, old->render.query.number, &old->audit.claim);
}

static void on_loaded(struct job *job)
{
    struct old_game *old = CONTAINER_OF(job, struct old_game, job);

    if (!old->exchange) {
        release(old);
    } else if (!job->succeeded || old->audit.claim.recording.origin.size == 0) {
        finish(old);
    } else {
        old->is_replaying = true;
        clock_set_timer(old->timer, MAX(old->exchange->deadline - clock_ms(), 0) / 2);
        audit_start(&old->audit, old->games);
    }
}

void old_games_answer(struct exchange *exchange, const struct render_job *first)
{
    static const struct producer producer = {.cancel = cancel};
    struct games *games = web_of(exchange)->games;
    struct old_game *old;

    if (!games_begin_replay(games, exchange->client.address)) {
        exchange_answer(exchange, &first->response);
        return;
    }
    old = allocate(sizeof *old);
    old->exchange = exchange;
    old->games = games;
    old->audit.done = on_audited;
    old->audit.payer = exchange->client.address;
    old->timer = require(evtimer_new(games->runtime->loop, on_too_slow, old));
    old->render = *first;
    old->render.response.body = NULL;
    old->job = (struct job){.run = load, .done = on_loaded};
    exchange->producer = &producer;
    exchange->producer_data = old;
    db_reader_submit(games->storage->bulk_reader, &old->job);
}
