#include "server/net/handshake.h"

#include "protocol/common.h"
#include "server/base/memory.h"
#include "server/base/worker.h"
#include <openssl/err.h>
#include <stdlib.h>

struct handshake {
    struct job job;
    SSL *tls;
    int fault;
    handshake_paused *paused;
    void *owner;
};

/* Each thread has its own queue of errors, so it is read and emptied here. */
static void run(struct job *job, struct database *unused)
{
    struct handshake *handshake = CONTAINER_OF(job, struct handshake, job);
    int result = SSL_accept(handshake->tls);

    (void)unused;
    handshake->fault = SSL_get_error(handshake->tls, result);
    ERR_clear_error();
}

static void done(struct job *job)
{
    struct handshake *handshake = CONTAINER_OF(job, struct handshake, job);

    handshake->paused(handshake->owner, handshake->fault);
    free(handshake);
}

void handshake_continue(struct worker *worker, SSL *tls, handshake_paused *paused, void *owner)
{
    struct handshake *handshake = allocate(sizeof *handshake);

    *handshake = (struct handshake){{.run = run, .done = done}, tls, .paused = paused, .owner = owner};
    worker_submit(worker, &handshake->job);
}
