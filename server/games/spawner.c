#include "server/games/spawner.h"

#include "protocol/channel/channel.h"
#include "server/base/files.h"
#include "server/base/log.h"
#include "server/base/memory.h"
#include <errno.h>
#include <event2/event.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>
#include <sys/wait.h>
#include <unistd.h>

struct order {
    struct spawner_order body;
    int channel; /* Or -1. */
    STAILQ_ENTRY(order) link;
};

struct spawner {
    struct event_base *base;
    int program, socket;
    pid_t pid; /* 0 while there is none. */
    struct event *writable;
    STAILQ_HEAD(, order) orders; /* That it has had no room for yet. */
};

static int open_program(const char *program)
{
    char beside[PATH_MAX];
    int file;

    if (program[0] == '\0')
        program = files_installed("rogue-game", beside);
    file = access(program, X_OK) == 0 ? open(program, O_PATH | O_CLOEXEC) : -1;
    if (file < 0)
        log_line("cannot run the game program %s: %s", program, strerror(errno));
    return file;
}

struct spawner *spawner_new(struct event_base *base, const char *program)
{
    int file = open_program(program);
    struct spawner *spawner;

    if (file < 0)
        return NULL;
    spawner = allocate(sizeof *spawner);
    *spawner = (struct spawner){.base = base, .program = file};
    STAILQ_INIT(&spawner->orders);
    return spawner;
}

static void stop_spawner(struct spawner *spawner)
{
    if (spawner->pid == 0)
        return;
    event_free(spawner->writable);
    close(spawner->socket);
    kill(spawner->pid, SIGKILL);
    waitpid(spawner->pid, NULL, 0);
    spawner->pid = 0;
}

static void drop_first_order(struct spawner *spawner)
{
    struct order *order = STAILQ_FIRST(&spawner->orders);

    STAILQ_REMOVE_HEAD(&spawner->orders, link);
    if (order->channel >= 0)
        close(order->channel);
    free(order);
}

static ssize_t send_order(int socket, struct order *order)
{
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(int))] = {0};
    struct iovec body = {&order->body, sizeof order->body};
    struct msghdr message = {.msg_iov = &body, .msg_iovlen = 1};

    if (order->channel >= 0) {
        struct cmsghdr header = {.cmsg_len = CMSG_LEN(sizeof(int)), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};

        memcpy(control, &header, sizeof header);
        memcpy(control + CMSG_LEN(0), &order->channel, sizeof(int));
        message.msg_control = control;
        message.msg_controllen = sizeof control;
    }
    return sendmsg(socket, &message, MSG_DONTWAIT);
}

/* False if the order must wait for room. One that cannot be sent at all is as good as done: its channel closes. */
static bool try_order(struct spawner *spawner, struct order *order)
{
    if (spawner->pid == 0 && order->channel >= 0)
        spawner_launch(spawner);
    if (spawner->pid == 0 || send_order(spawner->socket, order) >= 0)
        return true;
    if (errno == EAGAIN)
        return false;
    if (errno == EPIPE || errno == ECONNRESET) {
        log_line("the spawner has died");
        stop_spawner(spawner);
    }
    return true;
}

static void send_orders(struct spawner *spawner)
{
    while (!STAILQ_EMPTY(&spawner->orders)) {
        if (!try_order(spawner, STAILQ_FIRST(&spawner->orders))) {
            event_add(spawner->writable, NULL);
            return;
        }
        drop_first_order(spawner);
    }
}

static void on_writable(evutil_socket_t socket, short what, void *spawner)
{
    (void)socket, (void)what;
    send_orders(spawner);
}

/* A fresh image with no environment, so that no game inherits any of the server's secrets. */
bool spawner_launch(struct spawner *spawner)
{
    char *const arguments[] = {"rogue-game", NULL}, *const environment[] = {NULL};
    int pair[2];
    pid_t pid;

    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, pair) != 0)
        return log_failure("cannot start the spawner: %s", strerror(errno));
    pid = fork();
    if (pid == 0) {
        if (dup2(pair[1], CHANNEL_FD) == CHANNEL_FD)
            fexecve(spawner->program, arguments, environment);
        log_line("cannot run the game program: execve: %s", strerror(errno));
        _exit(EXIT_FAILURE);
    }
    close(pair[1]);
    if (pid < 0) {
        close(pair[0]);
        return log_failure("cannot start the spawner: no more processes");
    }
    spawner->pid = pid;
    spawner->socket = pair[0];
    spawner->writable = require(event_new(spawner->base, pair[0], EV_WRITE, on_writable, spawner));
    return true;
}

void spawner_free(struct spawner *spawner)
{
    if (!spawner)
        return;
    while (!STAILQ_EMPTY(&spawner->orders))
        drop_first_order(spawner);
    stop_spawner(spawner);
    close(spawner->program);
    free(spawner);
}

static void add_order(struct spawner *spawner, struct spawner_order body, int channel)
{
    struct order *order = allocate(sizeof *order);

    *order = (struct order){.body = body, .channel = channel};
    STAILQ_INSERT_TAIL(&spawner->orders, order, link);
    send_orders(spawner);
}

void spawner_fork(struct spawner *spawner, int channel, bool is_in_crowd)
{
    add_order(spawner, (struct spawner_order){.is_in_crowd = is_in_crowd}, channel);
}

void spawner_kill(struct spawner *spawner, pid_t game)
{
    add_order(spawner, (struct spawner_order){.pid = game}, -1);
}
