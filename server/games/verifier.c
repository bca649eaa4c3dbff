#include "server/games/verifier.h"

#include "server/base/clock.h"
#include "server/base/log.h"
#include "server/base/memory.h"
#include "server/database/db_writer.h"
#include "server/games/audit.h"
#include "server/pages/score_page.h"
#include "server/server.h"
#include <event2/event.h>
#include <inttypes.h>
#include <stdlib.h>

/* Several, so that a very long game does not hold up the rest, and one is played while the next is fetched. */
enum { SLOTS = 4, RETRY_MS = 1000 };

struct slot {
    struct verifier *verifier;
    enum { SLOT_FREE, SLOT_IN_STORAGE, SLOT_AUDITING } state;
    struct task task;
    struct audit audit;
    struct event *retry;
    bool confirmed;
};

struct verifier {
    struct server *server;
    struct review *review; /* NULL for the server's own. */
    const char *fault;     /* That has cut the review short. */
    int64_t last_taken;
    bool fetching, may_be_more, halted;
    struct slot slots[SLOTS];
};

static void take_next(struct verifier *verifier);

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

static void submit(struct slot *slot, struct task task)
{
    slot->state = SLOT_IN_STORAGE;
    slot->task = task;
    if (!slot->verifier->review)
        slot->task.kind = TASK_RETRY;
    db_writer_submit(slot->verifier->server->db_writer, &slot->task);
}

static void check_stored(struct slot *slot)
{
    if (!slot->task.succeeded)
        give_up(slot->verifier, "the database cannot be used just now; see the server's log");
}

static void judge(struct task *task, struct database *database)
{
    const struct slot *slot = CONTAINER_OF(task, struct slot, task);

    if (slot->confirmed)
        results_confirm(database, slot->audit.claim.game, &slot->audit.replayed);
    else
        results_judge(database, slot->audit.claim.game, false);
}

static void on_judged(struct task *task)
{
    struct slot *slot = CONTAINER_OF(task, struct slot, task);

    check_stored(slot);
    score_page_game_judged(slot->verifier->server, slot->audit.claim.player, slot->audit.claim.game);
    free_slot(slot);
}

static void take_finding(struct slot *slot)
{
    const struct claim *claim = &slot->audit.claim;
    struct review *review = slot->verifier->review;

    if (review && !review->found(review, claim->game, slot->confirmed))
        give_up(slot->verifier, "the server is going down");
    if (!claim->unconfirmed) {
        free_slot(slot);
        return;
    }
    if (!slot->confirmed && !review)
        log_line("finished game %" PRId64 " does not replay to the end that it claimed: it is kept, unranked",
                 claim->game);
    submit(slot, (struct task){.kind = TASK_WRITE, .run = judge, .done = on_judged});
}

static void on_audited(struct audit *audit, enum finding finding)
{
    struct slot *slot = CONTAINER_OF(audit, struct slot, audit);

    slot->confirmed = finding == FINDING_CONFIRMED;
    if (finding != FINDING_NONE) {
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
    audit_start(&slot->audit, slot->verifier->server);
}

static void fetch(struct task *task, struct database *database)
{
    struct slot *slot = CONTAINER_OF(task, struct slot, task);

    claim_free(&slot->audit.claim);
    results_next_claim(database, slot->verifier->last_taken, !slot->verifier->review, &slot->audit.claim);
}

static void on_fetched(struct task *task)
{
    struct slot *slot = CONTAINER_OF(task, struct slot, task);
    struct verifier *verifier = slot->verifier;

    verifier->fetching = false;
    check_stored(slot);
    if (slot->audit.claim.game == 0 || verifier->halted) {
        free_slot(slot);
        return;
    }
    verifier->last_taken = slot->audit.claim.game;
    slot->state = SLOT_AUDITING;
    verifier_wake(verifier);
    audit_start(&slot->audit, verifier->server);
}

static void take_next(struct verifier *verifier)
{
    for (struct slot *slot = verifier->slots; slot < verifier->slots + SLOTS; slot++)
        if (slot->state == SLOT_FREE && verifier->may_be_more && !verifier->fetching && !verifier->halted) {
            verifier->fetching = true;
            verifier->may_be_more = false;
            submit(slot, (struct task){.kind = TASK_READ, .run = fetch, .done = on_fetched});
        }
}

void verifier_wake(struct verifier *verifier)
{
    verifier->may_be_more = true;
    take_next(verifier);
}

struct verifier *verifier_new(struct server *server)
{
    struct verifier *verifier = allocate(sizeof *verifier);

    verifier->server = server;
    for (struct slot *slot = verifier->slots; slot < verifier->slots + SLOTS; slot++) {
        slot->verifier = verifier;
        slot->audit.done = on_audited;
        slot->retry = require(evtimer_new(server->base, on_retry, slot));
    }
    return verifier;
}

void verifier_review(struct server *server, struct review *review)
{
    struct verifier *verifier = verifier_new(server);

    verifier->review = review;
    verifier_wake(verifier);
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
