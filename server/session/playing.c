#include "server/session/playing.h"

#include "protocol/key.h"
#include "protocol/view/commands.h"
#include "server/core/storage.h"
#include "server/games/audience.h"
#include "server/lobby/account/wizard_gate.h"
#include "server/lobby/closing.h"
#include "server/lobby/home.h"
#include "server/players/player.h"
#include "server/server.h"
#include "server/session/input.h"
#include "server/session/output.h"
#include "server/session/session.h"

static struct session *session_of(struct seat *seat)
{
    return CONTAINER_OF(seat, struct session, seat);
}

static const struct view *live(struct session *session)
{
    const struct play *play = session->seat.play;

    return play && play->has_view ? &play->view : NULL;
}

static bool ready(struct session *session)
{
    struct storage *storage = session->server->storage;

    if (storage_is_failing(storage)) { /* Keys pressed at a frozen screen must not all be played when it thaws. */
        input_flush(session);
        return false;
    }
    return storage_has_room(storage) && play_prepare(session->seat.play);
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
    if (key == KEY_CENTER)
        return view->wait == WAIT_COMMAND ? '.' : NO_KEY;
    if (key >= KEY_ENTER)
        return key == KEY_ENTER && view->wait == WAIT_ANSWER && view->prompt != PROMPT_DIRECTION ? '\n' : NO_KEY;
    return remapped ? keymap->command[key] : key;
}

static void save(struct session *session)
{
    keeper_store(&session->seat.play->keeper);
    play_leave(&session->seat, false);
}

static void save_and_leave(struct session *session)
{
    save(session);
    home_show(session);
    session_notice(session, "Your game is saved.");
}

static void take_key(struct session *session, int typed)
{
    struct play *play = session->seat.play;
    int key = translate(&play->view, &session->player->preferences.keymap, typed);
    int command = play->view.wait == WAIT_COMMAND ? key : NO_KEY;

    if (command == 'S')
        save_and_leave(session);
    else if (command == '+' && !play->view.wizard)
        wizard_gate_open(session);
    else if (command == KEY_MINIMAP && stage_is_small(&session->stage))
        session->stage.minimap = true;
    else if (key != NO_KEY)
        play_send(play, (struct input){.kind = INPUT_KEY, .key = (uint8_t)key});
    /* The game would explain a single key as Rogue has it, so go straight to the list, which is the player's own. */
    if (command == '?' && !session->dialogue && session->key_count == 0 &&
        !keymap_is_preset(&session->player->preferences.keymap, PRESET_VI))
        input_add_key(session, '*');
}

static const struct page page = {.live = live, .ready = ready, .key = take_key};

static void show_own_keys(struct view *view, const struct keymap *keymap)
{
    uint8_t typed_for[KEYMAP_SIZE];

    for (int typed = 0; typed < KEYMAP_SIZE; typed++)
        typed_for[keymap->command[typed]] = (uint8_t)typed;
    commands_draw_help(view, typed_for);
}

static void on_frame(struct seat *seat)
{
    struct session *session = session_of(seat);
    struct view *view = &seat->play->view;

    if (view->layout == LAYOUT_HELP)
        show_own_keys(view, &session->player->preferences.keymap);
    if (view->events & EVENT_FLUSH)
        input_flush(session);
    output_frame(session, view, view->screen.changed_rows, view->events);
}

static void on_ready(struct seat *seat)
{
    output_catch_up(session_of(seat));
    input_pump(session_of(seat));
}

static void on_notice(struct seat *seat, const char *text)
{
    session_notice(session_of(seat), "%s", text);
}

static void on_watched(struct seat *seat)
{
    struct session *session = session_of(seat);

    session->unshown_rows |= 1;
    if (session->lines_only)
        session_flash(session, "%d watching.", audience_size(seat->play));
    /* Not at once, or a crowd that came and went could keep the player's line busy. */
    session->unshown = true;
}

static void on_ended(struct seat *seat, const struct outcome *outcome, int64_t game)
{
    closing_show(session_of(seat), outcome, game);
}

static void on_failed(struct seat *seat, const char *text)
{
    home_show_after_reading(session_of(seat), text);
}

static void on_taken(struct seat *seat)
{
    session_end(session_of(seat), FAREWELL_TAKEN_OVER, "Your game has been taken over by another login.");
}

void playing_start(struct session *session, bool numbered, uint32_t dungeon)
{
    static const struct seat_events events = {on_frame, on_ready, on_notice, on_watched, on_ended, on_failed, on_taken};

    session->seat.events = &events;
    play_open(session->server, session->player, numbered, dungeon, &session->seat);
    playing_return(session);
}

void playing_return(struct session *session)
{
    if (!session->seat.play)
        return;
    session_go(session, &page, 0);
    session->unshown_events |= EVENT_MESSAGE;
}

void playing_interrupt(struct session *session, const char *text)
{
    save(session);
    home_show_after_reading(session, text);
}
