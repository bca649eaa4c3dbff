#include "server/games/process.h"

#include "server/base/clock.h"
#include "server/base/log.h"
#include "server/base/memory.h"
#include "server/base/runtime.h"
#include "server/games/spawner.h"
#include <errno.h>
#include <event2/event.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

/* For one that is stuck without using the processor. Long, since a loaded machine must not make it fire. */
enum { LONGEST_WAIT_MS = 60 * 1000, NOT_MEASURED = -1 };

struct process {
    struct processes *processes;
    const struct process_events *events;
    void *owner;
    int channel;
    pid_t pid; /* 0 until its hello. */
    bool asked;
    int64_t noticed_at, cpu_ms_then; /* When a tick first found it at work on this request. */
    const char *kill_reason;         /* Set once it has passed a deadline. */
    struct event *reader, *timer;
    LIST_ENTRY(process) among_asked;
};

struct processes {
    struct runtime *runtime;
    struct spawner *spawner;
    LIST_HEAD(, process) asked;
};

void process_settle(struct process *process)
{
    if (process->asked)
        LIST_REMOVE(process, among_asked);
    process->asked = false;
}

void process_stop(struct process *process)
{
    if (!process)
        return;
    process_settle(process);
    event_free(process->reader);
    event_free(process->timer);
    close(process->channel);
    if (process->pid > 0)
        spawner_kill(process->processes->spawner, process->pid);
    free(process);
}

static void lose(struct process *process, const char *reason)
{
    void (*lost)(void *, const char *) = process->events->lost;
    void *owner = process->owner;

    reason = process->pid > 0 ? reason : NULL;
    process_stop(process);
    lost(owner, reason);
}

/* The hello is sent before the game has read anything, so the pid in it can be believed. */
static enum reply_result take_hello(struct process *process, enum reply type, struct wire *body)
{
    pid_t pid;

    wire_number(body, 0, CHANNEL_VERSION, CHANNEL_VERSION);
    pid = (pid_t)wire_number(body, 0, 1, INT32_MAX);
    if (type != REPLY_HELLO || !wire_finished(body)) {
        log_line("the game program does not belong with this rogued");
        return REPLY_GARBAGE;
    }
    process->pid = pid;
    return REPLY_TAKEN;
}

static void on_readable(evutil_socket_t channel, short what, void *argument)
{
    struct process *process = argument;
    uint8_t packet[CHANNEL_MAX_SIZE];
    ssize_t size = recv(channel, packet, sizeof packet, MSG_DONTWAIT);
    struct wire body;
    enum reply_result reply_result = REPLY_GARBAGE;

    (void)what;
    /* A process that exits with a request unread resets the channel, but what it said before can still be read. */
    if (size < 0 && (errno == EAGAIN || errno == EINTR || errno == ECONNRESET))
        return;
    if (size <= 0) {
        lose(process, "died");
        return;
    }
    body = wire_reader(packet + 1, (size_t)size - 1);
    if (process->pid == 0)
        reply_result = take_hello(process, packet[0], &body);
    else if (process->asked)
        reply_result = process->events->reply(process->owner, packet[0], &body);
    if (reply_result == REPLY_GARBAGE)
        lose(process, "sent garbage");
}

static void on_timer(evutil_socket_t unused, short what, void *argument)
{
    struct process *process = argument;

    (void)unused, (void)what;
    if (process->kill_reason)
        lose(process, process->kill_reason);
    else
        event_add(process->reader, NULL);
}

struct process *process_start(struct processes *processes, const struct process_events *events, void *owner)
{
    struct process *process;
    int pair[2];

    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, pair) != 0)
        return NULL;
    spawner_fork(processes->spawner, pair[1]);
    process = allocate(sizeof *process);
    *process = (struct process){
        .processes = processes,
        .events = events,
        .owner = owner,
        .channel = pair[0],
        .reader = require(event_new(processes->runtime->loop, pair[0], EV_READ | EV_PERSIST, on_readable, process)),
        .timer = require(evtimer_new(processes->runtime->loop, on_timer, process)),
    };
    event_add(process->reader, NULL);
    return process;
}

void process_hand_over(struct process *process, const struct process_events *events, void *owner)
{
    process->events = events;
    process->owner = owner;
}

void process_request(struct process *process, enum request type, const void *body, size_t size)
{
    struct iovec parts[] = {{&(uint8_t){type}, 1}, {(void *)body, size}};

    process_settle(process);
    process->asked = true;
    process->cpu_ms_then = NOT_MEASURED;
    LIST_INSERT_HEAD(&process->processes->asked, process, among_asked);
    /* If this fails the process has died, or has stopped reading, and will be found out either way. */
    sendmsg(process->channel, &(struct msghdr){.msg_iov = parts, .msg_iovlen = COUNT_OF(parts)}, MSG_DONTWAIT);
}

void process_hold(struct process *process, int milliseconds)
{
    event_del(process->reader);
    clock_set_timer(process->timer, milliseconds);
}

struct processes *processes_new(struct runtime *runtime, struct spawner *spawner)
{
    struct processes *processes = allocate(sizeof *processes);

    processes->runtime = runtime;
    processes->spawner = spawner;
    return processes;
}

void processes_free(struct processes *processes)
{
    free(processes);
}

static int64_t cpu_ms_of(pid_t pid)
{
    struct timespec used;
    clockid_t clock;

    if (pid == 0 || clock_getcpuclockid(pid, &clock) != 0 || clock_gettime(clock, &used) != 0)
        return 0;
    return (int64_t)used.tv_sec * 1000 + used.tv_nsec / 1000000;
}

/* Only requests that are still open at a tick are ever measured, so an ordinary key costs no system call here. */
void processes_tick(struct processes *processes)
{
    struct process *process;

    LIST_FOREACH (process, &processes->asked, among_asked) {
        int64_t cpu_ms = cpu_ms_of(process->pid);

        if (process->cpu_ms_then == NOT_MEASURED) {
            process->cpu_ms_then = cpu_ms;
            process->noticed_at = clock_ms();
        } else if (cpu_ms - process->cpu_ms_then >= processes->runtime->settings.cpu_seconds * 1000) {
            process->kill_reason = "overran its CPU deadline";
        } else if (clock_ms() - process->noticed_at >= LONGEST_WAIT_MS) {
            process->kill_reason = "stopped answering";
        }
        if (process->kill_reason)
            event_active(process->timer, EV_TIMEOUT, 0);
    }
}
