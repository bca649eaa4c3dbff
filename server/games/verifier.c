#include "server/games/verifier.h"

#include "server/core/clock.h"
#include "server/core/log.h"
#include "server/core/storage.h"
#include "server/games/audit.h"
#include "server/lobby/score_page.h"
#include "server/server.h"
#include <event2/event.h>
#include <inttypes.h>
#include <stdlib.h>

/* More than one, so that a very long game does not hold up the rest. */
enum { DESKS = 3, RETRY_MS = 1000 };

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
    int64_t last_taken;
    bool fetching, may_be_more, halted;
    struct desk desks[DESKS];
};

static void take_next(struct verifier *verifier);

static void vacate(struct desk *desk)
{
    audit_clear(&desk->audit);
    desk->state = DESK_FREE;
    take_next(desk->verifier);
}

static void submit(struct desk *desk, struct task task)
{
    desk->state = DESK_IN_STORAGE;
    desk->task = task;
    storage_submit(desk->verifier->server->storage, &desk->task);
}

static void judge(struct task *task, struct database *database)
{
    const struct desk *desk = CONTAINER_OF(task, struct desk, task);

    results_judge(database, desk->audit.claim.game, desk->confirmed);
}

static void on_judged(struct task *task)
{
    struct desk *desk = CONTAINER_OF(task, struct desk, task);

    score_page_game_judged(desk->verifier->server, desk->audit.claim.player, desk->audit.claim.game);
    vacate(desk);
}

static void on_audited(struct audit *audit, enum finding finding)
{
    struct desk *desk = CONTAINER_OF(audit, struct desk, audit);

    if (finding == FINDING_NONE) {
        clock_set_timer(desk->retry, RETRY_MS);
        return;
    }
    desk->confirmed = finding == FINDING_CONFIRMED;
    if (!desk->confirmed)
        log_line("finished game %" PRId64 " does not replay to the end that it claimed: it is kept, unranked",
                 audit->claim.game);
    submit(desk, (struct task){.kind = TASK_INSISTENT, .run = judge, .done = on_judged});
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
    results_next_claim(database, desk->verifier->last_taken, true, &desk->audit.claim);
}

static void on_fetched(struct task *task)
{
    struct desk *desk = CONTAINER_OF(task, struct desk, task);
    struct verifier *verifier = desk->verifier;

    verifier->fetching = false;
    if (desk->audit.claim.game == 0 || verifier->halted) {
        vacate(desk);
        return;
    }
    verifier->last_taken = desk->audit.claim.game;
    desk->state = DESK_AUDITING;
    audit_start(&desk->audit, verifier->server);
    verifier_wake(verifier);
}

static void take_next(struct verifier *verifier)
{
    for (struct desk *desk = verifier->desks; desk < verifier->desks + DESKS; desk++)
        if (desk->state == DESK_FREE && verifier->may_be_more && !verifier->fetching && !verifier->halted) {
            verifier->fetching = true;
            verifier->may_be_more = false;
            submit(desk, (struct task){.kind = TASK_INSISTENT, .run = fetch, .done = on_fetched});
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
