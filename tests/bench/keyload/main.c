/*
 * keyload - black-box keystroke load generator for Rogue served over telnet, plain or in TLS.
 *
 * Opens N connections to 127.0.0.1:PORT, logs each in, plays keys, and prints
 * one JSON line.  It knows what Rogue looks like on a screen and nothing about
 * any server.  Linux 5.11+, glibc 2.35+.
 *
 * When is a reply complete?  Never "at the first byte".  Every connection
 * feeds a small 80x24 terminal emulator, and a key is answered only when the
 * screen shows the final state that key must produce (see reply_is_exact).
 * Where that state cannot be predicted (a fight, a trap) the reply ends after
 * SETTLE of silence and is timed at its last byte.  Bytes that arrive while no
 * key is outstanding are reported as "late_bytes": if that is not near zero,
 * replies were cut short and the latencies are too low.
 *
 * Reading the CPU figures (microseconds per key):
 *     server    the process tree under -P, from the per-process CPU clocks
 *     kthread   all kernel threads (pty traffic is moved by kworkers)
 *     self      this program
 *     machine   every busy tick in /proc/stat, other tenants included
 * On loopback the kernel charges a segment's receive path to its sender.
 */
#include "tests/bench/keyload/cost.h"
#include "tests/bench/keyload/players.h"
#include <linux/tcp.h>
#include <netinet/in.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/resource.h>
#include <unistd.h>

#define RAMP_TIMEOUT (120 * SECOND) /* No new connections after this. */

enum { MAX_PLAYERS = 10000, MAX_SECONDS = 60, KTHREADD_PID = 2 };

enum { MAX_LOGIN_FAILURES = 8 }; /* The server is full: stop connecting. */

static void reset_counters(struct load *l)
{
    free(l->count.latency.value);
    l->count = (struct counters){0};
}

static void run_logins(struct load *l)
{
    struct memory idle = tree_memory(l->opt.server);
    nanos start = now();

    for (;;) {
        while (l->opened < l->opt.players && l->active < l->opt.login_window && l->failed < MAX_LOGIN_FAILURES &&
               now() - start < RAMP_TIMEOUT)
            open_player(l);
        if (!l->active)
            break;
        poll_once(l);
    }
    printf("{\"workload\":\"%s\",\"players\":%d,\"ready\":%d,\"failed\":%d,"
           "\"logins_per_s\":%.1f,\"login_bytes\":%.0f,",
           l->opt.workload.name, l->opt.players, l->ready, l->failed, per(l->ready, (double)(now() - start) / SECOND),
           per(l->count.bytes, l->ready));
    samples_print(&l->count.latency, "first_frame_ms", MS);
    if (l->opt.server)
        printf(",\"idle_server\":{\"processes\":%ld,\"pss_kib\":%ld,\"page_table_kib\":%ld}", idle.processes,
               idle.pss_kib, idle.page_table_kib);
}

/* Clears any greeting from the message line and lets the login traffic end.
 * Twice, as curses may hold a window-size event back until after the first key. */
static void quiesce(struct load *l)
{
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < l->opened; i++)
            if (l->player[i].state == IDLE)
                transmit(&l->player[i], " ", 1);
        for (nanos end = now() + KEY_TIMEOUT; poll_once(l) && now() < end;)
            continue;
    }
}

/* Segments that carried data to us, over all open connections. */
static long data_segments(const struct load *l)
{
    long total = 0;

    for (int i = 0; i < l->opened; i++) {
        struct tcp_info info = {0};
        socklen_t size = sizeof info;
        if (!getsockopt(l->player[i].fd, IPPROTO_TCP, TCP_INFO, &info, &size))
            total += info.tcpi_data_segs_in;
    }
    return total;
}

/* Plays at `rate` keys/s per player, or in closed loop if rate is 0. */
static void run_keys(struct load *l, const char *name, double seconds, double rate)
{
    reset_counters(l);
    long segments = data_segments(l);
    struct meter server = meter_start(l->opt.server), kernel = meter_start(KTHREADD_PID);
    nanos machine = machine_busy(), self = read_clock(CLOCK_PROCESS_CPUTIME_ID), start = now();

    l->interval = (nanos)per(SECOND, rate);
    l->phase_end = start + (nanos)(seconds * SECOND);
    for (int i = 0; i < l->opened; i++)
        if (l->player[i].state == IDLE) {
            l->active++;
            set_timer(l, &l->player[i], start + (nanos)((double)l->interval * drand48()));
        }
    while (l->active)
        poll_once(l);

    double elapsed = (double)(now() - start) / SECOND;
    self = read_clock(CLOCK_PROCESS_CPUTIME_ID) - self;
    machine = machine_busy() - machine;
    nanos kernel_cpu = meter_stop(&kernel), server_cpu = meter_stop(&server);
    segments = data_segments(l) - segments;

    struct counters *c = &l->count;
    double keys = (double)c->latency.count;
    printf(",\"%s\":{\"keys\":%.0f,\"keys_per_s\":%.1f,", name, keys, per(keys, rate > 0 ? seconds : elapsed));
    samples_print(&c->latency, "latency_us", 1e3);
    printf(",\"bytes_per_key\":%.1f,\"segments_per_key\":%.2f,\"cpu_us_per_key\":{", per(c->bytes, keys),
           per(segments, keys));
    if (l->opt.server)
        printf("\"server\":%.2f,", per(server_cpu / 1e3, keys));
    printf("\"kthread\":%.2f,\"self\":%.2f,\"machine\":%.2f},", per(kernel_cpu / 1e3, keys), per(self / 1e3, keys),
           per(machine / 1e3, keys));
    printf("\"settled\":%ld,\"unanswered\":%ld,\"late_bytes\":%ld,\"deaths\":%ld,\"dropped\":%ld}", c->settled,
           c->unanswered, c->late_bytes, c->deaths, c->dropped);
}

/* The whole tree, listener included, divided by the players who got in. */
static void print_memory(const struct load *l)
{
    struct memory m = tree_memory(l->opt.server);

    printf(",\"per_player\":{\"processes\":%.2f,\"pss_kib\":%.1f,\"page_table_kib\":%.1f}", per(m.processes, l->ready),
           per(m.pss_kib, l->ready), per(m.page_table_kib, l->ready));
}

static const struct workload workloads[] = {
    {"inv", 'i', "--Press space to continue--"}, /* large replies, no turn used */
    {"msg", 'v', "ersion"},                      /* small replies, no turn used */
    {"walk", 0, ""},                             /* real turns, fights and deaths */
};

static _Noreturn void usage(void)
{
    fprintf(stderr,
            "usage: keyload [options] PORT [EXPECT SEND]...\n"
            "  -n N     players (1; at most %d)\n"
            "  -j N     logins in flight at once (4)\n"
            "  -d MS    pause before each SEND, left out of first_frame_ms (10)\n"
            "  -w NAME  workload: walk, inv or msg (walk)\n"
            "  -m TEXT  text that the inv or msg key puts on the screen\n"
            "  -r RATE  keys per second per player in the paced phase (5)\n"
            "  -t SECS  paced phase (3; 0 skips it; at most %d)\n"
            "  -c SECS  closed-loop phase (0; walkers soon die, so prefer inv or msg)\n"
            "  -s       speak TLS; the handshake counts in first_frame_ms\n"
            "  -P PID   root of the server's process tree, for CPU and memory\n"
            "Each EXPECT is awaited on the screen, then SEND is typed; in SEND, %%d is\n"
            "the player's index, \\r is Enter and \\e is Escape.  Connects only to\n"
            "127.0.0.1.  Exits 1 unless every player reached the dungeon.\n",
            MAX_PLAYERS, MAX_SECONDS);
    exit(2);
}

static double parse_number(const char *text, double min, double max)
{
    char *end;
    double value = strtod(text, &end);

    if (end == text || *end || !(value >= min && value <= max))
        usage();
    return value;
}

static struct workload parse_workload(const char *name)
{
    for (size_t i = 0; i < sizeof workloads / sizeof *workloads; i++)
        if (strcmp(name, workloads[i].name) == 0)
            return workloads[i];
    usage();
}

static struct options parse_options(int argc, char **argv)
{
    struct options o = {.players = 1,
                        .login_window = 4,
                        .rate = 5,
                        .paced_seconds = 3,
                        .think = 10 * MS,
                        .workload = parse_workload("walk")};
    const char *marker = NULL;

    for (int c; (c = getopt(argc, argv, "+n:j:d:w:m:r:t:c:sP:")) != -1;)
        switch (c) {
        case 'n':
            o.players = (int)parse_number(optarg, 1, MAX_PLAYERS);
            break;
        case 'j':
            o.login_window = (int)parse_number(optarg, 1, MAX_PLAYERS);
            break;
        case 'd':
            o.think = (nanos)(parse_number(optarg, 0, 500) * MS);
            break;
        case 'w':
            o.workload = parse_workload(optarg);
            break;
        case 'm':
            marker = optarg;
            break;
        case 'r':
            o.rate = parse_number(optarg, 0.1, 1e5);
            break;
        case 't':
            o.paced_seconds = parse_number(optarg, 0, MAX_SECONDS);
            break;
        case 'c':
            o.closed_seconds = parse_number(optarg, 0, MAX_SECONDS);
            break;
        case 's':
            o.tls = true;
            break;
        case 'P':
            o.server = (pid_t)parse_number(optarg, 1, INT32_MAX);
            break;
        default:
            usage();
        }
    if (marker)
        o.workload.marker = marker;
    int words = argc - optind;
    if (words % 2 != 1 || words / 2 > MAX_STEPS)
        usage();
    o.port = (int)parse_number(argv[optind], 1, UINT16_MAX);
    for (int i = optind + 1; i < argc; i += 2)
        o.script[o.steps++] = (struct step){argv[i], argv[i + 1]};
    return o;
}

int main(int argc, char **argv)
{
    struct load load = {.opt = parse_options(argc, argv), .epoll = epoll_create1(0)};
    const struct options *o = &load.opt;
    struct rlimit files;

    if (load.epoll < 0)
        die("epoll_create1");
    if (!getrlimit(RLIMIT_NOFILE, &files)) {
        files.rlim_cur = files.rlim_max;
        setrlimit(RLIMIT_NOFILE, &files);
    }
    signal(SIGPIPE, SIG_IGN);
    load.tls = SSL_CTX_new(TLS_client_method());
    if (!load.tls)
        die("SSL_CTX_new");
    srand48(1);
    load.player = resize(NULL, (size_t)o->players, sizeof *load.player);
    load.heap = resize(NULL, (size_t)o->players, sizeof(struct player *));

    run_logins(&load);
    quiesce(&load);
    if (o->paced_seconds > 0)
        run_keys(&load, "paced", o->paced_seconds, o->rate);
    if (o->closed_seconds > 0)
        run_keys(&load, "closed", o->closed_seconds, 0);
    if (o->server)
        print_memory(&load);
    puts("}");

    reset_counters(&load);
    for (int i = 0; i < load.opened; i++)
        SSL_free(load.player[i].tls);
    SSL_CTX_free(load.tls);
    free(load.player);
    free(load.heap);
    return load.ready == o->players ? 0 : 1;
}
