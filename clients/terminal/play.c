#include "clients/terminal/play.h"

#include "clients/terminal/client_session.h"
#include "clients/terminal/command_line.h"
#include "clients/terminal/connect.h"
#include "clients/terminal/keyring.h"
#include "clients/terminal/report_error.h"
#include "protocol/text.h"
#include <signal.h>
#include <unistd.h>

/* Between reconnections: two minutes in all. The first is above 0, to spare a server that drops everyone. */
static const int pauses_ms[] = {250, 500, 1000, 2000, 4000, 8000, 15000, 30000, 30000, 30000};

enum { MOST_OTHER_KEYS = 3 };

struct player {
    struct command_line *args;
    struct client_session session;
    char play_key[CELLS_PLAY_KEY_MAX + 1];
    int other_key;     /* Its place among the unknown keys, if it is from there. -1 once they have all been tried. */
    bool offers_again; /* The link was closed, to connect again at once with another key. */
    int failures;      /* Since the last frame. */
};

/*
 * The server does not know the key. Before starting afresh, offers those that it did not know on other days: it may
 * have been on the wrong data then. The first is offered again last, so that what the lobby says is about that one.
 */
static bool choose_another_key(struct player *player)
{
    const struct destination *server = &player->args->server;

    if (player->other_key < 0)
        return false;
    if (player->other_key == 0) {
        if (!keyring_add(server, KEYRING_UNKNOWN, player->play_key))
            return false;
    }
    player->other_key++;
    keyring_recall(server, KEYRING_UNKNOWN, player->other_key, player->play_key);
    if (player->play_key[0] && player->other_key <= MOST_OTHER_KEYS)
        return true;
    if (player->other_key == 1)
        return false;
    player->other_key = -1;
    return keyring_recall(server, KEYRING_UNKNOWN, 0, player->play_key);
}

static void on_play_key(struct link *link, const char *key)
{
    struct player *player = CONTAINER_OF(link, struct player, session.link);
    const struct command_line *args = player->args;
    bool remote = destination_is_remote(&args->server), keeps_keys = remote && !args->play_key[0];
    bool is_unix_user = !remote && !args->gateway;

    if (keeps_keys && !player->session.shown && player->play_key[0])
        player->offers_again = choose_another_key(player);
    if (player->offers_again) {
        link_close(link);
        return;
    }
    player->other_key = 0;
    /* A Unix user is known as such, unless they go on to type another player's key. */
    if (!is_unix_user || player->session.shown || args->play_key[0])
        text_copy(player->play_key, sizeof player->play_key, key);
    if (keeps_keys)
        keyring_add(&args->server, KEYRING_ALL, key);
}

static bool should_reconnect(const struct client_session *session)
{
    const struct link *link = &session->link;

    return session->ever_shown &&
           (link->end == LINK_LOST || (link->end == LINK_GOODBYE && link->decoder.reason == CELLS_GOODBYE_RESTARTING));
}

/* ROGUEOPTS go only once, so as not to undo what the player has changed since. */
static void run_session(struct player *player, struct bufferevent *stream)
{
    const struct command_line *args = player->args;
    struct client_session *session = &player->session;
    bool again = session->ever_shown;
    int flags = again || args->resume ? CELLS_HELLO_RESUME : 0;

    if (destination_is_remote(&args->server))
        flags |= CELLS_HELLO_HINTS;
    player->offers_again = false;
    client_session_run(session, stream,
                       (struct link_hello){&args->server, player->play_key, again ? "" : args->options, flags});
    if (session->shown && player->other_key != 0) {
        keyring_add(&args->server, KEYRING_ALL, player->play_key);
        player->other_key = 0;
    }
    if (session->fatal_signal)
        raise(session->fatal_signal);
    if (session->shown)
        player->failures = 0;
}

static bool keep_connected(struct event_base *base, struct player *player)
{
    const struct client_session *session = &player->session;

    for (;;) {
        struct connect_result attempt = connect_to_server(base, &player->args->server);

        if (attempt.stream)
            run_session(player, attempt.stream);
        else if (attempt.untrusted)
            return false;
        else if (!session->ever_shown)
            return report_error("%s", attempt.fault);
        if (attempt.stream && player->offers_again)
            continue;
        if (!should_reconnect(session))
            return link_explain_end(&session->link);
        if (player->failures == COUNT_OF(pauses_ms))
            return report_error("the server has not come back. Your game is kept there.");
        if (player->failures == 0) {
            link_explain_end(&session->link);
            warnx("reconnecting; Ctrl-C gives up");
        }
        usleep(1000U * (unsigned)pauses_ms[player->failures]);
        player->failures++;
    }
}

bool play(struct event_base *base, struct command_line *args)
{
    struct player player = {.args = args, .session = {.may_suspend = !args->gateway, .link.on_play_key = on_play_key}};

    text_copy(player.play_key, sizeof player.play_key, args->play_key);
    if (!player.play_key[0] && destination_is_remote(&args->server)) {
        if (!keyring_recall(&args->server, KEYRING_ALL, 0, player.play_key))
            return false;
    }
    if (!console_open(&player.session.console, args->walls))
        return false;
    return keep_connected(base, &player);
}
