#include "server/pages/start_game.h"

#include "protocol/text.h"
#include "server/games/capacity.h"
#include "server/net/address.h"
#include "server/pages/contest_entry.h"
#include "server/pages/contest_page.h"
#include "server/pages/game_page.h"
#include "server/pages/home_page.h"
#include "server/pages/menu.h"
#include "server/pages/moderation.h"
#include "server/pages/question.h"
#include "server/pages/score_page.h"
#include "server/pages/visit.h"
#include "server/players/player.h"
#include <time.h>

enum { RECONNECTING_SECONDS = 120 };

static bool is_in_progress(const struct player *player, int mode)
{
    return accounts_save(&player->account, mode).id || live_game_of(player, mode);
}

bool start_game_is_allowed(struct session *session, int mode)
{
    const struct player *player = session->player;
    bool is_new = !is_in_progress(player, mode);
    int guest_wait = player_is_stored(player) ? 0 : address_wait_seconds(session->client.address, ALLOW_GUEST);
    int game_wait = is_new ? address_wait_seconds(session->client.address, ALLOW_GAME) : 0;

    if (!db_writer_takes_more(lobby_of(session)->storage->writer))
        session_notice(session, PLAY_PAUSED_TEXT);
    else if (is_new && moderation_bars_visitor(session))
        moderation_explain_bar(session);
    else if (guest_wait > 0)
        session_notice(session,
                       "Too many new players have come from your address. Enter your play key, or wait %d seconds.",
                       guest_wait);
    else if (game_wait > 0)
        session_notice(session, "Too many games have been started from your address. Wait %d seconds.", game_wait);
    else
        return true;
    home_page_show(session);
    return false;
}

static void start(struct session *session)
{
    int mode = session->visit->wanted.mode;
    bool is_new = !is_in_progress(session->player, mode);

    if (mode_is_contest(mode) && is_new) { /* It was ended while they waited in line. */
        contest_page_show(session, mode);
        return;
    }
    if (!start_game_is_allowed(session, mode))
        return;
    if (is_new)
        address_spend(session->client.address, ALLOW_GAME, 1);
    game_page_start(session, mode, session->visit->wanted.dungeon);
}

static void draw_line(struct session *session, struct view *view)
{
    const struct player *player = session->player;

    menu_title(view, "The dungeon is closed for now");
    menu_paragraph(view, "Sorry, %s: this machine is too busy for another game. Do have %s %s while you wait.",
                   player_is_stored(player) ? PLAYER_NAME(player) : "stranger",
                   text_article(player->preferences.options.fruit), player->preferences.options.fruit);
    menu_paragraph(view, "You are number %d in line, and will be let in when there is room.",
                   session->visit->waiter.place);
    entries_add(&view->entries, 's', "Scores, keeping your place");
    menu_finish(view);
}

static void show_line(struct session *session);

static void take_line_key(struct session *session, int key)
{
    if (menu_letter(key) == 's') {
        score_page_show(session, show_line);
    } else if (menu_is_back(key)) {
        waiting_line_leave(lobby_of(session)->line, &session->visit->waiter);
        home_page_show(session);
    }
}

static void show_line(struct session *session)
{
    static const struct page page = {.draw = draw_line, .key = take_line_key};

    session_go(session, &page, 0);
}

static bool may_skip_line(const struct player *player, int mode)
{
    int64_t dropped = accounts_save(&player->account, mode).dropped;

    return live_game_of(player, mode) || (dropped > 0 && time(NULL) - dropped <= RECONNECTING_SECONDS);
}

static struct session *session_of(struct waiter *waiter)
{
    return CONTAINER_OF(waiter, struct visit, waiter)->session;
}

static bool is_ready(struct waiter *waiter)
{
    return session_of(waiter)->jobs == 0;
}

static void on_admitted(struct waiter *waiter)
{
    start(session_of(waiter));
}

static void on_moved_up(struct waiter *waiter)
{
    session_refresh_soon(session_of(waiter));
}

static void request_game(struct session *session, int mode, uint32_t dungeon)
{
    static const struct waiter_events events = {is_ready, on_admitted, on_moved_up};
    struct visit *visit = session->visit;
    struct waiting_line *line = visit->lobby->line;

    visit->wanted.mode = mode;
    visit->wanted.dungeon = dungeon;
    visit->wanted.is_secret = accounts_save(&session->player->account, mode).contest.secret;
    waiting_line_admit(line); /* Those ahead go first, and that may empty the line. */
    if (may_skip_line(session->player, mode) || !waiting_line_is_closed(line)) {
        start(session);
    } else if (capacity_exempts(session->player)) {
        session_notice(session, "The machine is too busy for most, but you may play.");
        start(session);
    } else if (start_game_is_allowed(session, mode)) {
        visit->waiter.events = &events;
        waiting_line_join(line, &visit->waiter);
        show_line(session);
    }
}

void start_game_ranked(struct session *session)
{
    request_game(session, MODE_RANKED, 0);
}

void start_game_contest(struct session *session, int contest)
{
    request_game(session, contest, 0);
}

/* One that is being played, on another connection or on one that has yet to time out, was played last of all. */
static int last_played_mode(const struct player *player)
{
    const struct live_game *game, *latest = NULL;

    LIST_FOREACH (game, &player->games, in_player)
        if (!game->resigning && (!latest || game->active_at > latest->active_at))
            latest = game;
    return latest ? latest->recorder.save.mode : accounts_last_played(&player->account, time(NULL)).mode;
}

void start_game_resume(struct session *session)
{
    int mode = last_played_mode(session->player);

    if (mode_is_contest(mode) && visit_is_bot(session)) /* Only the database knows who is invited. */
        contest_entry_resume(session, mode);
    else if (is_in_progress(session->player, mode) || !player_is_stored(session->player))
        request_game(session, mode, 0);
}

static void take_number(struct session *session, const struct answer *answer)
{
    long long number;

    if (!text_to_number(answer->text, INT32_MIN, UINT32_MAX, &number))
        session_notice(session, "A dungeon's number is a whole number, up to %u.", UINT32_MAX);
    else
        request_game(session, MODE_NUMBERED, (uint32_t)number);
}

void start_game_numbered(struct session *session)
{
    static const struct question question = {
        "Numbered dungeon",
        "The same number always digs the same dungeon, as it did in Rogue 5.4.4. Such a game is never ranked.",
        "Dungeon number:", PROMPT_TEXT, .take = take_number};

    if (is_in_progress(session->player, MODE_NUMBERED))
        request_game(session, MODE_NUMBERED, 0);
    else
        question_ask(session, &question, home_page_show);
}
