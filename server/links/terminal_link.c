#include "server/links/terminal_link.h"

#include "protocol/key.h"
#include "protocol/terminal/keyboard.h"
#include "protocol/terminal/painter.h"
#include "protocol/terminal/telnet.h"
#include "protocol/text.h"
#include "protocol/wire.h"
#include "server/core/log.h"
#include "server/lines/dialogue.h"
#include "server/links/printer.h"
#include "server/links/terminals.h"
#include "server/lobby/account/login.h"
#include "server/lobby/home.h"
#include "server/players/player.h"
#include "server/server.h"
#include "server/session/input.h"
#include "server/session/output.h"
#include "server/session/session.h"
#include <ctype.h>
#include <event2/event.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

enum { NEGOTIATION_MS = 400, MOST_NAMES = 4 };

/* Of the Mud Terminal Type Standard, which a client gives as its third name. */
enum { MTTS_VT100 = 2, MTTS_SCREEN_READER = 64 };

struct terminal_link {
    struct session session;
    const struct terminal *terminal;
    int columns, rows;   /* 0 for the terminal's usual. */
    struct event *timer; /* For negotiation, and then for keys that come in pieces. */
    bool speaks_telnet, type_settled, size_settled, chosen;
    bool has_typed, sends_singly, mud_client;
    bool first_line_lost; /* It was typed on a screen that has since been cleared. */
    int names;
    char last_name[TELNET_TYPE_SIZE];
    struct telnet telnet;
    struct keyboard keyboard;
    struct painter painter;
};

static struct terminal_link *link_of(struct session *session)
{
    return CONTAINER_OF(session, struct terminal_link, session);
}

static struct look look_of(const struct terminal_link *link)
{
    const struct player *player = link->session.player;

    return (struct look){link->terminal, MAX(link->columns ? link->columns : link->terminal->columns, FEWEST_COLUMNS),
                         MAX(link->rows ? link->rows : link->terminal->rows, FEWEST_ROWS),
                         player && player->preferences.monochrome, player ? player->preferences.walls : WALLS_ASCII};
}

static void apply_look(struct terminal_link *link)
{
    struct look look = look_of(link);

    link->session.stage.extent = look_extent(&look);
    link->session.lines_only = !terminal_has_screen(link->terminal);
    output_start_afresh(&link->session);
}

static void begin(struct terminal_link *link)
{
    if (link->session.player || link->session.ended)
        return;
    event_del(link->timer);
    login_as_visitor(&link->session);
    home_show(&link->session);
}

static void begin_if_settled(struct terminal_link *link)
{
    if (link->type_settled && link->size_settled)
        begin(link);
}

static void on_chosen_found(struct session *session, const struct terminal *terminal)
{
    if (!terminal)
        session_notice(session, "No terminal of that name is known here, so plain ANSI is used.");
    link_of(session)->terminal = terminal ? terminal : &terminal_ansi;
    apply_look(link_of(session));
}

void terminal_link_choose(struct session *session, const char *name)
{
    link_of(session)->chosen = true;
    terminals_find(session, name, on_chosen_found);
}

void terminal_link_resize(struct session *session, int columns, int rows)
{
    link_of(session)->columns = columns;
    link_of(session)->rows = rows;
    apply_look(link_of(session));
}

const char *terminal_link_name(struct session *session)
{
    return session->lines_only ? "line mode" : link_of(session)->terminal->name;
}

static void settle_type(struct terminal_link *link, const struct terminal *terminal)
{
    if (terminal && terminal != link->terminal && !link->chosen) {
        link->terminal = terminal;
        apply_look(link);
    }
    link->type_settled = true;
    begin_if_settled(link);
}

/* A name that terminfo lacks may be a client's own, with better ones to come. Its last is repeated. */
static void on_named_found(struct session *session, const struct terminal *terminal)
{
    struct terminal_link *link = link_of(session);
    uint8_t bytes[TELNET_REPLY_MAX_SIZE];
    struct wire request = wire_writer(bytes, sizeof bytes);

    if (link->type_settled)
        return;
    /* Asking on would make some clients change their emulation. */
    if (terminal && link->names == 1) {
        link->mud_client = terminal == &terminal_dumb;
        settle_type(link, terminal);
        return;
    }
    if (terminal && !link->chosen) {
        link->terminal = terminal;
        apply_look(link);
    }
    telnet_ask_type(&request);
    connection_write(&session->connection, bytes, request.used);
}

static void take_name(struct terminal_link *link, const char *name)
{
    bool repeated = strcmp(name, link->last_name) == 0;

    if (link->type_settled)
        return;
    text_copy(link->last_name, sizeof link->last_name, name);
    if (strncmp(name, "mtts ", 5) == 0) {
        long abilities = strtol(name + 5, NULL, 10);

        link->mud_client = abilities & MTTS_SCREEN_READER || !(abilities & MTTS_VT100);
        settle_type(link, link->mud_client ? &terminal_dumb : NULL);
    } else if (repeated || ++link->names > MOST_NAMES) {
        settle_type(link, NULL);
    } else if (!link->session.errand) {
        terminals_find(&link->session, name, on_named_found);
    }
}

static void take_size(struct terminal_link *link)
{
    if (link->telnet.columns != link->columns || link->telnet.rows != link->rows)
        terminal_link_resize(&link->session, link->telnet.columns, link->telnet.rows);
    link->size_settled = true;
    begin_if_settled(link);
}

/* One key or one word, with a newline after it. A play key or a run of moves is too long to be taken for that. */
static bool starts_with_line(const uint8_t *typed, size_t count)
{
    enum { LONGEST_WORD = 8 };
    size_t end = 0;

    while (end < MIN(count, LONGEST_WORD) && (isalpha(typed[end]) || (end == 0 && text_is_printable(typed[0]))))
        end++;
    if (end > 0 && end < count && typed[end] == '\r')
        end++;
    return end < count && typed[end] == '\n';
}

/* A client that edits its own lines, such as plain nc, shows itself by how its first key comes. */
static void study_typing(struct terminal_link *link, const uint8_t *typed, size_t count)
{
    if (!link->has_typed && link->telnet.echo != TELNET_ON && !link->session.lines_only && !link->terminal->petscii &&
        starts_with_line(typed, count)) {
        link->terminal = &terminal_dumb;
        link->chosen = link->first_line_lost = true;
        apply_look(link);
        output_catch_up(&link->session);
    }
    link->has_typed = true;
    link->sends_singly |= count == 1 && typed[0] != '\n' && typed[0] != '\r';
}

static void wait_for_rest_of_key(struct terminal_link *link)
{
    int patience_ms = keyboard_patience_ms(&link->keyboard);

    if (patience_ms > 0)
        clock_set_timer(link->timer, patience_ms);
}

static void take_typing(struct terminal_link *link, const uint8_t *typed, size_t count)
{
    begin(link);
    study_typing(link, typed, count);
    for (size_t i = 0; i < count; i++) {
        uint8_t keys[KEYBOARD_MOST_KEYS];
        int found = keyboard_receive(&link->keyboard, link->terminal, typed[i], keys);

        for (int key = 0; key < found; key++)
            input_add_key(&link->session, keys[key]);
    }
    wait_for_rest_of_key(link);
}

static void receive(struct session *session, const uint8_t *bytes, size_t size)
{
    struct terminal_link *link = link_of(session);
    uint8_t typed[TYPEAHEAD_SIZE], replies[TYPEAHEAD_SIZE * TELNET_REPLY_MAX_SIZE];
    struct wire reply = wire_writer(replies, sizeof replies);
    size_t count = 0;

    for (size_t i = 0; i < size; i++) {
        int got = link->speaks_telnet ? telnet_receive(&link->telnet, bytes[i], &reply) : bytes[i];

        if (got == TELNET_GOT_TYPE)
            take_name(link, link->telnet.type);
        else if (got == TELNET_GOT_SIZE)
            take_size(link);
        else if (got != TELNET_NOTHING)
            typed[count++] = (uint8_t)got;
    }
    connection_write(&session->connection, replies, reply.used);
    if (count > 0)
        take_typing(link, typed, count);
}

static void on_timer(evutil_socket_t unused, short what, void *argument)
{
    struct terminal_link *link = argument;
    int key = 0;

    (void)unused, (void)what;
    begin(link);
    if (keyboard_patience_ms(&link->keyboard) == 0)
        return;
    /* The rest of the sequence may be in the socket, unread because keys are queued up. */
    if (link->session.connection.listening || link->session.hung_up || link->session.ended)
        key = keyboard_give_up(&link->keyboard);
    wait_for_rest_of_key(link);
    if (key) {
        input_add_key(&link->session, key);
        input_pump(&link->session);
    }
}

static void on_opened(struct session *session)
{
    struct terminal_link *link = link_of(session);
    uint8_t bytes[TELNET_REPLY_MAX_SIZE];
    struct wire offers = wire_writer(bytes, sizeof bytes);

    if (!link->speaks_telnet) {
        begin(link);
        return;
    }
    telnet_open(&link->telnet, &offers);
    connection_write(&session->connection, bytes, offers.used);
    clock_set_timer(link->timer, NEGOTIATION_MS);
}

static void paint(struct session *session, const struct picture *picture)
{
    struct terminal_link *link = link_of(session);
    uint8_t bytes[PAINT_MAX_SIZE];
    struct wire out = wire_writer(bytes, sizeof bytes);

    if (picture->afresh && link->speaks_telnet && link->mud_client)
        telnet_set_echo(&link->telnet, true, &out);
    if (picture->afresh)
        painter_reset(&link->painter, look_of(link));
    painter_paint(&link->painter, picture->screen, picture->rows, &out);
    connection_write(&session->connection, bytes, out.used);
}

/* Puts away the screen, if one is up, so that lines can follow. */
static void leave_screen(struct terminal_link *link, struct wire *out)
{
    if (link->painter.look.terminal)
        painter_finish(&link->painter, out);
    link->painter.look.terminal = NULL;
}

/* A MUD client folds lines itself, and speech would stumble at our breaks. */
static struct paper paper_of(const struct terminal_link *link)
{
    const struct page *page = link->session.page;

    return (struct paper){link->terminal, link->mud_client && link->session.lines_only ? 0 : look_of(link).columns,
                          page && page->plain && !link->mud_client};
}

static void print(struct session *session, const char *text)
{
    struct terminal_link *link = link_of(session);
    struct paper paper = paper_of(link);
    uint8_t bytes[3 * TRANSCRIPT_SIZE];
    struct wire out = wire_writer(bytes, sizeof bytes);
    bool we_echo = link->telnet.echo == TELNET_ON || link->sends_singly;

    leave_screen(link, &out);
    /* A MUD client edits its own line, and hides it if we offer to echo. */
    if (link->mud_client)
        telnet_set_echo(&link->telnet, dialogue_is_secret(session->dialogue), &out);
    link->first_line_lost &= text[0] != '\n';
    dialogue_set_manner(session->dialogue, !link->mud_client && (we_echo || link->first_line_lost),
                        look_of(link).columns - 1);
    printer_print(&paper, text, &out);
    if (link->mud_client && text[0] != '\0' && text[strlen(text) - 1] != '\n')
        telnet_mark_prompt(&link->telnet, &out);
    connection_write(&session->connection, bytes, out.used);
}

static void farewell(struct session *session, enum farewell reason, const char *text)
{
    struct terminal_link *link = link_of(session);
    struct paper paper = paper_of(link);
    uint8_t bytes[PAINT_MAX_SIZE];
    struct wire out = wire_writer(bytes, sizeof bytes);

    if (session->dialogue && reason != FAREWELL_LEFT)
        printer_print(&paper, "\n", &out);
    leave_screen(link, &out);
    printer_print(&paper, text, &out);
    printer_print(&paper, "\n", &out);
    connection_write(&session->connection, bytes, out.used);
}

static void release(struct session *session)
{
    event_free(link_of(session)->timer);
}

void terminal_link_accept(const struct arrival *arrival, const struct terminal *terminal, bool telnet)
{
    static const struct link methods = {on_opened, receive, paint, print, NULL, farewell, release};
    struct terminal_link *link = link_of(session_new(arrival, &methods, sizeof *link));

    link->terminal = terminal;
    link->speaks_telnet = telnet;
    link->timer = require(evtimer_new(arrival->server->base, on_timer, link));
    apply_look(link);
}

void terminal_link_refuse(int socket, const struct terminal *terminal, const char *reason)
{
    struct paper paper = {.terminal = terminal, .columns = terminal->columns};
    uint8_t bytes[2 * NOTICE_SIZE];
    struct wire out = wire_writer(bytes, sizeof bytes);

    wire_put(&out, terminal->setup.bytes, terminal->setup.length);
    printer_print(&paper, reason, &out);
    printer_print(&paper, "\n", &out);
    send(socket, bytes, out.used, 0);
}
