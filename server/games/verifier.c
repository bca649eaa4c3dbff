#include "server/games/verifier.h"

#include "server/core/clock.h"
#include "server/core/log.h"
#include "server/core/memory.h"
#include "server/core/storage.h"
#include "server/games/audit.h"
#include "server/lobby/score_page.h"
#include "server/server.h"
#include <event2/event.h>
#include <inttypes.h>
#include <stdlib.h>

/* Several, so that a very long game does not hold up the rest, and one is played while the next is fetched. */
enum { DESKS = 4, RETRY_MS = 1000 };

struct desk {
    struct verifier *verifier;
    enum { DESK_FREE, DESK_IN_STORAGE, DESK_AUDITING } state;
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
    struct desk desks[DESKS];
};

static void take_next(struct verifier *verifier);

static void give_up(struct verifier *verifier, const char *fault)
{
    verifier->fault = verifier->fault ? verifier->fault : fault;
    verifier->halted = true;
}

static bool is_idle(const struct verifier *verifier)
{
    for (int i = 0; i < DESKS; i++)
        if (verifier->desks[i].state != DESK_FREE)
            return false;
    return true;
}

/* May free a review's verifier. */
static void vacate(struct desk *desk)
{
    struct verifier *verifier = desk->verifier;

    audit_clear(&desk->audit);
    desk->state = DESK_FREE;
    take_next(verifier);
    if (verifier->review && is_idle(verifier)) {
        verifier->review->ended(verifier->review, verifier->fault);
        verifier_free(verifier);
    }
}

static void submit(struct desk *desk, struct task task)
{
    desk->state = DESK_IN_STORAGE;
    desk->task = task;
    if (!desk->verifier->review)
        desk->task.kind = TASK_INSISTENT;
    storage_submit(desk->verifier->server->storage, &desk->task);
}

static void check_stored(struct desk *desk)
{
    if (!desk->task.succeeded)
        give_up(desk->verifier, "the database cannot be used just now; see the server's log");
}

static void judge(struct task *task, struct database *database)
{
    const struct desk *desk = CONTAINER_OF(task, struct desk, task);

    results_judge(database, desk->audit.claim.game, desk->confirmed);
}

static void on_judged(struct task *task)
{
    struct desk *desk = CONTAINER_OF(task, struct desk, task);

    check_stored(desk);
    score_page_game_judged(desk->verifier->server, desk->audit.claim.player, desk->audit.claim.game);
    vacate(desk);
}

static void take_finding(struct desk *desk)
{
    const struct claim *claim = &desk->audit.claim;
    struct review *review = desk->verifier->review;

    if (review && !review->found(review, claim->game, desk->confirmed))
        give_up(desk->verifier, "the server is going down");
    if (!claim->unconfirmed) {
        vacate(desk);
        return;
    }
    if (!desk->confirmed && !review)
        log_line("finished game %" PRId64 " does not replay to the end that it claimed: it is kept, unranked",
                 claim->game);
    submit(desk, (struct task){.kind = TASK_WRITE, .run = judge, .done = on_judged});
}

static void on_audited(struct audit *audit, enum finding finding)
{
    struct desk *desk = CONTAINER_OF(audit, struct desk, audit);

    desk->confirmed = finding == FINDING_CONFIRMED;
    if (finding != FINDING_NONE) {
        take_finding(desk);
    } else if (desk->verifier->review) {
        give_up(desk->verifier, "no game process could be started");
        vacate(desk);
    } else {
        clock_set_timer(desk->retry, RETRY_MS);
    }
}

static void on_retry(evutil_socket_t unused, short what, void *argument)
{
    struct desk *desk = argument;

    (void)unused, (void)what;
    audit_start(&desk->audit, desk->verifier->server);
}

static void fetch(struct task *task, struct database *database)
{
    struct desk *desk = CONTAINER_OF(task, struct desk, task);

    claim_free(&desk->audit.claim);
    results_next_claim(database, desk->verifier->last_taken, !desk->verifier->review, &desk->audit.claim);
}

static void on_fetched(struct task *task)
{
    struct desk *desk = CONTAINER_OF(task, struct desk, task);
    struct verifier *verifier = desk->verifier;

    verifier->fetching = false;
    check_stored(desk);
    if (desk->audit.claim.game == 0 || verifier->halted) {
        vacate(desk);
        return;
    }
    verifier->last_taken = desk->audit.claim.game;
    desk->state = DESK_AUDITING;
    verifier_wake(verifier);
    audit_start(&desk->audit, verifier->server);
}

static void take_next(struct verifier *verifier)
{
    for (struct desk *desk = verifier->desks; desk < verifier->desks + DESKS; desk++)
        if (desk->state == DESK_FREE && verifier->may_be_more && !verifier->fetching && !verifier->halted) {
            verifier->fetching = true;
            verifier->may_be_more = false;
            submit(desk, (struct task){.kind = TASK_READ, .run = fetch, .done = on_fetched});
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
    for (struct desk *desk = verifier->desks; desk < verifier->desks + DESKS; desk++) {
        desk->verifier = verifier;
        desk->audit.done = on_audited;
        desk->retry = require(evtimer_new(server->base, on_retry, desk));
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
    for (struct desk *desk = verifier->desks; desk < verifier->desks + DESKS; desk++)
        if (desk->state == DESK_AUDITING) {
            event_del(desk->retry);
            vacate(desk);
        }
}

void verifier_free(struct verifier *verifier)
{
    for (int i = 0; verifier && i < DESKS; i++)
        event_free(verifier->desks[i].retry);
    free(verifier);
}
