#include "server/session/replaying.h"

#include "protocol/key.h"
#include "server/games/playback.h"
#include "server/lobby/menu.h"
#include "server/net/address.h"
#include "server/session/output.h"
#include "server/session/session.h"

enum { LEAP = 50 };

struct replaying {
    struct playback *playback;
    destination *back;
    int speed; /* To go on at, after a pause. */
};

static const struct view *live(struct session *session)
{
    const struct playback *playback = replaying_playback(session);

    return playback->has_view ? &playback->view : NULL;
}

/* Going back passes over the start of the level that has only just begun. */
static uint32_t level_start(const struct playback *playback, bool onward)
{
    uint32_t before = 0;

    for (const struct level_mark *mark = playback->levels; mark < playback->levels + playback->level_count; mark++)
        if (onward && mark->position > playback->position)
            return mark->position;
        else if (mark->position + LEAP / 5 < playback->position)
            before = mark->position;
    return onward ? playback->length : before;
}

static void set_speed(struct session *session, int speed)
{
    struct replaying *replaying = session->page_data;

    playback_set_speed(replaying->playback, speed);
    if (speed == PLAYBACK_PAUSED)
        session_flash(session, "Paused at key %u of %u.", replaying->playback->position, replaying->playback->length);
    else
        session_flash(session, "Speed: %d.", replaying->speed = replaying->playback->speed);
}

static void take_key(struct session *session, int key)
{
    struct replaying *replaying = session->page_data;
    struct playback *playback = replaying->playback;

    session_end_flash(session); /* It may name a position that is about to be left. */
    if (menu_is_back(key) || key == KEY_BUTTON)
        replaying->back(session);
    else if (key == ' ')
        set_speed(session, playback->speed == PLAYBACK_PAUSED ? replaying->speed : PLAYBACK_PAUSED);
    else if (key == '+' || key == '=' || key == KEY_NORTH)
        set_speed(session, replaying->speed * 2);
    else if (key == '-' || key == KEY_SOUTH)
        set_speed(session, MAX(replaying->speed / 2, PLAYBACK_UNHURRIED));
    else if (key == '.')
        playback_step(playback);
    else if (key == '<' || key == '>')
        playback_seek(playback, level_start(playback, key == '>'));
    else if (key == KEY_WEST || key == KEY_EAST)
        playback_seek(playback, key == KEY_EAST ? playback->position + LEAP : MAX(playback->position, LEAP) - LEAP);
    else if (key == KEY_MINIMAP)
        session->stage.minimap ^= true;
}

static void leave(struct session *session)
{
    playback_close(replaying_playback(session));
    address_note_replay(session->address, -1);
}

static const struct page page = {.live = live, .key = take_key, .leave = leave, .spectates = true};

struct playback *replaying_playback(const struct session *session)
{
    return session->page == &page ? ((const struct replaying *)session->page_data)->playback : NULL;
}

static void on_frame(struct playback *playback, bool settled)
{
    struct session *session = playback->owner;

    if (settled && playback->position == playback->length && session->link->print)
        session_flash(session, "The end. q leaves, and < goes back.");
    output_frame(session, &playback->view, playback->view.screen.changed_rows, playback->view.events);
}

static void on_failed(struct playback *playback, const char *text)
{
    struct session *session = playback->owner;
    destination *back = ((const struct replaying *)session->page_data)->back;

    session_notice(session, "%s", text);
    session_go(session, NULL, 0);
    back(session);
}

void replaying_start(struct session *session, int64_t game, destination *back)
{
    static const struct playback_events events = {on_frame, on_failed};
    struct playback *playback =
        address_may_replay(session->address) ? playback_open(session->server, game, &events, session) : NULL;

    if (!playback) {
        session_notice(session, "Too many replays are being shown. Please try again soon.");
        back(session);
        return;
    }
    address_note_replay(session->address, 1);
    *(struct replaying *)session_go(session, &page, sizeof(struct replaying)) =
        (struct replaying){playback, back, PLAYBACK_UNHURRIED};
    playback_set_speed(playback, PLAYBACK_UNHURRIED);
    if (session->link->print)
        session_flash(session, "Space pauses, + and - set the speed, < and > change level, q leaves.");
}
