#include "server/pages/game_page.h"

#include "protocol/key.h"
#include "protocol/text.h"
#include "protocol/view/commands.h"
#include "server/base/line_guard.h"
#include "server/games/watchers.h"
#include "server/pages/account/wizard_login.h"
#include "server/pages/end_page.h"
#include "server/pages/first_hint.h"
#include "server/pages/home_page.h"
#include "server/pages/moderation.h"
#include "server/pages/talk_page.h"
#include "server/pages/visit.h"
#include "server/pages/watchers_page.h"
#include "server/players/player.h"
#include "server/session/navigator.h"

struct typing {
    bool awaits_way; /* Of a careful run. */
    struct line_guard guard;
};

static struct session *session_of(struct controller *controller)
{
    return CONTAINER_OF(controller, struct visit, controller)->session;
}

static const struct view *live(struct session *session)
{
    const struct live_game *game = session->visit->controller.game;

    return game && game->has_view ? &game->view : NULL;
}

static bool prepare(struct session *session)
{
    struct db_writer *writer = lobby_of(session)->storage->writer;
    struct live_game *game = session->visit->controller.game;

    if (db_writer_is_failing(writer)) { /* Keys pressed during a pause must not all be played when it ends. */
        input_drop_typeahead(session);
        return false;
    }
    if (!db_writer_has_room(writer))
        return false;
    live_game_wake(game);
    return live_game_takes_input(game);
}

static struct page_status status(const struct session *session)
{
    static const char paused[] = "Paused: the server cannot write to its disk. Nothing is lost: please wait.";
    const struct live_game *game = session->visit->controller.game;
    const struct typing *typing = session->page_data;
    bool failing = db_writer_is_failing(lobby_of(session)->storage->writer);

    if (!game)
        return (struct page_status){0};
    return (struct page_status){.busy = game->state != LIVE_GAME_READY && game->state != LIVE_GAME_ASLEEP,
                                .answering = game->state == LIVE_GAME_THINKING && !failing,
                                .mid_command = typing->awaits_way || game->view.has_count,
                                .most_typed = (int)typing->guard.most,
                                .warning = failing ? paused : NULL,
                                .watchers = watchers_count(game)};
}

static int translate_arrow(const struct view *view, int key)
{
    int step = direction_of_arrow(key)->key;

    if (view->wait == WAIT_COMMAND)
        return key > KEY_SOUTHEAST ? CONTROL(step) : step;
    if (view->prompt == PROMPT_DIRECTION)
        return step;
    return view->prompt == PROMPT_TEXT && key == KEY_WEST ? '\b' : NO_KEY;
}

/* To Rogue a newline is a run south, so Enter is one only in an answer. */
static int translate(const struct view *view, const struct keymap *keymap, int key)
{
    bool remapped = !(key & KEY_CHOSEN) && (view->wait == WAIT_COMMAND || view->prompt == PROMPT_DIRECTION);

    key &= ~KEY_CHOSEN;
    if (key >= KEY_WEST)
        return translate_arrow(view, key);
    if (key == KEY_NOT_ASCII)
        return view->prompt == PROMPT_TEXT ? key : NO_KEY;
    if (key == KEY_CENTER)
        return view->wait == WAIT_COMMAND ? '.' : NO_KEY;
    if (key >= KEY_ENTER)
        return key == KEY_ENTER && view->wait == WAIT_ANSWER && view->prompt != PROMPT_DIRECTION ? '\n' : NO_KEY;
    return remapped ? keymap->command[key] : key;
}

/* Rogue drops what its line cannot hold. Enter on such a line rubs it out, and the question stands. */
static int guard_text(struct session *session, const struct view *view, int key)
{
    struct typing *typing = session->page_data;
    char line[VIEW_TYPED_SIZE], objection[OBJECTION_SIZE];

    key = line_guard_take(&typing->guard, view->typed, key);
    text_copy(line, sizeof line, view->typed);
    text_edit(line, sizeof line, key);
    if ((key == '\n' || key == '\r') && moderation_forbids(session, line)) {
        session_flash(session, FORBIDDEN_WORD_TEXT);
        return CONTROL('U');
    }
    if (key == ESCAPE || !line_guard_objects(&typing->guard, line, objection)) {
        session_end_flash(session);
        return key;
    }
    session_flash(session, "%s", objection);
    return key == '\n' ? CONTROL('U') : key;
}

/* After the key for a careful run, a step becomes one. Any other key only cancels it. */
static int steer_run(struct session *session, const struct view *view, int key)
{
    struct typing *typing = session->page_data;

    if (typing->awaits_way) {
        typing->awaits_way = false;
        session_end_flash(session);
        return direction_of_key(key) ? CONTROL(key) : NO_KEY;
    }
    if (view->wait != WAIT_COMMAND || key != COMMAND_CAREFUL_RUN)
        return key;
    typing->awaits_way = true;
    if (session->input.key_count == 0)
        session_flash(session, "Run which way?");
    return NO_KEY;
}

static int key_for_game(struct session *session, const struct view *view, int typed)
{
    int key = translate(view, &session->player->preferences.keymap, typed);

    return view->prompt == PROMPT_TEXT ? guard_text(session, view, key) : steer_run(session, view, key);
}

static void save_and_leave(struct session *session)
{
    live_game_save(&session->visit->controller);
    home_page_show(session);
    session_notice(session, "Your game is saved.");
}

static void send_key(struct session *session, int key, int command)
{
    struct live_game *game = session->visit->controller.game;

    if (!game->view.has_count)
        navigator_note_command(session, command);
    live_game_send(game, (struct input){.kind = INPUT_KEY, .key = (uint8_t)key});
}

static void talk(struct session *session)
{
    talk_page_show(session, game_page_return);
}

/* Becoming a wizard takes a password. Ceasing to be one is left to the game. */
static void toggle_wizard(struct session *session)
{
    const struct live_game *game = session->visit->controller.game;

    if (mode_is_contest(game->recorder.save.mode))
        session_notice(session, "There are no wizards in a contest.");
    else if (!game->view.wizard)
        wizard_login_start(session);
    else
        send_key(session, '+', '+');
}

/* NULL for a command that is left to the game. */
static destination *find_own_command(int command)
{
    if (command == 'S')
        return save_and_leave;
    if (commands_is_talk(command))
        return talk;
    if (command == COMMAND_WATCHERS)
        return watchers_page_show;
    return command == '+' ? toggle_wizard : NULL;
}

static bool owns_command(int command)
{
    return find_own_command(command) != NULL;
}

static void take_key(struct session *session, int typed)
{
    struct live_game *game = session->visit->controller.game;
    int key = key_for_game(session, &game->view, typed);
    int command = game->view.wait == WAIT_COMMAND ? key : NO_KEY;
    destination *own_command = find_own_command(command);

    if (own_command)
        own_command(session);
    else if (command == KEY_MINIMAP && output_is_small(session))
        output_show_minimap(session);
    else if (key != NO_KEY)
        send_key(session, key, command);
    /* The game's help for one key knows only Rogue's keys. Go straight to the list, which shows the player's own. */
    if (command == '?' && !session_is_in_line_mode(session) && session->input.key_count == 0 &&
        !keymap_is_preset(&session->player->preferences.keymap, PRESET_VI))
        input_add_own_key(session, '*');
}

static const struct page page = {.live = live,
                                 .prepare = prepare,
                                 .key = take_key,
                                 .owns_command = owns_command,
                                 .status = status,
                                 .shows_talk = true};

static void show_own_keys(const struct session *session, struct view *view)
{
    const struct keymap *keymap = &session->player->preferences.keymap;
    uint8_t typed_for[KEYMAP_SIZE];

    for (int typed = 0; typed < KEYMAP_SIZE; typed++)
        typed_for[keymap->command[typed]] = (uint8_t)typed;
    commands_draw_help(view, typed_for, session->visit->in_browser);
}

static void on_frame(struct controller *controller)
{
    struct session *session = session_of(controller);
    struct view *view = &controller->game->view;

    if (view->layout == LAYOUT_HELP)
        show_own_keys(session, view);
    if (view->events & EVENT_FLUSH)
        input_flush(session);
    output_frame(session, view, view->screen.changed_rows, view->events);
}

static void on_ready(struct controller *controller)
{
    output_catch_up(session_of(controller));
    input_pump(session_of(controller));
}

static void on_notice(struct controller *controller, const char *text)
{
    session_notice(session_of(controller), "%s", text);
}

static void on_watched(struct controller *controller)
{
    struct session *session = session_of(controller);

    if (!session_has_screen(session))
        session_flash(session, "%d watching.", watchers_count(controller->game));
    /* The top row's count waits for the next tick, or watchers who came and went could keep the player's line busy. */
    session_note_change(session, 1, 0);
}

static void on_heard(struct controller *controller, const char *line)
{
    struct session *session = session_of(controller);

    output_talk(session, line);
    if (!session->visit->told_how_to_reply)
        output_talk(session, session_has_screen(session)
                                 ? "Press \" to reply, or & to see and mute watchers."
                                 : "Type say and a line to reply, or who to see and mute watchers.");
    session->visit->told_how_to_reply = true;
}

static void on_ended(struct controller *controller, const struct outcome *outcome, int64_t game)
{
    end_page_show(session_of(controller), outcome, game);
}

static void on_stopped(struct controller *controller, const char *text)
{
    home_page_show_after_reading(session_of(controller), text);
}

static void on_taken(struct controller *controller)
{
    session_end(session_of(controller), GOODBYE_TAKEN_OVER, "Your game has been taken over by another login.");
}

/* Someone else may have had their key. */
static void warn_of_bot(struct session *session)
{
    const struct live_game *game = session->visit->controller.game;

    if (game && live_game_is_by_bot(game) && !visit_is_bot(session))
        session_notice(session, "A bot has played part of this game, so it counts as a bot's.");
}

void game_page_start(struct session *session, int mode, uint32_t dungeon)
{
    static const struct controller_events events = {on_frame, on_ready, on_notice,  on_watched,
                                                    on_heard, on_ended, on_stopped, on_taken};

    session->visit->controller.events = &events;
    session->visit->controller.address = session->client.address;
    session->visit->controller.is_bot = session->visit->is_bot;
    session->player->unseen_ending = 0;
    output_note_new_game(session);
    navigator_note_new_game(session);
    first_hint_offer(session);
    moderation_screen_options(session);
    live_game_open(lobby_of(session)->games, session->player, mode, dungeon, &session->visit->controller);
    if (live(session)) /* It has been taken over, so no frame need come before the first key. */
        output_follow_own_game(session, live(session), 0);
    warn_of_bot(session);
    game_page_return(session);
}

void game_page_return(struct session *session)
{
    struct typing *typing;

    if (!session->visit->controller.game)
        return;
    typing = session_go(session, &page, sizeof *typing);
    typing->guard.most = VIEW_TYPED_SIZE - 1;
    session_note_change(session, 0, EVENT_MESSAGE);
}
