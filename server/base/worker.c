#include "server/base/worker.h"

#include "server/base/log.h"
#include "server/base/memory.h"
#include <event2/event.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

struct worker {
    pthread_mutex_t lock; /* Guards the next three. */
    struct jobs waiting, finished;
    bool stopping;
    pthread_cond_t wake;
    int wakeup; /* An eventfd that wakes the loop when a job is finished. */
    struct event *on_wakeup;
    int load, thread_count;
    pthread_t threads[];
};

static void *work(void *argument)
{
    struct worker *worker = argument;

    pthread_mutex_lock(&worker->lock);
    while (!worker->stopping) {
        struct job *job = STAILQ_FIRST(&worker->waiting);

        if (!job) {
            pthread_cond_wait(&worker->wake, &worker->lock);
            continue;
        }
        STAILQ_REMOVE_HEAD(&worker->waiting, link);
        pthread_mutex_unlock(&worker->lock);
        job->run(job, NULL);
        pthread_mutex_lock(&worker->lock);
        STAILQ_INSERT_TAIL(&worker->finished, job, link);
        eventfd_write(worker->wakeup, 1);
    }
    pthread_mutex_unlock(&worker->lock);
    return NULL;
}

static void collect(evutil_socket_t wakeup, short what, void *argument)
{
    struct worker *worker = argument;
    struct jobs finished = STAILQ_HEAD_INITIALIZER(finished);
    eventfd_t count;

    (void)what;
    eventfd_read(wakeup, &count);
    pthread_mutex_lock(&worker->lock);
    STAILQ_CONCAT(&finished, &worker->finished);
    pthread_mutex_unlock(&worker->lock);
    for (struct job *job = STAILQ_FIRST(&finished), *next; job; job = next) {
        next = STAILQ_NEXT(job, link);
        worker->load--;
        job->done(job);
    }
}

struct worker *worker_new(struct event_base *base, int threads)
{
    struct worker *worker = allocate(sizeof *worker + (size_t)threads * sizeof(pthread_t));

    pthread_mutex_init(&worker->lock, NULL);
    pthread_cond_init(&worker->wake, NULL);
    STAILQ_INIT(&worker->waiting);
    STAILQ_INIT(&worker->finished);
    worker->wakeup = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    worker->on_wakeup = require(event_new(base, worker->wakeup, EV_READ | EV_PERSIST, collect, worker));
    for (; worker->thread_count < threads; worker->thread_count++)
        if (pthread_create(&worker->threads[worker->thread_count], NULL, work, worker) != 0)
            break;
    if (worker->wakeup >= 0 && worker->thread_count == threads && event_add(worker->on_wakeup, NULL) == 0)
        return worker;
    log_line("cannot start a thread");
    worker_free(worker);
    return NULL;
}

void worker_free(struct worker *worker)
{
    if (!worker)
        return;
    pthread_mutex_lock(&worker->lock);
    worker->stopping = true;
    pthread_cond_broadcast(&worker->wake);
    pthread_mutex_unlock(&worker->lock);
    for (int i = 0; i < worker->thread_count; i++)
        pthread_join(worker->threads[i], NULL);
    event_free(worker->on_wakeup);
    close(worker->wakeup);
    free(worker);
}

void worker_submit(struct worker *worker, struct job *job)
{
    worker->load++;
    pthread_mutex_lock(&worker->lock);
    STAILQ_INSERT_TAIL(&worker->waiting, job, link);
    pthread_cond_signal(&worker->wake);
    pthread_mutex_unlock(&worker->lock);
}

int worker_load(const struct worker *worker)
{
    return worker->load;
}
