#include "server/games/play.h"

#include "protocol/view/epitaph.h"
#include "server/core/clock.h"
#include "server/core/log.h"
#include "server/core/memory.h"
#include "server/core/storage.h"
#include "server/games/audience.h"
#include "server/games/revival.h"
#include "server/games/verifier.h"
#include "server/players/player.h"
#include "server/server.h"
#include <inttypes.h>
#include <sodium/randombytes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { MOST_LOSSES = 5, MOST_INPUTS_TO_WIND_UP = 1000, DELAY_AFTER_LOSS_MS = 20 };

static void revive(struct play *play, int delay_ms);

static void set_state(struct play *play, int state)
{
    play->keeper.server->games_awake += (state != PLAY_ASLEEP) - (play->state != PLAY_ASLEEP);
    play->state = state;
}

static void put_to_sleep(struct play *play)
{
    revival_cancel(play->revival);
    process_stop(play->process);
    play->revival = NULL;
    play->process = NULL;
    set_state(play, PLAY_ASLEEP);
}

/* Returns the seat that it had, if any. */
static struct seat *destroy(struct play *play)
{
    struct player *player = play->keeper.player;
    struct seat *seat = play->seat;

    if (seat)
        seat->play = NULL;
    play->seat = NULL;
    audience_dismiss(play, "The player has left the dungeon for now.");
    TAILQ_REMOVE(&play->keeper.server->plays, play, in_server);
    put_to_sleep(play);
    player->plays[play->keeper.numbered] = NULL;
    player_release(player);
    recording_free(&play->keeper.unstored);
    free(play);
    return seat;
}

static void give_up(struct play *play, const char *text)
{
    struct seat *seat = destroy(play);

    if (seat)
        seat->events->failed(seat, text);
}

static void on_stored(struct keeper *keeper, const struct outcome *outcome, int64_t game)
{
    struct play *play = CONTAINER_OF(keeper, struct play, keeper);
    struct server *server = keeper->server;
    char sentence[EPITAPH_SENTENCE_SIZE], news[NAME_SIZE + EPITAPH_SENTENCE_SIZE + 2];
    struct seat *seat;

    snprintf(news, sizeof news, "%s: %s", PLAYER_NAME(keeper->player), epitaph_sentence(&outcome->result, sentence));
    if (game)
        log_line("finished game %" PRId64 ", %s", game, news);
    server->tally.games_finished += game != 0;
    audience_dismiss(play, news);
    seat = destroy(play);
    verifier_wake(server->verifier);
    if (seat)
        seat->events->ended(seat, outcome, game);
}

static bool finish(struct play *play, struct wire *body)
{
    struct outcome outcome = {0};

    outcome_transfer(body, &outcome);
    if (!wire_finished(body))
        return false;
    if (outcome.turns > 0)
        keeper_store(&play->keeper);
    put_to_sleep(play);
    set_state(play, PLAY_ENDING);
    keeper_finish(&play->keeper, &outcome, on_stored);
    return true;
}

static void request(struct play *play, int state, enum request type, const void *body, size_t size)
{
    set_state(play, state);
    process_request(play->process, type, body, size);
}

void play_send(struct play *play, struct input input)
{
    uint8_t bytes[INPUT_MAX_SIZE];

    play->unseen_from = play->keeper.end.bytes;
    play->active_at = clock_ms();
    play->wizard_due &= input.kind != INPUT_WIZARD;
    request(play, PLAY_THINKING, REQUEST_INPUT, bytes, keeper_add(&play->keeper, &input, bytes));
}

/* A turn that is under way is played out first: it may be the hero's last. */
static void wind_up(struct play *play)
{
    uint32_t over = play->keeper.end.inputs - (uint32_t)play->keeper.server->settings.max_inputs;

    if (play->view.wait == WAIT_MORE && over < MOST_INPUTS_TO_WIND_UP)
        play_send(play, (struct input){.kind = INPUT_KEY, .key = ' '});
    else
        play_send(play, (struct input){.kind = INPUT_RESIGN});
}

/* Sends what the game is due before any key. Returns whether there was anything. */
static bool send_dues(struct play *play)
{
    const struct options *wanted = &play->keeper.player->preferences.options;

    if (play->keeper.end.inputs >= (uint32_t)play->keeper.server->settings.max_inputs)
        wind_up(play);
    else if (!options_equal(&play->options, wanted))
        play_send(play, (struct input){.kind = INPUT_OPTIONS, .options = play->options = *wanted});
    else if (play->wizard_due)
        play_send(play, (struct input){.kind = INPUT_WIZARD});
    return play->state != PLAY_READY;
}

static void become_ready(struct play *play, bool may_snapshot)
{
    process_settle(play->process);
    set_state(play, PLAY_READY);
    if (!play->seat)
        destroy(play);
    else if (may_snapshot && play->view.wait == WAIT_COMMAND && keeper_wants_snapshot(&play->keeper))
        request(play, PLAY_SNAPSHOTTING, REQUEST_SNAPSHOT, NULL, 0);
    else if (!send_dues(play))
        play->seat->events->ready(play->seat);
}

static void show(struct play *play)
{
    struct view *view = &play->view;

    play->has_view = true;
    if (play->seat)
        play->seat->events->frame(play->seat);
    audience_note_frame(play);
    view->events = view->screen.changed_rows = 0;
}

static bool take_frame(struct play *play, struct wire *body)
{
    struct view *view = &play->view;

    view_transfer(body, view);
    if (!wire_finished(body))
        return false;
    if (view->turns > 0 || keeper_is_full(&play->keeper))
        keeper_store(&play->keeper);
    /* A game that wakes has nothing new to show, and one whose options are out of date is about to show again. */
    if (play->state != PLAY_SHOWING ||
        (!play->waking && options_equal(&play->options, &play->keeper.player->preferences.options)))
        show(play);
    play->waking = false;
    play->unseen_from = NOTHING_UNSEEN;
    if (view->wait == WAIT_NOTHING) {
        process_hold(play->process, play->keeper.server->settings.frame_ms);
    } else {
        play->losses = 0;
        become_ready(play, true);
    }
    return true;
}

static bool take_options(struct play *play, struct wire *body)
{
    struct player *player = play->keeper.player;
    struct options options = default_options;

    options_transfer(body, &options);
    if (!wire_finished(body))
        return false;
    play->options = options;
    if (play->state == PLAY_THINKING && !options_equal(&options, &player->preferences.options)) {
        player->preferences.options = options;
        player_save_preferences(player);
    }
    return true;
}

static bool take_reply(struct play *play, enum reply type, struct wire *body)
{
    if (play->state != PLAY_SNAPSHOTTING)
        return type == REPLY_FRAME     ? take_frame(play, body)
               : type == REPLY_OPTIONS ? take_options(play, body)
                                       : type == REPLY_OUTCOME && finish(play, body);
    if (type != REPLY_SNAPSHOT)
        return false;
    if (body->size > 0)
        keeper_add_snapshot(&play->keeper, body->in, body->size);
    become_ready(play, false);
    return true;
}

static enum verdict on_reply(void *play, enum reply type, struct wire *body)
{
    return take_reply(play, type, body) ? REPLY_TAKEN : REPLY_GARBAGE;
}

static void on_lost(void *owner, const char *reason)
{
    struct play *play = owner;

    log_line("game %" PRId64 ": its process %s", keeper_save(&play->keeper), reason);
    play->keeper.server->tally.processes_lost++;
    play->process = NULL;
    if (!play->seat || ++play->losses == MOST_LOSSES) {
        give_up(play, "Your game keeps crashing. It is saved, and the operator has been told.");
        return;
    }
    revive(play, DELAY_AFTER_LOSS_MS);
    play->seat->events->notice(play->seat, "Your game's process stopped, and was restarted. Nothing is lost.");
}

static void on_revived(void *owner, const struct revival_result *result)
{
    static const struct process_events events = {on_reply, on_lost};
    struct play *play = owner;

    play->revival = NULL;
    if (result->end == REPLAY_READY) {
        play->process = result->process;
        process_hand_over(play->process, &events, play);
        keeper_resume(&play->keeper, result->reached);
        play->waking &= !result->rewound;
        request(play, PLAY_SHOWING, REQUEST_SHOW, NULL, 0);
        if (result->rewound)
            play->seat->events->notice(play->seat,
                                       "A key crashed the game, so it has gone back to just before that key.");
    } else if (result->end != REPLAY_FINISHED || !finish(play, result->outcome)) {
        log_line("game %" PRId64 ": %s", keeper_save(&play->keeper),
                 result->end == REPLAY_UNSTARTED ? "no sandboxed process could be started" : "it cannot be resumed");
        give_up(play, "The game cannot be started just now. Nothing is lost: please try again.");
    }
}

static void revive(struct play *play, int delay_ms)
{
    struct revival_order order = {
        keeper_save(&play->keeper), keeper_copy_unstored(&play->keeper), play->unseen_from, delay_ms, on_revived, play};

    set_state(play, PLAY_REVIVING);
    play->active_at = clock_ms();
    play->revival = revival_start(play->keeper.server, &order);
}

static struct play *create(struct server *server, struct player *player, bool numbered, uint32_t dungeon)
{
    struct play *play = allocate(sizeof *play);
    struct origin origin = {
        .rules = RULES_VERSION, .numbered = numbered, .dungeon = dungeon, .options = player->preferences.options};

    play->keeper = (struct keeper){.server = server, .player = player_hold(player), .numbered = numbered};
    play->serial = ++server->tally.games_opened;
    TAILQ_INSERT_TAIL(&server->plays, play, in_server);
    play->unseen_from = NOTHING_UNSEEN;
    view_clear(&play->view);
    if (!keeper_save(&play->keeper)) {
        randombytes_buf(origin.seed, sizeof origin.seed);
        keeper_begin(&play->keeper, &origin);
    }
    return player->plays[numbered] = play;
}

void play_open(struct server *server, struct player *player, bool numbered, uint32_t dungeon, struct seat *seat)
{
    struct play *play = player->plays[numbered] ? player->plays[numbered] : create(server, player, numbered, dungeon);
    struct seat *former = play->seat;

    play->seat = seat;
    seat->play = play;
    keeper_note_drop(&play->keeper, SAVE_OPEN);
    if (former) {
        former->play = NULL;
        former->events->taken(former);
    }
    if (play->state == PLAY_ASLEEP)
        revive(play, 0);
    else if (play->state == PLAY_READY)
        send_dues(play);
}

struct play *play_find(struct server *server, int64_t serial)
{
    struct play *play;

    TAILQ_FOREACH (play, &server->plays, in_server)
        if (play->serial == serial)
            break;
    return play;
}

void play_leave(struct seat *seat, bool line_dropped)
{
    struct play *play = seat->play;

    if (!play)
        return;
    seat->play = NULL;
    play->seat = NULL;
    if (play->state == PLAY_ENDING)
        return;
    keeper_note_drop(&play->keeper, line_dropped ? time(NULL) : 0);
    if (play->state != PLAY_THINKING)
        destroy(play);
}

bool play_prepare(struct play *play)
{
    if (play->state == PLAY_ASLEEP) {
        play->waking = true;
        revive(play, 0);
    }
    return play->state == PLAY_READY;
}

void play_enter_wizard_mode(struct play *play)
{
    play->wizard_due = true;
    if (play_prepare(play))
        send_dues(play);
}

void play_tick(struct play *play)
{
    int64_t limit_ms = (int64_t)play->keeper.server->settings.sleep_seconds * 1000;

    if (play->state == PLAY_REVIVING && !play->has_view && storage_is_failing(play->keeper.server->storage))
        give_up(play, PLAY_PAUSED_TEXT);
    else if (play->state == PLAY_READY && limit_ms > 0 && clock_ms() - play->active_at >= limit_ms)
        put_to_sleep(play);
}
