/*
 * Takes bytes as a script for a whole server, with its threads, a new database and real games, so that pages, talk,
 * following and contests meet in every order.
 *
 * The first byte of each line says who acts, and the rest is what they send:
 *   0 to 9  A player, with one of the `kinds` of client: keys. A browser sends them as JSON if they start with a brace.
 *           On a line with no keys the player hangs up, to come back on their next with any play key that they have.
 *   :       The operator: a command of roguectl.
 *   ;       A reader of the site: a path.
 */
#include "protocol/cells/decoder.h"
#include "protocol/cells/hello.h"
#include "server/app/accept.h"
#include "server/app/command_line.h"
#include "server/app/server.h"
#include "server/base/clock.h"
#include "server/control/operations.h"
#include "server/games/capacity.h"
#include "server/net/listener.h"
#include "server/pages/visit.h"
#include "tests/fuzz/fuzz.h"
#include <event2/event.h>
#include <ftw.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { EVERY_EXTENSION = CELLS_HELLO_COUNT | CELLS_HELLO_DATA | CELLS_HELLO_HINTS, PATIENCE_MS = 15000 };

static const struct kind {
    enum route_id route;
    int flags; /* Of a cells hello. */
    bool private;
    const char *path; /* Of a WebSocket. */
} kinds[] = {
    {ROUTE_CELLS, 0, true, NULL},
    {ROUTE_CELLS, EVERY_EXTENSION, true, NULL},
    {ROUTE_CELLS, 0, false, NULL},
    {ROUTE_CELLS, CELLS_HELLO_RESUME, false, NULL},
    {ROUTE_CELLS, CELLS_HELLO_BOT | CELLS_HELLO_DATA, false, NULL},
    {ROUTE_RAW, 0, true, NULL},
    {ROUTE_RAW, 0, false, NULL},
    {ROUTE_PETSCII40, 0, false, NULL},
    {ROUTE_HTTP, EVERY_EXTENSION, true, "/play"},
    {ROUTE_HTTP, 0, false, "/deepest"},
};

enum { OPERATOR = COUNT_OF(kinds), READER, ACTORS };

struct actor {
    int socket; /* 0 while it is not connected. */
    struct cells_decoder decoder;
    char play_key[CELLS_PLAY_KEY_MAX + 1];
};

struct stage {
    struct command_line command_line;
    struct server server;
    struct actor actors[ACTORS];
};

static void open_server(struct stage *stage, char *folder)
{
    char *game = getenv("ROGUED_GAME");
    struct server *server = &stage->server;
    struct settings *settings = &server->runtime.settings;
    char program[PATH_MAX];
    char *words[] = {"fuzz",
                     "--data",
                     folder,
                     "--set",
                     program,
                     "--set=limits.per_address=0",
                     "--set=limits.keys_per_second=0",
                     "--set=lockout.max_load=0",
                     "--set=lockout.max_games=3",
                     "--set=games.frame_ms=0",
                     NULL};

    snprintf(program, sizeof program, "games.program=%s", game ? game : "build/bin/rogue-game");
    REQUIRE(command_line_parse(&stage->command_line, COUNT_OF(words) - 1, words));
    REQUIRE(command_line_load(&stage->command_line, settings) && capacity_resolve_settings(settings));
    REQUIRE(server_prepare(server) && chdir(folder) == 0);
    server->listeners = listeners_new(&server->runtime, &accept_events, server); /* None is opened. */
    REQUIRE(server_open(server));
    server_start_background(server);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type, (void)place;
    return remove(path);
}

/* It shuts down in time only if nothing still holds a session, a game or a player. */
static void close_server(struct stage *stage, const char *folder)
{
    REQUIRE(server_shut_down(&stage->server));
    server_free(&stage->server);
    settings_free(&stage->server.runtime.settings);
    REQUIRE(chdir(stage->command_line.folder) == 0 && nftw(folder, remove_entry, 4, FTW_DEPTH) == 0);
}

static void hang_up(struct actor *actor)
{
    if (actor->socket)
        close(actor->socket);
    actor->socket = 0;
}

/* Whatever anyone has typed, a cells client is sent only what it can follow. */
static void decode(struct actor *actor, const uint8_t *bytes, size_t size)
{
    enum cells_event event;

    cells_decoder_feed(&actor->decoder, bytes, (unsigned)size);
    while ((event = cells_decoder_next(&actor->decoder)) != CELLS_EVENT_NONE) {
        REQUIRE(event != CELLS_EVENT_MALFORMED && event != CELLS_EVENT_WRONG_VERSION);
        if (event == CELLS_EVENT_PLAY_KEY)
            memcpy(actor->play_key, actor->decoder.text, sizeof actor->play_key);
    }
}

static void read_answers(struct stage *stage)
{
    for (int who = 0; who < ACTORS; who++) {
        struct actor *actor = &stage->actors[who];
        uint8_t bytes[4096];
        ssize_t size = -1;

        while (actor->socket && (size = recv(actor->socket, bytes, sizeof bytes, 0)) > 0)
            if (who < OPERATOR && kinds[who].route == ROUTE_CELLS)
                decode(actor, bytes, (size_t)size);
        if (size == 0)
            hang_up(actor);
    }
}

static void check_watching(const struct session *session)
{
    const struct live_game *game = session->visit->follower.watcher.game;

    REQUIRE(!game || (!live_game_is_secret(game) && watchers_are_welcome(game->recorder.player)));
}

static bool owes_answer(struct session *session)
{
    bool hung_up;

    return !session->ended && (session->jobs > 0 || session->input.flush_pending ||
                               input_count_answered(session) < session->input.received ||
                               connection_unread(&session->connection, &hung_up) > 0);
}

/* Every key, command and request must be answered. */
static void settle(struct stage *stage)
{
    int64_t deadline = clock_ms() + PATIENCE_MS;
    bool is_busy = false;

    do {
        struct session *session;

        REQUIRE(clock_ms() < deadline);
        event_base_loop(stage->server.runtime.loop, is_busy ? EVLOOP_ONCE : EVLOOP_NONBLOCK);
        read_answers(stage);
        is_busy = stage->actors[OPERATOR].socket || stage->actors[READER].socket;
        LIST_FOREACH (session, &stage->server.sessions.all, among_all) {
            check_watching(session);
            is_busy |= owes_answer(session);
        }
    } while (is_busy);
}

/* Returns the server's end. */
static int make_socket(struct actor *actor)
{
    int pair[2];

    REQUIRE(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0, pair) == 0);
    actor->socket = pair[0];
    return pair[1];
}

static void dial(struct stage *stage, struct actor *actor, enum route_id route, bool private)
{
    struct client client = {make_socket(actor), &routes[route], stage->server.listeners, .private = private};

    REQUIRE(peer_parse("192.0.2.1", &client.peer));
    accept_events.accepted(&stage->server, &client);
}

static void send_keys(const struct kind *kind, const struct actor *actor, const uint8_t *keys, size_t size)
{
    enum { LAST_TEXT_FRAME = 0x81, LAST_BINARY_FRAME = 0x82, MASKED = 0x80, LONGEST_SHORT_FRAME = 125 };

    if (kind->path) {
        size = MIN(size, LONGEST_SHORT_FRAME);
        /* Its mask is four zeros. */
        send(actor->socket, (uint8_t[6]){keys[0] == '{' ? LAST_TEXT_FRAME : LAST_BINARY_FRAME, MASKED | size}, 6, 0);
    }
    send(actor->socket, keys, size, 0);
}

static void arrive(struct stage *stage, const struct kind *kind, struct actor *actor)
{
    uint8_t hello[CELLS_HELLO_MAX];

    dial(stage, actor, kind->route, kind->private);
    if (kind->path) {
        dprintf(actor->socket,
                "GET %s HTTP/1.1\r\nHost: x\r\nConnection: Upgrade\r\nUpgrade: websocket\r\nOrigin: http://x\r\n"
                "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAECAwQFBgcICQoLDA0ODw==\r\n\r\n",
                kind->path);
        while (recv(actor->socket, hello, 1, MSG_PEEK) < 0)
            event_base_loop(stage->server.runtime.loop, EVLOOP_ONCE);
    }
    cells_decoder_start(&actor->decoder);
    actor->decoder.takes_records = kind->flags & CELLS_HELLO_EXTENSIONS;
    if (!routes[kind->route].terminal)
        send_keys(kind, actor, hello, cells_build_hello(hello, sizeof hello, actor->play_key, "", kind->flags));
}

static void command(struct stage *stage, struct actor *actor, const uint8_t *words, size_t size)
{
    operations_accept(&stage->server.control, make_socket(actor));
    for (size_t i = 0; i < size; i++)
        send(actor->socket, &(uint8_t){words[i] == ' ' ? '\0' : words[i]}, 1, 0);
    send(actor->socket, (uint8_t[2]){0}, 2, 0);
    shutdown(actor->socket, SHUT_WR);
}

static void act(struct stage *stage, int who, const uint8_t *bytes, size_t size)
{
    struct actor *actor = &stage->actors[who];

    if (size == 0) {
        hang_up(actor);
    } else if (who == OPERATOR) {
        command(stage, actor, bytes, size);
    } else if (who == READER) {
        dial(stage, actor, ROUTE_HTTP, false);
        dprintf(actor->socket, "GET /%.*s HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n", (int)size, bytes);
    } else {
        if (!actor->socket)
            arrive(stage, &kinds[who], actor);
        send_keys(&kinds[who], actor, bytes, size);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char folder[] = "/dev/shm/rogued-fuzz-XXXXXX"; /* On a disk, each input would wait for many syncs. */
    struct stage *stage = calloc(1, sizeof *stage);

    REQUIRE(stage && mkdtemp(folder));
    open_server(stage, folder);
    for (size_t at = 0, length; at < size; at += length + 1) {
        const uint8_t *line = data + at, *end = memchr(line, '\n', size - at);

        length = end ? (size_t)(end - line) : size - at;
        if (length > 0)
            act(stage, (uint8_t)(line[0] - '0') % ACTORS, line + 1, length - 1);
        event_active(stage->server.tick, EV_TIMEOUT, 0); /* Or little would come of the passing of time. */
        settle(stage);
    }
    for (int who = 0; who < ACTORS; who++)
        hang_up(&stage->actors[who]);
    close_server(stage, folder);
    free(stage);
    return 0;
}
