#include "server/pages/replay_page.h"

#include "protocol/key.h"
#include "server/games/replay_player.h"
#include "server/pages/menu.h"
#include "server/pages/visit.h"

enum { LEAP = 50 };

struct replay_page {
    struct replay_player *replay;
    destination *back;
    int speed; /* To go on at, after a pause. */
};

static const struct view *live(struct session *session)
{
    const struct replay_player *replay = replay_page_player(session);

    return replay->has_view ? &replay->view : NULL;
}

/* Going back passes over the start of the level that has only just begun. */
static uint32_t level_start(const struct replay_player *replay, bool onward)
{
    uint32_t before = 0;

    for (const struct level_mark *mark = replay->levels; mark < replay->levels + replay->level_count; mark++)
        if (onward && mark->position > replay->position)
            return mark->position;
        else if (mark->position + LEAP / 5 < replay->position)
            before = mark->position;
    return onward ? replay->length : before;
}

static void set_speed(struct session *session, int speed)
{
    struct replay_page *replay_page = session->page_data;

    replay_player_set_speed(replay_page->replay, speed);
    if (speed == REPLAY_PAUSED) {
        session_flash(session, "Paused at key %u of %u.", replay_page->replay->position, replay_page->replay->length);
    } else {
        replay_page->speed = replay_page->replay->speed;
        session_flash(session, "Speed: %d.", replay_page->speed);
    }
}

static void take_key(struct session *session, int key)
{
    struct replay_page *replay_page = session->page_data;
    struct replay_player *replay = replay_page->replay;

    session_end_flash(session); /* It may name a position that is about to be left. */
    if (menu_is_back(key) || key == KEY_BUTTON)
        replay_page->back(session);
    else if (key == ' ')
        set_speed(session, replay->speed == REPLAY_PAUSED ? replay_page->speed : REPLAY_PAUSED);
    else if (key == '+' || key == '=' || key == KEY_NORTH)
        set_speed(session, replay_page->speed * 2);
    else if (key == '-' || key == KEY_SOUTH)
        set_speed(session, MAX(replay_page->speed / 2, REPLAY_NORMAL));
    else if (key == '.')
        replay_player_step(replay);
    else if (key == '<' || key == '>')
        replay_player_seek(replay, level_start(replay, key == '>'));
    else if (key == KEY_WEST || key == KEY_EAST)
        replay_player_seek(replay, key == KEY_EAST ? replay->position + LEAP : MAX(replay->position, LEAP) - LEAP);
    else if (key == KEY_MINIMAP)
        session->output.compositor.minimap ^= true;
}

static void leave(struct session *session)
{
    replay_player_close(replay_page_player(session));
}

static const struct page page = {.live = live, .key = take_key, .leave = leave, .spectates = true};

struct replay_player *replay_page_player(const struct session *session)
{
    return session->page == &page ? ((const struct replay_page *)session->page_data)->replay : NULL;
}

static void on_frame(struct replay_player *replay, bool settled)
{
    struct session *session = replay->owner;

    if (settled && replay->position == replay->length && session->link->print)
        session_flash(session, "The end. q leaves, and < goes back.");
    output_frame(session, &replay->view, replay->view.screen.changed_rows, replay->view.events);
}

static void on_failed(struct replay_player *replay, const char *text)
{
    struct session *session = replay->owner;
    destination *back = ((const struct replay_page *)session->page_data)->back;

    session_notice(session, "%s", text);
    session_go(session, NULL, 0);
    back(session);
}

void replay_page_start(struct session *session, int64_t game, destination *back)
{
    static const struct replay_player_events events = {on_frame, on_failed};
    struct replay_player *replay =
        replay_player_open(lobby_of(session)->games, session->client.address, game, &events, session);

    if (!replay) {
        session_notice(session, "Too many replays are being shown. Please try again soon.");
        back(session);
        return;
    }
    *(struct replay_page *)session_go(session, &page, sizeof(struct replay_page)) =
        (struct replay_page){replay, back, REPLAY_NORMAL};
    replay_player_set_speed(replay, REPLAY_NORMAL);
    if (session->link->print)
        session_flash(session, "Space pauses, + and - set the speed, < and > change level, q leaves.");
}
