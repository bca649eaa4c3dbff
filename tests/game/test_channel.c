/* The game's end of the channel, in a process of its own: snapshots, and rules that it does not implement. */
#include "game/programs/channel_host.h"
#include "protocol/channel/channel.h"
#include "protocol/wire.h"
#include "tests/game/harness.h"
#include "tests/support/unit.h"
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

struct packet {
    size_t size;
    uint8_t bytes[CHANNEL_MAX_SIZE];
};

struct child {
    pid_t pid;
    int socket;
    struct packet reply; /* The body of the last one. */
};

static enum reply receive(struct child *child)
{
    uint8_t type;
    struct iovec parts[] = {{&type, 1}, {child->reply.bytes, sizeof child->reply.bytes}};
    ssize_t size = readv(child->socket, parts, COUNT_OF(parts));

    assert_true(size > 0);
    child->reply.size = (size_t)size - 1;
    return type;
}

static enum reply exchange(struct child *child, enum request request, const void *body, size_t size)
{
    struct iovec parts[] = {{&(uint8_t){request}, 1}, {(void *)body, size}};

    assert_int_equal(writev(child->socket, parts, COUNT_OF(parts)), 1 + size);
    return receive(child);
}

static void spawn(struct child *child)
{
    int pair[2];

    assert_int_equal(socketpair(AF_UNIX, SOCK_SEQPACKET, 0, pair), 0);
    child->pid = fork();
    assert_true(child->pid >= 0);
    if (child->pid == 0) {
        dup2(pair[1], CHANNEL_FD);
        closefrom(STDERR_FILENO + 1);
        channel_host_play(getpid());
        _exit(EXIT_SUCCESS);
    }
    close(pair[1]);
    child->socket = pair[0];
    assert_int_equal(receive(child), REPLY_HELLO);
}

static void assert_exits_cleanly(struct child *child)
{
    int status;

    assert_int_equal(waitpid(child->pid, &status, 0), child->pid);
    assert_true(WIFEXITED(status) && WEXITSTATUS(status) == EXIT_SUCCESS);
    close(child->socket);
}

static void stop(struct child *child)
{
    shutdown(child->socket, SHUT_WR);
    assert_exits_cleanly(child);
}

static struct packet pack_origin(void)
{
    struct origin origin = numbered_origin(1, false);
    struct packet packet;
    struct wire wire = wire_writer(packet.bytes, sizeof packet.bytes);

    origin_transfer(&wire, &origin);
    packet.size = wire.used;
    return packet;
}

/* Starts a game from `start`, plays the keys, and returns its snapshot. */
static struct packet snapshot_after(enum request request, struct packet start, const char *keys)
{
    struct child child;

    spawn(&child);
    assert_int_equal(exchange(&child, request, start.bytes, start.size), REPLY_READY);
    for (; *keys; keys++)
        assert_int_equal(exchange(&child, REQUEST_REPLAY, (uint8_t[]){INPUT_KEY, *keys}, 2), REPLY_READY);
    assert_int_equal(exchange(&child, REQUEST_SNAPSHOT, NULL, 0), REPLY_SNAPSHOT);
    stop(&child);
    return child.reply;
}

TEST(a_count_goes_on_in_another_process)
{
    struct packet in_count = snapshot_after(REQUEST_START, pack_origin(), "0001");
    struct packet expected = snapshot_after(REQUEST_START, pack_origin(), "00012s");
    struct packet actual = snapshot_after(REQUEST_RESTORE, in_count, "2s");

    assert_true(expected.size > 0 && actual.size == expected.size);
    assert_memory_equal(actual.bytes, expected.bytes, expected.size);
}

TEST(the_snapshot_is_empty_at_a_prompt)
{
    assert_int_equal(snapshot_after(REQUEST_START, pack_origin(), "q").size, 0);
}

static void assert_refuses_next_rules(enum request request, struct packet packet, int rules_at)
{
    struct child child;

    assert_int_equal(packet.bytes[rules_at], RULES_VERSION);
    packet.bytes[rules_at]++;
    spawn(&child);
    assert_int_equal(exchange(&child, request, packet.bytes, packet.size), REPLY_UNKNOWN_RULES);
    assert_true(child.reply.size == 1 && child.reply.bytes[0] == RULES_VERSION + 1);
    assert_exits_cleanly(&child);
}

TEST(an_origin_of_later_rules_is_refused)
{
    assert_refuses_next_rules(REQUEST_START, pack_origin(), 0);
}

TEST(a_snapshot_of_later_rules_is_refused_whatever_its_version)
{
    struct packet snapshot = snapshot_after(REQUEST_START, pack_origin(), "s");

    assert_refuses_next_rules(REQUEST_RESTORE, snapshot, 1);
    snapshot.bytes[0]++;
    assert_refuses_next_rules(REQUEST_RESTORE, snapshot, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_count_goes_on_in_another_process),
        cmocka_unit_test(the_snapshot_is_empty_at_a_prompt),
        cmocka_unit_test(an_origin_of_later_rules_is_refused),
        cmocka_unit_test(a_snapshot_of_later_rules_is_refused_whatever_its_version),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
