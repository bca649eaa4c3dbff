/*
 * floor - the least that a server with one process per player can cost.
 *
 * A front process relays each key over a socket pair to that player's child,
 * which moves a hero around an empty room.  There are no rules, no screen
 * diff, no telnet and no storage, so a real server can only approach it.
 *
 * usage: floor PORT
 */
#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <unistd.h>

enum { MAX_FDS = 1 << 16, CHILD_FD = 3, BATCH = 256 };

static _Noreturn void play(void)
{
    char out[512], key;
    int y = 12, x = 21, n = sprintf(out, "\033[H\033[2J");

    for (int row = 10; row <= 15; row++)
        n += sprintf(out + n, "\033[%d;11H%s", row,
                     row == 10 || row == 15 ? "----------------------" : "|....................|");
    n += sprintf(out + n, "\033[24;1HHp: 12(12)\033[%d;%dH@\b", y, x);
    while (write(CHILD_FD, out, (size_t)n) == n) {
        if (read(CHILD_FD, &key, 1) != 1)
            break;
        y += (key == 'j') - (key == 'k');
        x += (key == 'l') - (key == 'h');
        n = sprintf(out, ".\033[%d;%dH@\b", y, x);
    }
    _exit(0);
}

static void watch(int epoll, int fd)
{
    epoll_ctl(epoll, EPOLL_CTL_ADD, fd, &(struct epoll_event){EPOLLIN, {.fd = fd}});
}

static void admit(int epoll, int listener, int *partner)
{
    int pair[2], on = 1, client = accept(listener, NULL, NULL);
    int failed = socketpair(AF_UNIX, SOCK_SEQPACKET, 0, pair);

    if (client < 0 || failed || pair[1] >= MAX_FDS)
        exit(1);
    setsockopt(client, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    if (fork() == 0) {
        dup2(pair[1], CHILD_FD);
        close_range(CHILD_FD + 1, ~0U, 0);
        play();
    }
    close(pair[1]);
    partner[client] = pair[0];
    partner[pair[0]] = client;
    watch(epoll, client);
    watch(epoll, pair[0]);
}

static void relay(int epoll, int from, int *partner)
{
    char bytes[512];
    int to = partner[from];

    if (!to)
        return;
    ssize_t n = read(from, bytes, sizeof bytes);
    if (n > 0 && write(to, bytes, (size_t)n) == n)
        return;
    partner[from] = partner[to] = 0;
    /* A child just forked may still hold these, which would keep them in the set. */
    epoll_ctl(epoll, EPOLL_CTL_DEL, from, NULL);
    epoll_ctl(epoll, EPOLL_CTL_DEL, to, NULL);
    close(from);
    close(to);
}

int main(int argc, char **argv)
{
    int partner[MAX_FDS] = {0};
    struct sockaddr_in address = {
        .sin_family = AF_INET,
        .sin_port = htons((uint16_t)strtol(argv[argc - 1], NULL, 10)),
        .sin_addr.s_addr = htonl(INADDR_LOOPBACK),
    };
    int listener = socket(AF_INET, SOCK_STREAM, 0), epoll = epoll_create1(0), on = 1;

    setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    if (bind(listener, (struct sockaddr *)&address, sizeof address) || listen(listener, 1024)) {
        perror("floor PORT");
        return 1;
    }
    signal(SIGCHLD, SIG_IGN);
    signal(SIGPIPE, SIG_IGN);
    watch(epoll, listener);
    for (;;) {
        struct epoll_event ready[BATCH];
        int count = epoll_wait(epoll, ready, BATCH, -1);
        bool waiting = false;
        for (int i = 0; i < count; i++) {
            if (ready[i].data.fd == listener)
                waiting = true;
            else
                relay(epoll, ready[i].data.fd, partner);
        }
        if (waiting) /* Last, so that a reused descriptor never meets a stale event. */
            admit(epoll, listener, partner);
    }
}
