#include "server/games/process.h"

#include "protocol/text.h"
#include "server/base/clock.h"
#include "server/base/log.h"
#include "server/base/memory.h"
#include "server/base/runtime.h"
#include "server/games/spawner.h"
#include "server/net/address.h"
#include <errno.h>
#include <event2/event.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* For one that is stuck without using the processor. Long, since a loaded machine must not make it fire. */
enum { LONGEST_WAIT_MS = 60 * 1000, NOT_MEASURED = -1, WAITING_FOR_PAYER = -2 };
enum { PROBE_INTERVAL_MS = 3000, START_COST_US = 1000 /* For the fork, and the server's own work. */ };
enum { PUT_OFF_MS = 50, UNANSWERED_FOR_FAULT = 5 };

/*
 * Thousands of games that each interrupt the loop as they wake leave it behind. A few are better off interrupting
 * whatever else the machine is doing.
 */
enum { CROWD = 1000 };

struct process {
    struct processes *processes;
    const struct process_events *events;
    void *owner;
    int channel;
    pid_t pid; /* 0 until its hello. */
    bool asked;
    struct address *payer;
    int64_t charged_us;
    int64_t noticed_at, cpu_ms_then; /* When a tick first found it at work on this request. */
    const char *kill_reason;         /* Set once it has passed a deadline. */
    uint8_t *put_off;                /* A reply that its owner is not ready for. */
    size_t put_off_size;
    struct event *reader, *timer;
    LIST_ENTRY(process) among_asked;
};

struct processes {
    struct runtime *runtime;
    struct spawner *spawner;
    LIST_HEAD(, process) asked;
    int count;
    char fault[CHANNEL_FAULT_SIZE];
    int unanswered; /* Processes lost before their hello, since the last that said it. */
    struct process *probe;
    int64_t probed_at;
};

static int64_t cpu_us_of(pid_t pid)
{
    struct timespec used;
    clockid_t clock;

    if (pid == 0 || clock_getcpuclockid(pid, &clock) != 0 || clock_gettime(clock, &used) != 0)
        return 0;
    return (int64_t)used.tv_sec * 1000000 + used.tv_nsec / 1000;
}

static void charge(struct process *process)
{
    int64_t used_us = process->payer ? cpu_us_of(process->pid) : 0;

    if (used_us <= process->charged_us)
        return;
    address_spend(process->payer, ALLOW_REPLAY_MICROSECONDS, (int)(used_us - process->charged_us));
    process->charged_us = used_us;
}

static void stop_charging(struct process *process)
{
    charge(process);
    address_release(process->payer);
    process->payer = NULL;
}

/* "" for none. */
static void set_fault(struct processes *processes, const char *fault)
{
    if (fault[0] && strcmp(fault, processes->fault) != 0)
        log_line("cannot start a game in its sandbox: %s", fault);
    text_copy(processes->fault, sizeof processes->fault, fault);
}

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
    stop_charging(process);
    event_free(process->reader);
    event_free(process->timer);
    close(process->channel);
    if (process->pid > 0)
        spawner_kill(process->processes->spawner, process->pid);
    process->processes->count--;
    free(process->put_off);
    free(process);
}

/* One process may have been killed as it started, which says nothing about the next. */
static void note_unanswered(struct processes *processes)
{
    processes->unanswered++;
    if (processes->unanswered >= UNANSWERED_FOR_FAULT && !processes->fault[0])
        set_fault(processes, "the game program did not answer");
}

static void lose(struct process *process, const char *reason)
{
    void (*lost)(void *, const char *) = process->events->lost;
    void *owner = process->owner;

    if (process->pid == 0)
        note_unanswered(process->processes);
    reason = process->pid > 0 ? reason : NULL;
    process_stop(process);
    lost(owner, reason);
}

/* The first reply is sent before the game has read anything, so it can be believed. */
static enum reply_result take_hello(struct process *process, enum reply type, struct wire *body)
{
    char fault[CHANNEL_FAULT_SIZE] = "";
    pid_t pid;

    if (type == REPLY_UNSTARTED) {
        WIRE_TEXT(body, fault);
        set_fault(process->processes, fault);
        return REPLY_GARBAGE;
    }
    wire_number(body, 0, CHANNEL_VERSION, CHANNEL_VERSION);
    pid = (pid_t)wire_number(body, 0, 1, INT32_MAX);
    if (type != REPLY_HELLO || !wire_finished(body)) {
        set_fault(process->processes, "the game program does not belong with this rogued");
        return REPLY_GARBAGE;
    }
    set_fault(process->processes, "");
    process->processes->unanswered = 0;
    process->pid = pid;
    return REPLY_TAKEN;
}

/* The wait is ours, so it does not count against the process. */
static void put_off(struct process *process, const uint8_t *packet, size_t size)
{
    process->put_off = memcpy(allocate(size), packet, size);
    process->put_off_size = size;
    process->noticed_at = clock_ms();
    process_hold(process, PUT_OFF_MS);
}

static void take_packet(struct process *process, const uint8_t *packet, size_t size)
{
    struct wire body = wire_reader(packet + 1, size - 1);
    enum reply_result reply_result = REPLY_GARBAGE;

    if (process->pid == 0)
        reply_result = take_hello(process, packet[0], &body);
    else if (process->asked)
        reply_result = process->events->reply(process->owner, packet[0], &body);
    if (reply_result == REPLY_GARBAGE)
        lose(process, "sent garbage");
    else if (reply_result == REPLY_LATER)
        put_off(process, packet, size);
}

static void on_readable(evutil_socket_t channel, short what, void *argument)
{
    struct process *process = argument;
    uint8_t packet[CHANNEL_MAX_SIZE];
    ssize_t size = recv(channel, packet, sizeof packet, MSG_DONTWAIT);

    (void)what;
    /* A process that exits with a request unread resets the channel, but what it said before can still be read. */
    if (size < 0 && (errno == EAGAIN || errno == EINTR || errno == ECONNRESET))
        return;
    if (size <= 0)
        lose(process, "died");
    else
        take_packet(process, packet, (size_t)size);
}

static void on_timer(evutil_socket_t unused, short what, void *argument)
{
    struct process *process = argument;
    uint8_t *packet = process->put_off;

    (void)unused, (void)what;
    if (process->kill_reason) {
        lose(process, process->kill_reason);
        return;
    }
    if (process->cpu_ms_then == WAITING_FOR_PAYER)
        process->cpu_ms_then = NOT_MEASURED;
    process->put_off = NULL;
    event_add(process->reader, NULL);
    if (packet)
        take_packet(process, packet, process->put_off_size);
    free(packet);
}

struct process *process_start(struct processes *processes, struct address *payer, const struct process_events *events,
                              void *owner)
{
    struct process *process;
    int pair[2];

    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, pair) != 0)
        return NULL;
    processes->count++;
    spawner_fork(processes->spawner, pair[1], processes->count > CROWD);
    process = allocate(sizeof *process);
    *process = (struct process){
        .processes = processes,
        .payer = address_hold(payer),
        .events = events,
        .owner = owner,
        .channel = pair[0],
        .reader = require(event_new(processes->runtime->loop, pair[0], EV_READ | EV_PERSIST, on_readable, process)),
        .timer = require(evtimer_new(processes->runtime->loop, on_timer, process)),
    };
    event_add(process->reader, NULL);
    address_spend(payer, ALLOW_REPLAY_MICROSECONDS, START_COST_US);
    return process;
}

void process_hand_over(struct process *process, const struct process_events *events, void *owner)
{
    stop_charging(process);
    process->events = events;
    process->owner = owner;
}

void process_request(struct process *process, enum request type, const void *body, size_t size)
{
    uint8_t packet[CHANNEL_MAX_SIZE];
    struct wire wire = wire_writer(packet, sizeof packet);
    int64_t wait_ms;

    wire_put(&wire, &(uint8_t){type}, 1);
    wire_put(&wire, body, size);
    process_settle(process);
    process->asked = true;
    process->cpu_ms_then = NOT_MEASURED;
    LIST_INSERT_HEAD(&process->processes->asked, process, among_asked);
    /* If this fails the process has died, or has stopped reading, and will be found out either way. */
    send(process->channel, packet, wire.used, MSG_DONTWAIT);
    charge(process);
    wait_ms = address_wait_ms(process->payer, ALLOW_REPLAY_MICROSECONDS);
    if (wait_ms > 0) {
        process->cpu_ms_then = WAITING_FOR_PAYER;
        process_hold(process, (int)MIN(wait_ms, INT32_MAX));
    }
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
    if (processes)
        process_stop(processes->probe);
    free(processes);
}

/* Only requests that are still open at a tick are ever measured, so an ordinary key costs no system call here. */
static void enforce_deadlines(struct processes *processes)
{
    struct process *process;

    LIST_FOREACH (process, &processes->asked, among_asked) {
        int64_t cpu_ms = cpu_us_of(process->pid) / 1000;

        if (process->cpu_ms_then == WAITING_FOR_PAYER)
            continue;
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

static void on_probe_lost(void *processes, const char *reason)
{
    (void)reason;
    ((struct processes *)processes)->probe = NULL;
}

/* It is asked nothing: only its hello matters. */
static void start_probe(struct processes *processes)
{
    static const struct process_events events = {.lost = on_probe_lost};

    process_stop(processes->probe);
    processes->probe = process_start(processes, NULL, &events, processes);
    processes->probed_at = clock_ms();
}

static void stop_probe(struct processes *processes)
{
    process_stop(processes->probe);
    processes->probe = NULL;
}

void processes_tick(struct processes *processes)
{
    enforce_deadlines(processes);
    if (!processes->fault[0])
        stop_probe(processes);
    else if (clock_ms() - processes->probed_at >= PROBE_INTERVAL_MS)
        start_probe(processes);
}

bool processes_check(struct processes *processes)
{
    struct process *probe;
    bool started;

    start_probe(processes);
    probe = processes->probe;
    if (probe && poll(&(struct pollfd){.fd = probe->channel, .events = POLLIN}, 1, LONGEST_WAIT_MS) > 0)
        on_readable(probe->channel, EV_READ, probe);
    started = processes->probe && processes->probe->pid > 0;
    if (!started && !processes->fault[0])
        set_fault(processes, "the game program did not answer");
    stop_probe(processes);
    return started;
}

const char *processes_fault(const struct processes *processes)
{
    return processes->fault[0] ? processes->fault : NULL;
}
