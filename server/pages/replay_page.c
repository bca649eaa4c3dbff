#include "server/pages/replay_page.h"

#include "protocol/key.h"
#include "server/games/replay_player.h"
#include "server/pages/menu.h"
#include "server/pages/visit.h"

/* In keys. clients/web/replay.js has the same. */
enum { LEAP = 50, JUST_BEGUN = 10 };

struct replay_page {
    struct replay_player *replay;
    destination *back;
    int speed;       /* To go on at, after a pause. */
    int waiting_key; /* A seek that the survey cannot answer yet, or NO_KEY. Later keys wait behind it. */
};

static const struct view *live(struct session *session)
{
    const struct replay_player *replay = replay_page_player(session);

    return replay->has_view ? &replay->view : NULL;
}

/* UINT32_MAX, which is past the end, if none is known. */
static uint32_t next_level(const struct replay_survey *survey, uint32_t position)
{
    for (const struct level_mark *mark = survey->levels; mark < survey->levels + survey->level_count; mark++)
        if (mark->position > position)
            return mark->position;
    return UINT32_MAX;
}

/* It passes over the start of a level that has only just begun. */
static uint32_t previous_level(const struct replay_survey *survey, uint32_t position)
{
    uint32_t before = 0;

    for (const struct level_mark *mark = survey->levels; mark < survey->levels + survey->level_count; mark++)
        if (mark->position + JUST_BEGUN < position)
            before = mark->position;
    return before;
}

/* Where that key leads, or -1 if it does not seek. */
static int64_t target_of(const struct replay_player *replay, int key)
{
    uint32_t from = replay_player_goal(replay);

    switch (key) {
    case ',':
        return MAX(from, 1) - 1;
    case '.':
        return from + 1;
    case KEY_WEST:
        return MAX(from, LEAP) - LEAP;
    case KEY_EAST:
        return from + LEAP;
    case '<':
        return previous_level(&replay->survey, from);
    case '>':
        return next_level(&replay->survey, from);
    case '0': /* Not Home and End, which are a joystick's diagonals too. */
        return 0;
    case '$':
        return UINT32_MAX;
    default:
        return -1;
    }
}

static void seek(struct replay_page *replay_page, int key)
{
    struct replay_player *replay = replay_page->replay;
    uint32_t target = (uint32_t)target_of(replay, key);
    bool is_known = replay_survey_covers(&replay->survey, MAX(target, replay_player_goal(replay)));

    if (key == ',' || key == '.')
        replay_player_set_speed(replay, REPLAY_PAUSED);
    replay_page->waiting_key = is_known ? NO_KEY : key;
    if (is_known)
        replay_player_seek(replay, target);
}

static void set_speed(struct session *session, int speed)
{
    struct replay_page *replay_page = session->page_data;
    struct replay_player *replay = replay_page->replay;

    replay_player_set_speed(replay, speed);
    if (speed != REPLAY_PAUSED) {
        replay_page->speed = replay->speed;
        session_flash(session, "Speed: %d.", replay_page->speed);
    } else if (replay->survey.length > 0) {
        session_flash(session, "Paused at key %u of %u.", replay_player_goal(replay), replay->survey.length);
    } else {
        session_flash(session, "Paused at key %u.", replay_player_goal(replay));
    }
}

static bool prepare(struct session *session)
{
    return ((const struct replay_page *)session->page_data)->waiting_key == NO_KEY;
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
    else if (key == KEY_MINIMAP)
        output_toggle_minimap(session);
    else if (target_of(replay, key) >= 0)
        seek(replay_page, key);
}

static struct page_status status(const struct session *session)
{
    const struct replay_page *replay_page = session->page_data;

    return (struct page_status){.busy = replay_page->waiting_key != NO_KEY || replay_page->replay->seeking};
}

static void leave(struct session *session)
{
    replay_player_close(replay_page_player(session));
}

static const struct page page = {
    .live = live, .prepare = prepare, .key = take_key, .status = status, .leave = leave, .spectates = true};

struct replay_player *replay_page_player(const struct session *session)
{
    return session->page == &page ? ((const struct replay_page *)session->page_data)->replay : NULL;
}

static void on_frame(struct replay_player *replay, bool settled)
{
    struct session *session = replay->owner;

    if (settled && replay_player_is_at_end(replay) && session->link->print)
        session_flash(session, "The end. q leaves, and < goes back.");
    if (session->input.key_count > 0) /* They may have come before there was anything to show. */
        session_refresh_soon(session);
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

static void on_surveyed(struct replay_player *replay)
{
    struct session *session = replay->owner;
    struct replay_page *replay_page = session->page_data;
    bool was_waiting = replay_page->waiting_key != NO_KEY;

    if (was_waiting)
        seek(replay_page, replay_page->waiting_key);
    if (replay->survey.length > 0 || (was_waiting && replay_page->waiting_key == NO_KEY))
        session_refresh_soon(session);
}

void replay_page_start(struct session *session, int64_t game, destination *back)
{
    static const struct replay_player_events events = {on_frame, on_failed, on_surveyed};
    struct replay_player *replay =
        replay_player_open(lobby_of(session)->games, session->client.address, game, &events, session);

    if (!replay) {
        session_notice(session, "Too many replays are being shown. Please try again soon.");
        back(session);
        return;
    }
    *(struct replay_page *)session_go(session, &page, sizeof(struct replay_page)) =
        (struct replay_page){replay, back, REPLAY_NORMAL, NO_KEY};
    replay_player_set_speed(replay, REPLAY_NORMAL);
    if (session->link->print)
        session_flash(session, "Space pauses, . and , step, + and - set the speed, < > change level, q leaves.");
}
