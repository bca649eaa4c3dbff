#include "server/games/verifier.h"

#include "scores/news.h"
#include "server/base/clock.h"
#include "server/base/log.h"
#include "server/base/memory.h"
#include "server/games/audit.h"
#include "server/games/games.h"
#include <event2/event.h>
#include <inttypes.h>
#include <stdlib.h>

/* Several games at once, so that a very long one does not hold up the rest. */
enum { SLOTS = 4, RETRY_MS = 1000 };

struct slot {
    struct verifier *verifier;
    enum { SLOT_FREE, SLOT_IN_STORAGE, SLOT_AUDITING } state;
    struct job job;
    struct audit audit;
    struct event *retry;
    bool confirmed;
    struct table_rules rules; /* Of the top ten. */
};

struct verifier {
    struct games *games;
    struct subscriber subscriber;
    struct review *review; /* NULL for the server's own. */
    const char *fault;     /* That has cut the review short. */
    int64_t last_taken;
    bool fetching, may_be_more, halted;
    struct slot slots[SLOTS];
};

static void take_next(struct verifier *verifier);
static void wake(struct verifier *verifier);

static void give_up(struct verifier *verifier, const char *fault)
{
    verifier->fault = verifier->fault ? verifier->fault : fault;
    verifier->halted = true;
}

static bool is_idle(const struct verifier *verifier)
{
    for (int i = 0; i < SLOTS; i++)
        if (verifier->slots[i].state != SLOT_FREE)
            return false;
    return true;
}

/* May free a review's verifier. */
static void free_slot(struct slot *slot)
{
    struct verifier *verifier = slot->verifier;

    audit_clear(&slot->audit);
    slot->state = SLOT_FREE;
    take_next(verifier);
    if (verifier->review && is_idle(verifier)) {
        verifier->review->ended(verifier->review, verifier->fault);
        verifier_free(verifier);
    }
}

static void check_stored(struct slot *slot)
{
    if (!slot->job.succeeded && slot->verifier->review)
        give_up(slot->verifier, "the database cannot be used just now; see the server's log");
}

static void judge(struct job *job, struct database *database)
{
    const struct slot *slot = CONTAINER_OF(job, struct slot, job);

    results_take_replay(database, slot->audit.claim.game, slot->confirmed ? &slot->audit.replayed : NULL);
    news_add_game(database, slot->audit.claim.game, slot->rules);
}

static void on_judged(struct job *job)
{
    struct slot *slot = CONTAINER_OF(job, struct slot, job);

    check_stored(slot);
    events_publish(&slot->verifier->games->runtime->events,
                   (struct server_event){ON_GAME_JUDGED, slot->audit.claim.player, .game = slot->audit.claim.game,
                                         .contest = slot->audit.claim.contest});
    free_slot(slot);
}

static void take_finding(struct slot *slot)
{
    const struct claim *claim = &slot->audit.claim;
    struct review *review = slot->verifier->review;

    if (review && !review->found(review, claim->game, slot->confirmed))
        give_up(slot->verifier, "the server is going down");
    if (!claim->is_new) {
        free_slot(slot);
        return;
    }
    if (!slot->confirmed && !review)
        log_line("finished game %" PRId64 " does not replay to the end that it claimed: it is kept, unranked",
                 claim->game);
    slot->state = SLOT_IN_STORAGE;
    slot->rules = (struct table_rules){.best_per_player = slot->verifier->games->runtime->settings.top_players};
    slot->job = (struct job){.run = judge,
                             .done = on_judged,
                             .retry = !review,
                             .skips_saves = true,
                             .purpose = "rank finished game",
                             .subject = claim->game};
    db_writer_submit(slot->verifier->games->storage->writer, &slot->job);
}

static void on_audited(struct audit *audit, enum finding finding)
{
    struct slot *slot = CONTAINER_OF(audit, struct slot, audit);

    slot->confirmed = finding == FINDING_CONFIRMED;
    if (finding == FINDING_CONFIRMED || finding == FINDING_MISMATCH) {
        take_finding(slot);
    } else if (finding == FINDING_GONE) {
        free_slot(slot);
    } else if (finding == FINDING_UNREADABLE) {
        slot->audit.claim.is_new = false; /* That proves nothing against it, so it is not judged. */
        take_finding(slot);
    } else if (slot->verifier->review) {
        give_up(slot->verifier, "no game process could be started");
        free_slot(slot);
    } else {
        clock_set_timer(slot->retry, RETRY_MS);
    }
}

static void on_retry(evutil_socket_t unused, short what, void *argument)
{
    struct slot *slot = argument;

    (void)unused, (void)what;
    audit_start(&slot->audit, slot->verifier->games);
}

static void fetch(struct job *job, struct database *database)
{
    struct slot *slot = CONTAINER_OF(job, struct slot, job);

    claim_free(&slot->audit.claim);
    claim_next(database, slot->verifier->last_taken, !slot->verifier->review, &slot->audit.claim);
    job->subject = slot->audit.claim.game;
    job->purpose = job->subject ? "read the recording of finished game" : NULL;
}

/* It stays as it is, and must not hold up the games after it. */
static void skip_unreadable(struct slot *slot)
{
    struct verifier *verifier = slot->verifier;

    verifier->last_taken = slot->audit.claim.game;
    verifier->may_be_more = true;
    if (verifier->review && !verifier->review->found(verifier->review, slot->audit.claim.game, false))
        give_up(verifier, "the server is going down");
    free_slot(slot);
}

static void on_fetched(struct job *job)
{
    struct slot *slot = CONTAINER_OF(job, struct slot, job);
    struct verifier *verifier = slot->verifier;

    verifier->fetching = false;
    if (job->damaged && slot->audit.claim.game != 0) {
        skip_unreadable(slot);
        return;
    }
    check_stored(slot);
    if (!job->succeeded || slot->audit.claim.game == 0 || verifier->halted) {
        free_slot(slot);
        return;
    }
    verifier->last_taken = slot->audit.claim.game;
    slot->state = SLOT_AUDITING;
    wake(verifier);
    audit_start(&slot->audit, verifier->games);
}

static void take_next(struct verifier *verifier)
{
    for (struct slot *slot = verifier->slots; slot < verifier->slots + SLOTS; slot++)
        if (slot->state == SLOT_FREE && verifier->may_be_more && !verifier->fetching && !verifier->halted) {
            verifier->fetching = true;
            verifier->may_be_more = false;
            slot->state = SLOT_IN_STORAGE;
            slot->job = (struct job){.run = fetch, .done = on_fetched};
            db_reader_submit(verifier->games->storage->reader, &slot->job);
        }
}

static void wake(struct verifier *verifier)
{
    verifier->may_be_more = true;
    take_next(verifier);
}

static struct verifier *create(struct games *games)
{
    struct verifier *verifier = allocate(sizeof *verifier);

    verifier->games = games;
    for (struct slot *slot = verifier->slots; slot < verifier->slots + SLOTS; slot++) {
        slot->verifier = verifier;
        slot->audit.done = on_audited;
        slot->retry = require(evtimer_new(games->runtime->loop, on_retry, slot));
    }
    return verifier;
}

static void on_event(struct subscriber *subscriber, const struct server_event *event)
{
    if (event->type == ON_GAME_ENDED || event->type == ON_STORAGE_RECOVERED)
        wake(CONTAINER_OF(subscriber, struct verifier, subscriber));
}

struct verifier *verifier_new(struct games *games)
{
    struct verifier *verifier = create(games);

    events_subscribe(&games->runtime->events, &verifier->subscriber, on_event);
    wake(verifier);
    return verifier;
}

void verifier_review(struct games *games, struct review *review)
{
    struct verifier *verifier = create(games);

    verifier->review = review;
    wake(verifier);
}

void verifier_halt(struct verifier *verifier)
{
    verifier->halted = true;
    for (struct slot *slot = verifier->slots; slot < verifier->slots + SLOTS; slot++)
        if (slot->state == SLOT_AUDITING) {
            event_del(slot->retry);
            free_slot(slot);
        }
}

void verifier_free(struct verifier *verifier)
{
    for (int i = 0; verifier && i < SLOTS; i++)
        event_free(verifier->slots[i].retry);
    free(verifier);
}
