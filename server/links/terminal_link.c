#include "server/links/terminal_link.h"

#include "protocol/terminal/keyboard.h"
#include "protocol/terminal/painter.h"
#include "protocol/terminal/telnet.h"
#include "protocol/wire.h"
#include "server/base/clock.h"
#include "server/base/memory.h"
#include "server/lines/line_mode.h"
#include "server/links/printer.h"
#include "server/links/terminal_detect.h"
#include "server/links/terminals.h"
#include "server/pages/account/login.h"
#include "server/pages/account/login_page.h"
#include "server/pages/home_page.h"
#include "server/pages/visit.h"
#include "server/players/player.h"
#include <arpa/telnet.h>
#include <event2/event.h>
#include <string.h>
#include <sys/socket.h>

enum { NEGOTIATION_MS = 400, PRINT_MAX_SIZE = 3 * TRANSCRIPT_SIZE };

struct terminal_link {
    struct session session;
    struct terminals *terminals;
    struct terminal_detect detect;
    struct event *timer; /* For negotiation, and then for keys that come in pieces. */
    bool speaks_telnet, size_settled;
    bool has_typed, sends_singly;
    bool first_line_lost; /* It was typed on a screen that has since been cleared. */
    bool screen_is_up;
    bool heard_user;
    uint8_t last_byte;
    struct telnet telnet;
    struct keyboard keyboard;
    struct painter painter;
};

static struct terminal_link *link_of(struct session *session)
{
    return CONTAINER_OF(session, struct terminal_link, session);
}

static struct paint_setup paint_setup_of(const struct terminal_link *link)
{
    const struct terminal_detect *detect = &link->detect;
    const struct player *player = link->session.player;

    return (struct paint_setup){.terminal = detect->terminal,
                                .columns =
                                    MAX(detect->columns ? detect->columns : detect->terminal->columns, FEWEST_COLUMNS),
                                .rows = MAX(detect->rows ? detect->rows : detect->terminal->rows, FEWEST_ROWS),
                                .monochrome = player && player->preferences.monochrome,
                                .walls = player ? player->preferences.walls : WALLS_ASCII};
}

/* For `telnet -l KEY`. On a slow link the name may come after the lobby has opened. It counts until the first key. */
static void try_user(struct terminal_link *link)
{
    if (!link->telnet.user[0] || !link->session.player || link->has_typed || link->session.ended)
        return;
    login_page_try_login_name(&link->session, link->telnet.user);
}

static void take_user(struct terminal_link *link)
{
    if (link->heard_user)
        return;
    link->heard_user = true;
    login_note_typed(&link->session, link->telnet.user);
    try_user(link);
}

static void open_lobby(struct terminal_link *link)
{
    if (link->session.player || link->session.ended)
        return;
    event_del(link->timer);
    login_as_visitor(&link->session);
    home_page_show(&link->session);
    try_user(link);
}

/* Passes on any change of terminal or size, and opens the lobby once both are settled. */
static void apply_detection(struct terminal_link *link)
{
    if (link->detect.changed) {
        struct paint_setup setup = paint_setup_of(link);

        link->detect.changed = false;
        session_set_extent(&link->session, paint_extent(&setup));
        session_set_screen(&link->session, terminal_has_screen(setup.terminal));
    }
    if (link->detect.type_settled && link->size_settled)
        open_lobby(link);
}

static void on_chosen_found(struct session *session, const struct terminal *terminal)
{
    if (!terminal)
        session_notice(session, "No terminal of that name is known here, so plain ANSI is used.");
    terminal_detect_choose(&link_of(session)->detect, terminal ? terminal : &terminal_ansi);
    keyboard_forget_terminal(&link_of(session)->keyboard);
    apply_detection(link_of(session));
}

static void choose_terminal(struct session *session, const char *name)
{
    terminals_find(link_of(session)->terminals, session, name, on_chosen_found);
}

static void resize(struct session *session, int columns, int rows)
{
    terminal_detect_resize(&link_of(session)->detect, columns, rows);
    apply_detection(link_of(session));
}

static const char *terminal_name(struct session *session)
{
    return session_has_screen(session) ? link_of(session)->detect.terminal->name : "line mode";
}

static void on_named_found(struct session *session, const struct terminal *terminal)
{
    uint8_t bytes[TELNET_REPLY_MAX_SIZE];
    struct wire request = wire_writer(bytes, sizeof bytes);

    if (terminal_detect_take_named(&link_of(session)->detect, terminal))
        telnet_ask_type(&request);
    connection_write(&session->connection, bytes, request.used);
    apply_detection(link_of(session));
}

static void take_name(struct terminal_link *link)
{
    if (terminal_detect_take_name(&link->detect, link->telnet.type))
        terminals_find(link->terminals, &link->session, link->telnet.type, on_named_found);
    else
        apply_detection(link);
}

static void take_size(struct terminal_link *link)
{
    link->size_settled = true;
    resize(&link->session, link->telnet.columns, link->telnet.rows);
}

/* Twelve keys or two words can also spell one, so it needs its dashes, unless it is a line of one word. */
static bool starts_with_play_key(const uint8_t *typed, size_t count, bool is_line)
{
    static const char paste_start[] = "\033[200~";
    char text[sizeof paste_start + 2 * PLAY_KEY_SIZE];
    char *word = text;
    uint8_t hash[KEY_HASH_SIZE];

    snprintf(text, sizeof text, "%.*s", (int)count, (const char *)typed);
    if (strncmp(word, paste_start, strlen(paste_start)) == 0)
        word += strlen(paste_start);
    word[strcspn(word, "\r\n\033")] = '\0';
    word += strspn(word, " ");
    if (strcspn(word, "-") != strlen("k7mq") && (!is_line || strchr(word, ' ')))
        return false;
    return play_key_hash(word, hash);
}

/* Someone who comes back may paste their key at once. Its letters are not choices, so ask for it first. */
static void ask_for_pasted_key(struct terminal_link *link)
{
    input_add_key(&link->session, 'k');
    if (!session_has_screen(&link->session))
        input_add_key(&link->session, ' ');
}

static void detect_from_typing(struct terminal_link *link, const uint8_t *typed, size_t count)
{
    if (!link->has_typed && link->telnet.echo != TELNET_ON &&
        terminal_detect_take_first_typing(&link->detect, typed, count)) {
        link->first_line_lost = true;
        apply_detection(link);
        output_catch_up(&link->session);
    }
    if (!link->has_typed && starts_with_play_key(typed, count, !session_has_screen(&link->session)))
        ask_for_pasted_key(link);
    link->has_typed = true;
    link->sends_singly |= count == 1 && typed[0] != '\n' && typed[0] != '\r';
}

static void wait_for_rest_of_key(struct terminal_link *link)
{
    int timeout_ms = keyboard_timeout_ms(&link->keyboard);

    if (timeout_ms > 0)
        clock_set_timer(link->timer, timeout_ms);
}

static bool awaits_choice(struct session *session)
{
    struct view scratch;

    if (!session->page || session->page->live || session->ended || session->jobs > 0 || session->input.key_count > 0)
        return false;
    return output_view(session, &scratch)->prompt == PROMPT_CHOICE;
}

static void take_typing(struct terminal_link *link, const uint8_t *typed, size_t count)
{
    open_lobby(link);
    detect_from_typing(link, typed, count);
    if (link->detect.terminal->petscii && awaits_choice(&link->session))
        keyboard_note_choice(&link->keyboard, typed[0]);
    for (size_t i = 0; i < count; i++) {
        uint8_t keys[KEYBOARD_MOST_KEYS];
        int found = keyboard_receive(&link->keyboard, link->detect.terminal, typed[i], keys);

        for (int key = 0; key < found; key++)
            input_add_key(&link->session, keys[key]);
    }
    wait_for_rest_of_key(link);
}

/* Some telnet clients speak first on any port, and others only once Ctrl-C is pressed. No keyboard sends this. */
static bool reveals_telnet(const struct terminal_link *link, uint8_t byte)
{
    return !link->speaks_telnet && link->last_byte == IAC && byte > SE && byte < IAC;
}

static void open_telnet(struct terminal_link *link)
{
    uint8_t bytes[TELNET_REPLY_MAX_SIZE];
    struct wire offers = wire_writer(bytes, sizeof bytes);

    link->speaks_telnet = true;
    telnet_open(&link->telnet, &offers);
    connection_write(&link->session.connection, bytes, offers.used);
}

static void show_presence(struct session *session)
{
    if (session_is_in_line_mode(session)) { /* Where a notice is not told twice. */
        session->link->print(session, "\n[Yes, Rogue is here.]\n");
        return;
    }
    session_flash(session, "[Yes, Rogue is here.]");
    output_repaint(session);
}

/* The client throws output away as far as our Synch, so its screen must be drawn again. */
static void abort_output(struct session *session)
{
    connection_write_urgent(&session->connection, (const uint8_t[]){IAC, DM}, 2);
    output_repaint(session);
}

/* A client's Synch takes back all that it typed before, but for an interrupt. Returns how much is left. */
static size_t heed_synch(struct terminal_link *link, uint8_t *typed, size_t count)
{
    enum { LONGEST_COMMON_KEY = 3 }; /* So that a key costs no system call. */
    bool interrupted;

    if (count <= LONGEST_COMMON_KEY || !link->speaks_telnet || !connection_is_urgent(&link->session.connection))
        return count;
    interrupted = memchr(typed, CONTROL('C'), count) != NULL;
    typed[0] = CONTROL('C');
    return interrupted ? 1 : 0;
}

static void receive(struct session *session, const uint8_t *bytes, size_t size)
{
    struct terminal_link *link = link_of(session);
    uint8_t typed[TYPEAHEAD_SIZE], replies[TYPEAHEAD_SIZE * TELNET_REPLY_MAX_SIZE];
    struct wire reply = wire_writer(replies, sizeof replies);
    size_t count = 0;
    bool asked = false, aborted = false;

    for (size_t i = 0; i < size; i++) {
        int got;

        if (reveals_telnet(link, bytes[i])) {
            open_telnet(link);
            telnet_receive(&link->telnet, IAC, &reply);
            count -= count > 0; /* That IAC was not typed. */
        }
        link->last_byte = bytes[i];
        got = link->speaks_telnet ? telnet_receive(&link->telnet, bytes[i], &reply) : bytes[i];
        if (got == TELNET_GOT_TYPE)
            take_name(link);
        else if (got == TELNET_GOT_USER)
            take_user(link);
        else if (got == TELNET_GOT_SIZE)
            take_size(link);
        else if (got == TELNET_ARE_YOU_THERE)
            asked = true;
        else if (got == TELNET_ABORT_OUTPUT)
            aborted = true;
        else if (got != TELNET_NOTHING)
            typed[count++] = (uint8_t)got;
    }
    connection_write(&session->connection, replies, reply.used);
    if (aborted)
        abort_output(session);
    if (asked)
        show_presence(session);
    count = heed_synch(link, typed, count);
    if (count > 0)
        take_typing(link, typed, count);
}

static void on_timer(evutil_socket_t unused, short what, void *argument)
{
    struct terminal_link *link = argument;
    int key = 0;

    (void)unused, (void)what;
    open_lobby(link);
    if (keyboard_timeout_ms(&link->keyboard) == 0)
        return;
    /* The rest of the sequence may be in the socket, unread because keys are queued up. */
    if (link->session.connection.listening || link->session.input.hung_up || link->session.ended)
        key = keyboard_time_out(&link->keyboard);
    wait_for_rest_of_key(link);
    if (key) {
        input_add_key(&link->session, key);
        input_pump(&link->session);
    }
}

static void on_opened(struct session *session)
{
    struct terminal_link *link = link_of(session);

    if (!link->speaks_telnet) {
        open_lobby(link);
        return;
    }
    open_telnet(link);
    clock_set_timer(link->timer, NEGOTIATION_MS);
}

static void paint(struct session *session, const struct picture *picture)
{
    struct terminal_link *link = link_of(session);
    uint8_t bytes[PAINT_MAX_SIZE];
    struct wire out = wire_writer(bytes, sizeof bytes);

    if (picture->repaint && link->detect.mud_client)
        telnet_set_echo(&link->telnet, true, &out);
    if (picture->repaint)
        painter_reset(&link->painter, paint_setup_of(link));
    painter_paint(&link->painter, picture->screen, picture->rows, &out);
    link->screen_is_up = true;
    connection_write(&session->connection, bytes, out.used);
}

/* Puts away the screen, if one is up, so that lines can follow. */
static void leave_screen(struct terminal_link *link, struct wire *out)
{
    if (link->screen_is_up)
        painter_finish(&link->painter, out);
    link->screen_is_up = false;
}

/* A MUD client folds lines itself, and speech would stumble at our breaks. */
static struct print_format print_format_of(const struct terminal_link *link)
{
    const struct page *page = link->session.page;

    return (struct print_format){
        link->detect.terminal,
        link->detect.mud_client && !session_has_screen(&link->session) ? 0 : paint_setup_of(link).columns,
        page && page->plain && !link->detect.mud_client};
}

/* A client that sends a key at a time is taken not to echo it. */
static bool must_echo(const struct terminal_link *link)
{
    return !link->detect.mud_client && (link->telnet.echo == TELNET_ON || link->sends_singly || link->first_line_lost);
}

static void print(struct session *session, const char *text)
{
    struct terminal_link *link = link_of(session);
    struct print_format format = print_format_of(link);
    uint8_t bytes[PRINT_MAX_SIZE];
    struct wire out = wire_writer(bytes, sizeof bytes);

    leave_screen(link, &out);
    /* A MUD client edits its own line, and hides it if we offer to echo. */
    if (link->detect.mud_client)
        telnet_set_echo(&link->telnet, line_mode_is_secret(session->output.line_mode), &out);
    if (text[0] == '\n') /* The first line has been echoed to its end. */
        link->first_line_lost = false;
    line_mode_set_manner(session->output.line_mode, must_echo(link), paint_setup_of(link).columns - 1);
    printer_print(&format, text, &out);
    if (link->detect.mud_client && text[0] != '\0' && text[strlen(text) - 1] != '\n')
        telnet_mark_prompt(&link->telnet, &out);
    connection_write(&session->connection, bytes, out.used);
}

static void goodbye(struct session *session, enum goodbye reason, const char *text)
{
    struct terminal_link *link = link_of(session);
    struct print_format format = print_format_of(link);
    uint8_t bytes[PRINT_MAX_SIZE];
    struct wire out = wire_writer(bytes, sizeof bytes);

    if (session_is_in_line_mode(session) && reason != GOODBYE_LEFT)
        printer_print(&format, "\n", &out);
    leave_screen(link, &out);
    printer_print(&format, text, &out);
    printer_print(&format, "\n", &out);
    connection_write(&session->connection, bytes, out.used);
}

static void release(struct session *session)
{
    event_free(link_of(session)->timer);
}

void terminal_link_accept(struct lobby *lobby, const struct client *client, struct terminals *terminals,
                          const struct terminal *terminal, bool telnet)
{
    static const struct terminal_controls controls = {choose_terminal, resize, terminal_name};
    static const struct link methods = {.opened = on_opened,
                                        .receive = receive,
                                        .paint = paint,
                                        .print = print,
                                        .goodbye = goodbye,
                                        .release = release,
                                        .terminal = &controls};
    struct terminal_link *link = link_of(visit_begin(lobby, client, NULL, &methods, sizeof *link));

    link->detect = (struct terminal_detect){.terminal = terminal, .changed = true};
    link->terminals = terminals;
    link->speaks_telnet = telnet;
    link->timer = require(evtimer_new(lobby->sessions->runtime->loop, on_timer, link));
    apply_detection(link);
}

void terminal_link_refuse(int socket, const struct terminal *terminal, const char *reason)
{
    struct print_format format = {.terminal = terminal, .columns = terminal->columns};
    uint8_t bytes[2 * NOTICE_SIZE];
    struct wire out = wire_writer(bytes, sizeof bytes);

    wire_put(&out, terminal->setup.bytes, terminal->setup.length);
    printer_print(&format, reason, &out);
    printer_print(&format, "\n", &out);
    send(socket, bytes, out.used, 0);
}
