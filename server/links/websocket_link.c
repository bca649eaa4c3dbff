#include "server/links/websocket_link.h"

#include "server/base/clock.h"
#include "server/base/memory.h"
#include "server/lines/line_mode.h"
#include "server/links/cells_link.h"
#include "server/links/play_controls.h"
#include "server/links/replay_controls.h"
#include "server/pages/replay_page.h"
#include "server/pages/watch_page.h"
#include <stdlib.h>
#include <string.h>
#include <wslay/wslay.h>

enum { MOST_MESSAGE_BYTES = 4096, GATHERED_SIZE = 16 * 1024 };

/* What one flush has to send, so that it goes out in one write. */
struct gathered {
    size_t size;
    uint8_t bytes[GATHERED_SIZE];
};

struct websocket_link {
    struct cells_link cells;
    wslay_event_context_ptr framing;
    int64_t game;           /* To watch or replay. */
    char name[ANSWER_SIZE]; /* To follow. */
    struct replay_controls controls;
    struct play_controls play;
    bool in_binary_message, in_binary_frame; /* They differ during a ping between a message's fragments. */
    const uint8_t *unread;                   /* Only during receive(). */
    size_t unread_size;
    struct gathered *gathered; /* Only during flush(). */
};

static struct websocket_link *link_of(struct session *session)
{
    return CONTAINER_OF(session, struct websocket_link, cells.session);
}

static ssize_t gather(wslay_event_context_ptr framing, const uint8_t *bytes, size_t size, int flags, void *argument)
{
    struct gathered *gathered = ((struct websocket_link *)argument)->gathered;

    (void)flags;
    size = MIN(size, GATHERED_SIZE - gathered->size);
    if (size == 0) {
        wslay_event_set_error(framing, WSLAY_ERR_WOULDBLOCK);
        return -1;
    }
    memcpy(gathered->bytes + gathered->size, bytes, size);
    gathered->size += size;
    return (ssize_t)size;
}

static void flush(struct websocket_link *link)
{
    struct gathered gathered;

    link->gathered = &gathered;
    for (;;) {
        gathered.size = 0;
        if (wslay_event_send(link->framing) != 0 || gathered.size == 0)
            break;
        connection_write(&link->cells.session.connection, gathered.bytes, gathered.size);
    }
    link->gathered = NULL;
}

static void queue(struct websocket_link *link, enum wslay_opcode kind, const void *bytes, size_t size)
{
    wslay_event_queue_msg(link->framing, &(struct wslay_event_msg){kind, bytes, size});
}

static void send_cells(struct session *session, const uint8_t *bytes, size_t size)
{
    queue(link_of(session), WSLAY_BINARY_FRAME, bytes, size);
    flush(link_of(session));
}

/* Frees the text, which may be NULL. */
static void queue_text(struct websocket_link *link, char *text)
{
    if (text)
        queue(link, WSLAY_TEXT_FRAME, text, strlen(text));
    free(text);
}

static void report_play(struct websocket_link *link)
{
    for (enum play_subject subject = 0; subject < PLAY_SUBJECT_COUNT; subject++)
        queue_text(link, play_controls_report(&link->play, &link->cells.session, subject));
}

static void give_key(struct session *session, const char *play_key)
{
    link_of(session)->play.is_told[PLAY_SUBJECT_PLAYER] = false;
    cells_link_give_key(session, play_key);
}

static void paint(struct session *session, const struct picture *picture)
{
    const struct replay_player *replay = replay_page_player(session);

    if (replay && session->visit->has_no_lobby) /* One that was chosen in the lobby is worked by its keys. */
        queue_text(link_of(session), replay_controls_report(&link_of(session)->controls, replay));
    report_play(link_of(session));
    cells_link_paint(session, picture);
    flush(link_of(session)); /* The report, if the screen has not changed. */
}

/* The page has a field for the line, and shows it once it has been sent. */
static void print(struct session *session, const char *text)
{
    struct websocket_link *link = link_of(session);

    line_mode_set_manner(session->output.line_mode, false, SCREEN_TEXT_WIDTH);
    report_play(link);
    if (text[0] != '\0')
        queue_text(link, play_controls_print(session, text));
    flush(link);
}

static void take_control(struct session *session, const char *text, size_t size)
{
    struct replay_player *replay = replay_page_player(session);

    if (play_controls_obey(&link_of(session)->play, session, text, size))
        return;
    if (!replay || !replay_controls_obey(&link_of(session)->controls, replay, text, size)) {
        session_end(session, GOODBYE_REFUSED,
                    "A text message can only give a replay a seek or a speed, or set up a page.");
        return;
    }
    session->input.active_at = clock_ms();
    session_refresh_soon(session);
}

static ssize_t supply(wslay_event_context_ptr framing, uint8_t *bytes, size_t size, int flags, void *argument)
{
    struct websocket_link *link = argument;

    (void)flags;
    size = MIN(size, link->unread_size);
    if (size == 0) {
        wslay_event_set_error(framing, WSLAY_ERR_WOULDBLOCK);
        return -1;
    }
    memcpy(bytes, link->unread, size);
    link->unread += size;
    link->unread_size -= size;
    return (ssize_t)size;
}

static void on_frame(wslay_event_context_ptr framing, const struct wslay_event_on_frame_recv_start_arg *frame,
                     void *argument)
{
    struct websocket_link *link = argument;

    (void)framing;
    if (frame->opcode == WSLAY_BINARY_FRAME || frame->opcode == WSLAY_TEXT_FRAME)
        link->in_binary_message = frame->opcode == WSLAY_BINARY_FRAME;
    link->in_binary_frame = link->in_binary_message && !wslay_is_ctrl_frame(frame->opcode);
}

/* Keys are taken as they come, and not a message at a time, so that no more are read than there is room for. */
static void on_chunk(wslay_event_context_ptr framing, const struct wslay_event_on_frame_recv_chunk_arg *chunk,
                     void *argument)
{
    struct websocket_link *link = argument;

    (void)framing;
    if (link->in_binary_frame)
        cells_link_receive(&link->cells.session, chunk->data, chunk->data_length);
}

static void on_message(wslay_event_context_ptr framing, const struct wslay_event_on_msg_recv_arg *message,
                       void *argument)
{
    struct websocket_link *link = argument;

    (void)framing;
    if (message->opcode == WSLAY_TEXT_FRAME)
        take_control(&link->cells.session, (const char *)message->msg, message->msg_length);
}

static void receive(struct session *session, const uint8_t *bytes, size_t size)
{
    struct websocket_link *link = link_of(session);
    bool failed;

    link->unread = bytes;
    link->unread_size = size;
    failed = wslay_event_recv(link->framing) != 0;
    flush(link);
    /* A close is a hang-up like any other: the keys that came before it are still played. */
    session->input.hung_up |= failed || !wslay_event_want_read(link->framing);
}

static void goodbye(struct session *session, enum goodbye reason, const char *text)
{
    cells_link_goodbye(session, reason, text);
    wslay_event_queue_close(link_of(session)->framing, WSLAY_CODE_NORMAL_CLOSURE, NULL, 0);
    flush(link_of(session));
}

static void release(struct session *session)
{
    wslay_event_context_free(link_of(session)->framing);
    cells_link_release(session);
}

/* A page that only watches has no lobby to go back to. */
static void leave(struct session *session)
{
    session_end(session, GOODBYE_LEFT, session_current_notice(session));
}

static void follow_game(struct session *session)
{
    watch_page_follow_game(session, link_of(session)->game, leave);
}

static void follow_player(struct session *session)
{
    watch_page_follow_name(session, link_of(session)->name, leave);
}

static void follow_deepest(struct session *session)
{
    watch_page_follow_deepest(session, leave);
}

static void start_replaying(struct session *session)
{
    replay_page_start(session, link_of(session)->game, leave);
}

void websocket_link_accept(struct lobby *lobby, const struct client *client, struct connection *open,
                           enum socket_purpose purpose, int64_t game, const char *name)
{
    static const struct link methods = {
        .receive = receive, .paint = paint, .give_key = give_key, .goodbye = goodbye, .release = release};
    static const struct link methods_for_play = {.receive = receive,
                                                 .paint = paint,
                                                 .print = print,
                                                 .give_key = give_key,
                                                 .goodbye = goodbye,
                                                 .release = release};
    static const struct wslay_event_callbacks callbacks = {.recv_callback = supply,
                                                           .send_callback = gather,
                                                           .on_frame_recv_start_callback = on_frame,
                                                           .on_frame_recv_chunk_callback = on_chunk,
                                                           .on_msg_recv_callback = on_message};
    static destination *const destinations[] = {[SOCKET_WATCH_GAME] = follow_game,
                                                [SOCKET_WATCH_PLAYER] = follow_player,
                                                [SOCKET_WATCH_DEEPEST] = follow_deepest,
                                                [SOCKET_REPLAY] = start_replaying};
    struct websocket_link *link =
        link_of(visit_begin(lobby, client, open, purpose == SOCKET_PLAY ? &methods_for_play : &methods, sizeof *link));

    require(wslay_event_context_server_init(&link->framing, &callbacks, link) == 0 ? link->framing : NULL);
    wslay_event_config_set_max_recv_msg_length(link->framing, MOST_MESSAGE_BYTES);
    link->game = game;
    text_copy(link->name, sizeof link->name, name);
    link->cells.session.visit->in_browser = true;
    link->cells.session.visit->has_no_lobby = purpose != SOCKET_PLAY;
    link->cells.send = send_cells;
    link->cells.arrive = destinations[purpose];

    cells_link_greet(&link->cells.session);
}
