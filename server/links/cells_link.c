#include "server/links/cells_link.h"

#include "protocol/cells/encoder.h"
#include "protocol/cells/parser.h"
#include "protocol/wire.h"
#include "server/lobby/entrance.h"
#include "server/lobby/home.h"
#include "server/lobby/login.h"
#include "server/players/player.h"
#include "server/session/input.h"
#include "server/session/session.h"
#include <sodium.h>
#include <sys/socket.h>

struct cells_link {
    struct session session;
    struct cells_parser parser;
    
    struct screen shown;
};

static struct cells_link *link_of(struct session *session)
{
    return CONTAINER_OF(session, struct cells_link, session);
}

static void send_wire(struct session *session, const struct wire *wire)
{
    connection_write(&session->connection, wire->out, wire->used);
}

static void on_opened(struct session *session)
{
    uint8_t bytes[CELLS_MESSAGE_MAX];
    struct wire wire = wire_writer(bytes, sizeof bytes);

    cells_encode_greeting(&wire);
    send_wire(session, &wire);
}

static void apply_options(struct session *session, const char *text)
{
    struct player *player = session->player;
    struct options before = player->preferences.options;
    char error[NOTICE_SIZE];

    if (!options_parse(&player->preferences.options, text, error, sizeof error))
        session_notice(session, "Options: %s.", error);
    else if (!options_equal(&before, &player->preferences.options))
        player_save_preferences(player);
}

static void on_login(struct session *session, enum login_result result)
{
    struct cells_hello *hello = &link_of(session)->parser.hello;

    if (result == LOGIN_REFUSED) { /* A fresh key would take the place of one that may be good. */
        session_end(session, FAREWELL_REFUSED, session->notice);
        return;
    }
    if (result == LOGIN_UNKNOWN)
        login_as_visitor(session);
    apply_options(session, hello->options);
    home_show(session);
    if (hello->resume && (result == LOGIN_DONE || !hello->play_key[0]))
        entrance_resume(session);
    sodium_memzero(hello->play_key, sizeof hello->play_key);
}

static void take_hello(struct session *session, const struct cells_hello *hello)
{
    if (hello->play_key[0])
        login_by_key(session, hello->play_key, on_login);
    else
        on_login(session, LOGIN_UNKNOWN);
}

static void receive(struct session *session, const uint8_t *bytes, size_t size)
{
    struct cells_parser *parser = &link_of(session)->parser;
    uint8_t pongs[TYPEAHEAD_SIZE];
    struct wire wire = wire_writer(pongs, sizeof pongs);

    for (size_t i = 0; i < size && !session->ended; i++) {
        enum cells_input input = cells_parse(parser, bytes[i]);

        if (input == CELLS_INPUT_KEY)
            input_add_key(session, parser->key);
        else if (input == CELLS_INPUT_PING)
            cells_encode_pong(&wire);
        else if (input == CELLS_INPUT_HELLO)
            take_hello(session, &parser->hello);
        else if (input == CELLS_INPUT_WRONG_VERSION)
            session_end(session, FAREWELL_REFUSED, "This server speaks another version of the cells protocol.");
        else if (input == CELLS_INPUT_NOT_CELLS)
            session_end(session, FAREWELL_REFUSED, "This port speaks the cells protocol. Terminals use another.");
    }
    send_wire(session, &wire);
}

static void paint(struct session *session, const struct picture *picture)
{
    struct cells_frame frame = {picture->screen, picture->rows,       picture->afresh,
                                picture->events, picture->view->wait, picture->view->prompt};
    uint8_t bytes[CELLS_FRAME_MAX];
    struct wire wire = wire_writer(bytes, sizeof bytes);

    cells_encode_frame(&wire, &link_of(session)->shown, &frame);
    send_wire(session, &wire);
}

static void give_key(struct session *session)
{
    uint8_t bytes[CELLS_MESSAGE_MAX];
    struct wire wire = wire_writer(bytes, sizeof bytes);

    cells_encode_play_key(&wire, session->play_key);
    send_wire(session, &wire);
}

static void farewell(struct session *session, enum farewell reason, const char *text)
{
    uint8_t bytes[CELLS_MESSAGE_MAX];
    struct wire wire = wire_writer(bytes, sizeof bytes);

    cells_encode_goodbye(&wire, (enum cells_goodbye)reason, text);
    send_wire(session, &wire);
}

void cells_link_accept(const struct arrival *arrival)
{
    static const struct link link = {
        .opened = on_opened, .receive = receive, .paint = paint, .give_key = give_key, .farewell = farewell};

    session_new(arrival, &link, sizeof(struct cells_link));
}

void cells_link_refuse(int socket, const char *reason)
{
    uint8_t bytes[2 * CELLS_MESSAGE_MAX];
    struct wire wire = wire_writer(bytes, sizeof bytes);

    cells_encode_greeting(&wire);
    cells_encode_goodbye(&wire, CELLS_GOODBYE_REFUSED, reason);
    send(socket, bytes, wire.used, 0);
}
