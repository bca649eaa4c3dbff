#include "game/programs/spawner.h"

#include "game/programs/sandbox.h"
#include "game/programs/small_process.h"
#include "protocol/channel/channel.h"
#include "protocol/wire.h"
#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/pidfd.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* Returns what recvmsg() does. `*channel` is -1 if no descriptor came. */
static ssize_t receive_order(struct spawner_order *order, int *channel)
{
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(int))];
    struct iovec body = {order, sizeof *order};
    struct msghdr message = {
        .msg_iov = &body, .msg_iovlen = 1, .msg_control = control, .msg_controllen = sizeof control};
    ssize_t size = recvmsg(CHANNEL_FD, &message, 0);

    *channel = -1;
    if (size > 0 && CMSG_FIRSTHDR(&message))
        memcpy(channel, CMSG_DATA(CMSG_FIRSTHDR(&message)), sizeof *channel);
    return size;
}

/* If this fails too, the server sees the channel close. */
static void report_failure(int channel, const char *call, int error)
{
    char text[CHANNEL_FAULT_SIZE];
    uint8_t packet[2 * CHANNEL_FAULT_SIZE];
    struct wire wire = wire_writer(packet, sizeof packet);

    snprintf(text, sizeof text, "%s: %s", call, strerror(error));
    wire_number(&wire, REPLY_UNSTARTED, 0, REPLY_COUNT - 1);
    WIRE_TEXT(&wire, text);
    send(channel, packet, wire.used, MSG_NOSIGNAL);
}

static _Noreturn void become_game(struct sandbox *sandbox, int channel, void (*play)(int pid))
{
    pid_t pid = getpid();
    const char *failed;

    if (dup2(channel, CHANNEL_FD) < 0)
        _exit(EXIT_FAILURE);
    failed = prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 ? sandbox_enter(sandbox) : "prctl(PR_SET_PDEATHSIG)";
    if (failed)
        report_failure(CHANNEL_FD, failed, errno);
    else
        play(pid);
    _exit(failed ? EXIT_FAILURE : EXIT_SUCCESS);
}

/* The other thread only waits, so there are no locks to reset. fork() would cost each game the pages that hold them. */
static void start_game(struct sandbox *sandbox, int channel, bool is_in_crowd, void (*play)(int pid))
{
    pid_t pid = _Fork();

    if (pid == 0 && is_in_crowd)
        sched_setscheduler(0, SCHED_BATCH, &(struct sched_param){0});
    if (pid == 0)
        become_game(sandbox, channel, play);
    if (pid < 0)
        report_failure(channel, "fork", errno);
}

/* A game that could not be killed must not be started. */
static const char *prepare(struct sandbox *sandbox)
{
    int self = pidfd_open(getpid(), 0);

    if (self < 0)
        return "pidfd_open";
    if (pidfd_send_signal(self, 0, NULL, 0) != 0)
        return "pidfd_send_signal";
    close(self);
    return sandbox_prepare(sandbox);
}

/* Signals through a pidfd, so that the pid cannot be reused between checking that it is a child and killing it. */
static void end_game(pid_t pid)
{
    int game = pid > 0 ? pidfd_open(pid, 0) : -1;

    if (game < 0)
        return;
    if (waitid(P_PIDFD, (id_t)game, &(siginfo_t){0}, WEXITED | WNOHANG) == 0)
        pidfd_send_signal(game, SIGKILL, NULL, 0);
    close(game);
}

struct spawner {
    void (*play)(int pid);
    struct sandbox sandbox;
    const char *failed; /* If not NULL, the call that keeps any game from starting. */
    int error;
};

static _Noreturn void *serve(void *argument)
{
    struct spawner *spawner = argument;

    for (;;) {
        struct spawner_order order = {0};
        int channel;
        ssize_t size = receive_order(&order, &channel);

        if (size == 0)
            _exit(EXIT_SUCCESS);
        if (size < 0 && errno != EINTR) {
            fputs("rogue-game: only rogued can start this program\n", stderr);
            _exit(EXIT_FAILURE);
        }
        if (channel >= 0) {
            if (spawner->failed)
                report_failure(channel, spawner->failed, spawner->error);
            else
                start_game(&spawner->sandbox, channel, order.is_in_crowd, spawner->play);
            close(channel);
        } else if (size > 0) {
            end_game(order.pid);
        }
    }
}

int spawner_serve(void (*play)(int pid))
{
    /* Games inherit neither the heap nor this stack, and they share a page that no one writes to. */
    struct spawner *spawner = mmap(NULL, sizeof *spawner, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

    if (spawner == MAP_FAILED)
        return EXIT_FAILURE;
    spawner->play = play;
    spawner->failed = prepare(&spawner->sandbox);
    spawner->error = errno;
    prctl(PR_SET_NAME, "rogue-game"); /* It was started by descriptor, and so has a number for a name. */
    signal(SIGINT, SIG_IGN);          /* Ctrl-C is for the server, which stops the games itself. */
    signal(SIGCHLD, SIG_IGN);         /* Reaps them. wait() would scan every child each time. */
    if (!spawner->failed) {
        spawner->failed = small_process_run(serve, spawner);
        spawner->error = errno;
    }
    serve(spawner);
}
