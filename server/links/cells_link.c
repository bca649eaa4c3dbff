#include "server/links/cells_link.h"

#include "protocol/cells/encoder.h"
#include "protocol/text.h"
#include "protocol/wire.h"
#include "server/links/cells_records.h"
#include "server/net/address.h"
#include "server/pages/account/login.h"
#include "server/pages/account/login_page.h"
#include "server/pages/end_page.h"
#include "server/pages/home_page.h"
#include "server/pages/moderation.h"
#include "server/pages/start_game.h"
#include "server/players/player.h"
#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

static struct cells_link *link_of(struct session *session)
{
    return CONTAINER_OF(session, struct cells_link, session);
}

static void send_wire(struct session *session, const struct wire *wire)
{
    if (wire->used > 0)
        link_of(session)->send(session, wire->out, wire->used);
}

void cells_link_greet(struct session *session)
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
        session_notice(session, "Options: %s. Any others are set.", error);
    moderation_screen_options(session);
    if (!options_equal(&before, &player->preferences.options))
        player_save_preferences(player);
}

static void on_login(struct session *session, enum login_result result)
{
    struct cells_hello *hello = &link_of(session)->parser.hello;

    if (result == LOGIN_REFUSED) { /* Giving it a new key would overwrite one that may be good. */
        session_end(session, GOODBYE_REFUSED, session_current_notice(session));
        return;
    }
    if (result == LOGIN_UNKNOWN && key_is_identity(&session->visit->identity.key)) {
        login_by_identity(session, on_login);
        return;
    }
    if (result == LOGIN_UNKNOWN)
        login_as_visitor(session);
    apply_options(session, hello->options);
    /* A browser that was cut off before the closing page never learnt the game's number, so it cannot ask for it. */
    if (session->visit->in_browser && session->player->unseen_ending)
        session->visit->unseen_ending = session->player->unseen_ending;
    home_page_show(session);
    if (link_of(session)->arrive)
        link_of(session)->arrive(session);
    else if (session->visit->unseen_ending && player_is_stored(session->player))
        end_page_show_again(session, session->visit->unseen_ending, start_game_resume);
    else if (hello->resume && (player_is_stored(session->player) || !hello->play_key[0]))
        start_game_resume(session);
    if (!link_of(session)->arrive) /* A page that only watches must not lead to the lobby. */
        login_page_warn_of_probation(session);
    sodium_memzero(hello->play_key, sizeof hello->play_key);
}

static void accept_extensions(struct session *session, uint8_t extensions)
{
    uint8_t bytes[CELLS_MESSAGE_MAX];
    struct wire wire = wire_writer(bytes, sizeof bytes);

    if (extensions & CELLS_HELLO_COUNT)
        link_of(session)->records = cells_records_new(session, extensions);
    cells_encode_record(&wire, CELLS_RECORD_ACCEPTED, &extensions, 1);
    send_wire(session, &wire);
}

static void take_hello(struct session *session, const struct cells_hello *hello)
{
    if (hello->extensions)
        accept_extensions(session, hello->extensions);
    session->visit->is_bot = hello->bot;
    if (hello->play_key[0])
        login_by_key(session, hello->play_key, on_login);
    else
        login_by_identity(session, on_login);
}

/* From now on the session counts as that address's. */
static void take_origin(struct session *session, char *line)
{
    const char *opening = strsep(&line, " "), *host = strsep(&line, " "), *digest = line;
    const char *refusal = "The gateway's user is not a player, and must say whom it connects.";
    struct address *address = NULL;
    struct peer peer;

    if (strcmp(opening, "FROM") == 0 && host && peer_parse(host, &peer))
        address = address_connect(address_registry(session->client.address), &peer, &refusal);
    if (!address) {
        session_end(session, GOODBYE_REFUSED, refusal);
        return;
    }
    address_disconnect(session->client.address);
    session->client.address = address;
    session->client.peer = peer;
    if (digest)
        session->visit->identity = identity_of_ssh_key(digest);
    link_of(session)->from_gateway = false;
}

/* The gateway goes first with a line: "FROM", the address, and a digest of any SSH key that the client has proved. */
static void take_gateway_byte(struct session *session, uint8_t byte)
{
    struct cells_link *link = link_of(session);
    size_t length = strlen(link->origin);

    if (text_is_printable(byte) && length < sizeof link->origin - 1)
        link->origin[length] = (char)byte;
    else
        take_origin(session, byte == '\n' ? link->origin : (char[]){""});
}

static void take_window(struct session *session, const struct cells_parser *parser)
{
    session_set_extent(session, (struct point){CLAMP(parser->rows, FEWEST_ROWS, SCREEN_ROWS),
                                               CLAMP(parser->columns, FEWEST_COLUMNS, SCREEN_COLUMNS)});
}

static void take_byte(struct session *session, uint8_t byte, struct wire *pongs)
{
    struct cells_parser *parser = &link_of(session)->parser;
    const struct cells_records *records = link_of(session)->records;

    switch (cells_parse(parser, byte)) {
    case CELLS_INPUT_NONE:
        break;
    case CELLS_INPUT_HELLO:
        take_hello(session, &parser->hello);
        break;
    case CELLS_INPUT_KEY:
        input_add_key(session, parser->key);
        break;
    case CELLS_INPUT_MEANT:
        input_add_key(session, parser->key == NO_KEY ? INPUT_DROPPED : parser->key | KEY_CHOSEN);
        break;
    case CELLS_INPUT_CHOICE:
        input_add_key(session, cells_records_choice(records, session, parser->frame, parser->key));
        break;
    case CELLS_INPUT_WALK:
        input_add_key(session, cells_records_walk(records, session, parser->frame, parser->rows, parser->columns));
        break;
    case CELLS_INPUT_PING:
        cells_encode_pong(pongs);
        break;
    case CELLS_INPUT_WINDOW:
        take_window(session, parser);
        break;
    case CELLS_INPUT_WRONG_VERSION:
        session_end(session, GOODBYE_REFUSED, "This server speaks another version of the cells protocol.");
        break;
    case CELLS_INPUT_NOT_CELLS:
        session_end(session, GOODBYE_REFUSED,
                    session->client.peer.local ? "Only the user named by local.gateway_user may connect for others."
                                               : "This port speaks the cells protocol. Terminals use another.");
        break;
    }
}

void cells_link_receive(struct session *session, const uint8_t *bytes, size_t size)
{
    uint8_t replies[TYPEAHEAD_SIZE];
    struct wire pongs = wire_writer(replies, sizeof replies);

    for (size_t i = 0; i < size && !session->ended; i++) {
        if (link_of(session)->from_gateway)
            take_gateway_byte(session, bytes[i]);
        else
            take_byte(session, bytes[i], &pongs);
    }
    send_wire(session, &pongs);
}

void cells_link_paint(struct session *session, const struct picture *picture)
{
    struct cells_frame frame = {picture->screen, picture->rows,       picture->repaint,
                                picture->events, picture->view->wait, picture->view->prompt};
    uint8_t bytes[CELLS_RECORDS_MAX + CELLS_FRAME_MAX];
    struct wire wire = wire_writer(bytes, sizeof bytes);

    if (link_of(session)->records)
        cells_records_encode(link_of(session)->records, session, picture, &wire);
    cells_encode_frame(&wire, &link_of(session)->shown, &frame);
    send_wire(session, &wire);
}

void cells_link_give_key(struct session *session, const char *play_key)
{
    uint8_t bytes[CELLS_MESSAGE_MAX];
    struct wire wire = wire_writer(bytes, sizeof bytes);

    cells_encode_play_key(&wire, play_key);
    send_wire(session, &wire);
}

void cells_link_goodbye(struct session *session, enum goodbye reason, const char *text)
{
    uint8_t bytes[CELLS_MESSAGE_MAX];
    struct wire wire = wire_writer(bytes, sizeof bytes);

    cells_encode_goodbye(&wire, (enum cells_goodbye)reason, text);
    send_wire(session, &wire);
}

void cells_link_release(struct session *session)
{
    free(link_of(session)->records);
}

static void send_plainly(struct session *session, const uint8_t *bytes, size_t size)
{
    connection_write(&session->connection, bytes, size);
}

void cells_link_accept(struct lobby *lobby, const struct client *client, bool from_gateway)
{
    static const struct link methods = {.opened = cells_link_greet,
                                        .receive = cells_link_receive,
                                        .paint = cells_link_paint,
                                        .give_key = cells_link_give_key,
                                        .goodbye = cells_link_goodbye,
                                        .release = cells_link_release};
    struct cells_link *link = link_of(visit_begin(lobby, client, NULL, &methods, sizeof *link));

    link->send = send_plainly;
    link->from_gateway = from_gateway;
}

void cells_link_refuse(int socket, const char *reason)
{
    uint8_t bytes[2 * CELLS_MESSAGE_MAX];
    struct wire wire = wire_writer(bytes, sizeof bytes);

    cells_encode_greeting(&wire);
    cells_encode_goodbye(&wire, CELLS_GOODBYE_REFUSED, reason);
    send(socket, bytes, wire.used, 0);
}
