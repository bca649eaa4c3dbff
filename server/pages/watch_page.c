#include "server/pages/watch_page.h"

#include "protocol/key.h"
#include "protocol/view/commands.h"
#include "protocol/view/epitaph.h"
#include "scores/live_numbers.h"
#include "server/games/live_list.h"
#include "server/pages/account/directions.h"
#include "server/pages/menu.h"
#include "server/pages/replay_page.h"
#include "server/pages/talk_page.h"
#include "server/pages/visit.h"
#include "server/players/player.h"
#include "server/session/session_job.h"
#include <inttypes.h>

static const char no_game[] = "That game is not there to be watched.";

struct lookup {
    struct session_job job;
    destination *back;
    int64_t number; /* Or 0, to go by the name. */
    char name[ANSWER_SIZE];
    bool found;
    struct account account;
};

static void show(struct session *session);

static const struct view *live(struct session *session)
{
    return &session->visit->follower.watcher.game->view;
}

/* No one can watch a game that a contest keeps secret, so this number gives nothing away. 0 for none. */
static int64_t finished_game(const struct follower *follower)
{
    return follower->ended ? follower->end.game : 0;
}

static void draw_end(const struct session *session, struct view *view)
{
    const struct follower *follower = &session->visit->follower;
    int64_t game = finished_game(follower);
    char site[INSTRUCTION_SIZE];

    epitaph_draw(&view->entries, MARKED_NAME(PLAYER_NAME(follower->player), follower->end.bot), &follower->end.result,
                 follower->ended);
    if (game)
        entries_addf(&view->entries, ENTRY_PLAIN, "That was game %" PRId64 ".", game);
    if (game && !session->visit->has_no_lobby && directions_to_site(session, site))
        entries_addf(&view->entries, ENTRY_PLAIN, "See %sgames/%" PRId64, site, game);
}

static void draw_choices(const struct follower *follower, struct view *view)
{
    if (finished_game(follower))
        entries_add(&view->entries, 'r', "Replay it");
    if (follower->ended || follower->target.player)
        entries_add(&view->entries, 'w', "Whoever is deepest now");
    menu_finish(view);
}

/* It says the same of a player who is in a secret game as of one who is away. */
static void draw_waiting(struct session *session, struct view *view)
{
    const struct follower *follower = &session->visit->follower;

    if (follower->ended)
        draw_end(session, view);
    else if (follower->target.player)
        menu_paragraph(view, "%s has left the dungeon for now.", MARKED_PLAYER_NAME(follower->player));
    else
        menu_paragraph(view, "No one is playing just now where others can watch.");
    if (!follower->ended || !follower->target.number)
        entries_add(&view->entries, ENTRY_PLAIN, "Stay, and you will see play go on.");
    if (!session->visit->has_no_lobby)
        draw_choices(follower, view);
}

static void stop_following(struct session *session)
{
    follower_stop(&session->visit->follower);
    output_drop_talk(session);
    session_go(session, NULL, 0);
}

static void leave(struct session *session)
{
    stop_following(session);
    session->visit->after_watching(session);
}

static void take_key(struct session *session, int key)
{
    if (menu_is_back(key) || key == KEY_BUTTON) {
        leave(session);
    } else if (commands_is_talk(key) || key == KEY_NORTH) {
        talk_page_show(session, show);
        output_use_buttons(session, key == KEY_NORTH);
    } else if (key == KEY_MINIMAP) {
        output_toggle_minimap(session);
    }
}

/* Left and right are for a joystick. */
static void take_waiting_key(struct session *session, int key)
{
    struct visit *visit = session->visit;
    int64_t game = finished_game(&visit->follower);
    int letter = menu_letter(key);

    if (!visit->has_no_lobby && game && (letter == 'r' || key == KEY_WEST)) {
        stop_following(session);
        replay_page_start(session, game, visit->after_watching);
    } else if (!visit->has_no_lobby && (letter == 'w' || key == KEY_EAST)) {
        watch_page_follow_deepest(session, visit->after_watching);
    } else {
        take_key(session, key);
    }
}

static const struct page game_page = {.live = live, .key = take_key, .spectates = true, .shows_talk = true},
                         waiting_page = {
                             .draw = draw_waiting, .key = take_waiting_key, .spectates = true, .shows_talk = true};

static void show(struct session *session)
{
    session_go(session, session->visit->follower.watcher.game ? &game_page : &waiting_page, 0);
}

static struct session *session_of(struct watcher *watcher)
{
    return CONTAINER_OF(watcher, struct visit, follower.watcher)->session;
}

static void on_frame(struct watcher *watcher, uint32_t rows, unsigned events)
{
    struct session *session = session_of(watcher);

    if (session->page == &game_page)
        output_frame(session, &watcher->game->view, rows, events);
    else
        talk_page_redraw(session);
}

static void on_heard(struct watcher *watcher, const char *line)
{
    output_talk(session_of(watcher), line);
}

static void tell_whose_game(struct session *session, const struct follower *follower)
{
    bool is_bot = live_game_is_by_bot(follower->watcher.game);
    const char *name = MARKED_NAME(PLAYER_NAME(follower->player), is_bot);

    if (session->link->print)
        session_flash(session, "Watching %s. q leaves, and %c talks.", name, COMMAND_TALK);
    else if (!follower->target.player || is_bot)
        session_flash(session, "Watching %s.", name);
}

/* One who is typing is left to finish. */
static void on_changed(struct follower *follower)
{
    struct session *session = session_of(&follower->watcher);

    if (session->page && !session->page->spectates)
        return;
    show(session);
    session_end_flash(session);
    if (follower->watcher.game)
        tell_whose_game(session, follower);
}

static void on_stopped(struct follower *follower, const char *text)
{
    session_notice(session_of(&follower->watcher), "%s", text);
    leave(session_of(&follower->watcher));
}

static void start(struct session *session, struct follow_target target, struct live_game *game, destination *back)
{
    struct visit *visit = session->visit;

    stop_following(session);
    visit->follower = (struct follower){
        .watcher = {.viewer = session->player, .is_bot = visit->is_bot, .frame = on_frame, .heard = on_heard},
        .changed = on_changed,
        .stopped = on_stopped};
    visit->after_watching = back;
    follower_start(&visit->follower, lobby_of(session)->games, target, game);
}

static void refuse(struct session *session, const char *text, destination *back)
{
    session_notice(session, "%s", text);
    back(session);
}

static void read_account(struct job *job, struct database *database)
{
    struct lookup *lookup = session_job_data(job);

    if (lookup->number)
        lookup->found = live_numbers_find_player(database, lookup->number, &lookup->account);
    else
        lookup->found = accounts_find_by_name(database, lookup->name, &lookup->account);
}

static void on_account_read(struct job *job)
{
    const struct lookup *lookup = session_job_data(job);
    struct session *session = session_job_session(job);
    struct player *player;

    if (session->ended)
        return;
    if (!session_job_confirm(job)) {
        lookup->back(session);
        return;
    }
    if (!lookup->found) {
        refuse(session, lookup->number ? no_game : "There is no player of that name.", lookup->back);
        return;
    }
    player = player_from_account(lobby_of(session)->players, &lookup->account);
    if (watchers_are_welcome(player))
        start(session, (struct follow_target){player, lookup->number}, NULL, lookup->back);
    else
        refuse(session, lookup->number ? no_game : "That player would rather not be watched.", lookup->back);
    player_release(player);
}

static void look_up(struct session *session, int64_t number, const char *name, destination *back)
{
    struct lookup *lookup = session_job_new(session, sizeof *lookup);

    lookup->back = back;
    lookup->number = number;
    text_copy(lookup->name, sizeof lookup->name, name);
    db_reader_submit(lobby_of(session)->storage->reader,
                     session_job_begin(&lookup->job, read_account, on_account_read));
}

void watch_page_follow_name(struct session *session, const char *name, destination *back)
{
    look_up(session, 0, name, back);
}

void watch_page_follow_player_of(struct session *session, int64_t number, destination *back)
{
    struct live_game *game = live_list_find(lobby_of(session)->games, number);

    if (game)
        start(session, (struct follow_target){game->recorder.player, 0}, game, back);
    else
        refuse(session, no_game, back);
}

void watch_page_follow_game(struct session *session, int64_t number, destination *back)
{
    struct live_game *game = live_list_find(lobby_of(session)->games, number);

    if (game)
        start(session, (struct follow_target){game->recorder.player, number}, game, back);
    else
        look_up(session, number, "", back);
}

void watch_page_follow_deepest(struct session *session, destination *back)
{
    start(session, (struct follow_target){0}, NULL, back);
}
