#include "clients/terminal/play.h"

#include "clients/terminal/complain.h"
#include "clients/terminal/dial.h"
#include "clients/terminal/keyring.h"
#include "clients/terminal/request.h"
#include "clients/terminal/sitting.h"
#include "protocol/text.h"
#include <signal.h>
#include <unistd.h>

/* They come to about two minutes. The first is not nothing, or a server that drops everyone would be hammered. */
static const int pauses_ms[] = {250, 500, 1000, 2000, 4000, 8000, 15000, 30000, 30000, 30000};

struct player {
    struct request *request;
    struct sitting sitting;
    char play_key[CELLS_PLAY_KEY_MAX + 1];
    int failures; /* Since the last frame. */
};

static void on_play_key(struct link *link, const char *key)
{
    struct player *player = CONTAINER_OF(link, struct player, sitting.link);
    const struct request *request = player->request;
    bool remote = destination_is_remote(&request->server);

    /* A user of this machine is known by uid, unless they go on to type another player's key. */
    if (remote || request->gateway || player->sitting.shown)
        text_copy(player->play_key, sizeof player->play_key, key);
    if (remote && !request->play_key[0])
        keyring_add(&request->server, key);
}

static bool should_reconnect(const struct sitting *sitting)
{
    const struct link *link = &sitting->link;

    return sitting->ever_shown &&
           (link->end == LINK_LOST || (link->end == LINK_GOODBYE && link->decoder.reason == CELLS_GOODBYE_RESTARTING));
}

/* ROGUEOPTS go only once, so as not to undo what the player has changed since. */
static void sit(struct player *player, struct bufferevent *stream)
{
    const struct request *request = player->request;
    struct sitting *sitting = &player->sitting;
    bool again = sitting->ever_shown;

    sitting_run(sitting, stream,
                (struct introduction){request->server.client, player->play_key, again ? "" : request->options,
                                      again || request->resume});
    if (sitting->fatal_signal)
        raise(sitting->fatal_signal);
    if (sitting->shown)
        player->failures = 0;
}

static bool keep_connected(struct event_base *base, struct player *player)
{
    const struct sitting *sitting = &player->sitting;

    for (;;) {
        struct dial attempt = dial(base, &player->request->server);

        if (attempt.stream)
            sit(player, attempt.stream);
        else if (attempt.untrusted)
            return false;
        else if (!sitting->ever_shown)
            return complain("%s", attempt.fault);
        if (!should_reconnect(sitting))
            return link_explain_end(&sitting->link);
        if (player->failures == COUNT_OF(pauses_ms))
            return complain("the server has not come back. Your game is kept there.");
        if (player->failures == 0) {
            link_explain_end(&sitting->link);
            warnx("reconnecting; Ctrl-C gives up");
        }
        usleep(1000U * (unsigned)pauses_ms[player->failures++]);
    }
}

bool play(struct event_base *base, struct request *request)
{
    struct player player = {.request = request,
                            .sitting = {.may_suspend = !request->gateway, .link.on_play_key = on_play_key}};

    text_copy(player.play_key, sizeof player.play_key, request->play_key);
    if (!player.play_key[0] && destination_is_remote(&request->server) &&
        !keyring_recall(&request->server, player.play_key))
        return false;
    return console_open(&player.sitting.console, request->walls) && keep_connected(base, &player);
}
