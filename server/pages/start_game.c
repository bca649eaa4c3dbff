#include "server/pages/start_game.h"

#include "protocol/text.h"
#include "server/database/db_writer.h"
#include "server/games/lockout.h"
#include "server/net/address.h"
#include "server/pages/game_page.h"
#include "server/pages/home_page.h"
#include "server/pages/menu.h"
#include "server/pages/question.h"
#include "server/pages/score_page.h"
#include "server/players/player.h"
#include "server/server.h"
#include "server/session/session.h"
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { RECONNECTING_SECONDS = 120 };

static bool is_in_progress(const struct player *player, bool numbered)
{
    return player->account.saves[numbered].id || player->live_games[numbered];
}

/* Says why not, if not. */
static bool may_start(struct session *session)
{
    const struct player *player = session->player;
    bool is_new = !is_in_progress(player, session->wanted.numbered);
    int guest_wait = player_is_stored(player) ? 0 : address_wait_seconds(session->address, ALLOW_GUEST);
    int game_wait = is_new ? address_wait_seconds(session->address, ALLOW_GAME) : 0;

    if (db_writer_is_failing(session->server->db_writer) || !db_writer_has_room(session->server->db_writer))
        session_notice(session, PLAY_PAUSED_TEXT);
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

void start_game_now(struct session *session)
{
    if (!may_start(session))
        return;
    if (!is_in_progress(session->player, session->wanted.numbered))
        address_spend(session->address, ALLOW_GAME, 1);
    game_page_start(session, session->wanted.numbered, session->wanted.dungeon);
}

static void draw_line(struct session *session, struct view *view)
{
    const struct player *player = session->player;

    menu_title(view, "The dungeon is closed for now");
    menu_paragraph(view, "Sorry, %s: this machine is too busy for another game. Do have %s %s while you wait.",
                   player_is_stored(player) ? PLAYER_NAME(player) : "stranger",
                   text_article(player->preferences.options.fruit), player->preferences.options.fruit);
    menu_paragraph(view, "You are number %d in line, and will be let in when there is room.", session->place_in_line);
    entries_add(&view->entries, 's', "Scores, keeping your place");
    menu_finish(view);
}

static void show_line(struct session *session);

static void take_line_key(struct session *session, int key)
{
    if (menu_letter(key) == 's') {
        score_page_show(session, show_line);
    } else if (menu_is_back(key)) {
        lockout_leave_line(session->server->lockout, session);
        home_page_show(session);
    }
}

static void show_line(struct session *session)
{
    static const struct page page = {.draw = draw_line, .key = take_line_key};

    session_go(session, &page, 0);
}

static bool is_never_refused(const struct player *player, bool numbered)
{
    int64_t dropped = player->account.saves[numbered].dropped;

    return player->live_games[numbered] || (dropped > 0 && time(NULL) - dropped <= RECONNECTING_SECONDS);
}

static void request_game(struct session *session, bool numbered, uint32_t dungeon)
{
    struct lockout *lockout = session->server->lockout;
    bool closed = !is_never_refused(session->player, numbered) && lockout_is_closed(lockout);

    session->wanted.numbered = numbered;
    session->wanted.dungeon = dungeon;
    if (closed && lockout_exempts(session))
        session_notice(session, "The machine is too busy for most, but you may play.");
    if (!closed || lockout_exempts(session)) {
        start_game_now(session);
    } else if (may_start(session)) {
        lockout_join_line(lockout, session);
        show_line(session);
    }
}

void start_game_ranked(struct session *session)
{
    request_game(session, false, 0);
}

void start_game_resume(struct session *session)
{
    const struct player *player = session->player;
    const struct saved_game *saves = player->account.saves;
    bool numbered = saves[1].id && !player->live_games[0] &&
                    (player->live_games[1] || !saves[0].id || saves[1].dropped > saves[0].dropped);

    if (is_in_progress(player, numbered) || !player_is_stored(player))
        request_game(session, numbered, 0);
}

static void take_number(struct session *session, const struct answer *answer)
{
    char *end;
    long long number = strtoll(answer->text, &end, 10);

    if (end == answer->text || end[strspn(end, " ")] != '\0' || number < INT32_MIN || number > UINT32_MAX)
        session_notice(session, "A dungeon's number is a whole number, up to %u.", UINT32_MAX);
    else
        request_game(session, true, (uint32_t)number);
}

void start_game_numbered(struct session *session)
{
    static const struct question question = {
        "Numbered dungeon",
        "The same number always digs the same dungeon, as it did in Rogue 5.4.4. Such a game is never ranked.",
        "Dungeon number:", PROMPT_TEXT, .take = take_number};

    if (is_in_progress(session->player, true))
        request_game(session, true, 0);
    else
        question_ask(session, &question, home_page_show);
}
