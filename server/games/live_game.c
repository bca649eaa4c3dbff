#include "server/games/live_game.h"

#include "protocol/view/epitaph.h"
#include "server/base/clock.h"
#include "server/base/log.h"
#include "server/base/memory.h"
#include "server/database/db_writer.h"
#include "server/games/resume.h"
#include "server/games/verifier.h"
#include "server/games/watchers.h"
#include "server/players/player.h"
#include "server/server.h"
#include <inttypes.h>
#include <sodium/randombytes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { MOST_LOSSES = 5, MOST_INPUTS_TO_WIND_UP = 1000, DELAY_AFTER_LOSS_MS = 20 };

static void start_resume(struct live_game *live_game, int delay_ms);

static void set_state(struct live_game *live_game, int state)
{
    live_game->recorder.server->games_awake += (state != LIVE_GAME_ASLEEP) - (live_game->state != LIVE_GAME_ASLEEP);
    live_game->state = state;
}

static void put_to_sleep(struct live_game *live_game)
{
    resume_cancel(live_game->resume);
    process_stop(live_game->process);
    live_game->resume = NULL;
    live_game->process = NULL;
    set_state(live_game, LIVE_GAME_ASLEEP);
}

/* Returns the seat that it had, if any. */
static struct controller *destroy(struct live_game *live_game)
{
    struct player *player = live_game->recorder.player;
    struct controller *controller = live_game->controller;

    if (controller)
        controller->live_game = NULL;
    live_game->controller = NULL;
    watchers_dismiss(live_game, "The player has left the dungeon for now.");
    TAILQ_REMOVE(&live_game->recorder.server->live_games, live_game, in_server);
    put_to_sleep(live_game);
    player->live_games[live_game->recorder.numbered] = NULL;
    player_release(player);
    recording_free(&live_game->recorder.unstored);
    free(live_game);
    return controller;
}

static void give_up(struct live_game *live_game, const char *text)
{
    struct controller *controller = destroy(live_game);

    if (controller)
        controller->events->failed(controller, text);
}

static void on_stored(struct recorder *recorder, const struct outcome *outcome, int64_t game)
{
    struct live_game *live_game = CONTAINER_OF(recorder, struct live_game, recorder);
    struct server *server = recorder->server;
    char sentence[EPITAPH_SENTENCE_SIZE], news[NAME_SIZE + EPITAPH_SENTENCE_SIZE + 2];
    struct controller *controller;

    snprintf(news, sizeof news, "%s: %s", PLAYER_NAME(recorder->player), epitaph_sentence(&outcome->result, sentence));
    if (game)
        log_line("finished game %" PRId64 ", %s", game, news);
    server->counters.games_finished += game != 0;
    watchers_dismiss(live_game, news);
    controller = destroy(live_game);
    verifier_wake(server->verifier);
    if (controller)
        controller->events->ended(controller, outcome, game);
}

static bool finish(struct live_game *live_game, struct wire *body)
{
    struct outcome outcome = {0};

    outcome_transfer(body, &outcome);
    if (!wire_finished(body))
        return false;
    if (outcome.turns > 0)
        recorder_store(&live_game->recorder);
    put_to_sleep(live_game);
    set_state(live_game, LIVE_GAME_ENDING);
    recorder_finish(&live_game->recorder, &outcome, on_stored);
    return true;
}

static void request(struct live_game *live_game, int state, enum request type, const void *body, size_t size)
{
    set_state(live_game, state);
    process_request(live_game->process, type, body, size);
}

void live_game_send(struct live_game *live_game, struct input input)
{
    uint8_t bytes[INPUT_MAX_SIZE];

    live_game->unseen_from = live_game->recorder.end.bytes;
    live_game->active_at = clock_ms();
    live_game->wizard_due &= input.kind != INPUT_WIZARD;
    request(live_game, LIVE_GAME_THINKING, REQUEST_INPUT, bytes, recorder_add(&live_game->recorder, &input, bytes));
}

/* A turn that is under way is played out first: it may be the hero's last. */
static void wind_up(struct live_game *live_game)
{
    uint32_t over = live_game->recorder.end.inputs - (uint32_t)live_game->recorder.server->settings.max_inputs;

    if (live_game->view.wait == WAIT_MORE && over < MOST_INPUTS_TO_WIND_UP)
        live_game_send(live_game, (struct input){.kind = INPUT_KEY, .key = ' '});
    else
        live_game_send(live_game, (struct input){.kind = INPUT_RESIGN});
}

/* Sends what the game is due before any key. Returns whether there was anything. */
static bool send_dues(struct live_game *live_game)
{
    const struct options *wanted = &live_game->recorder.player->preferences.options;

    if (live_game->recorder.end.inputs >= (uint32_t)live_game->recorder.server->settings.max_inputs)
        wind_up(live_game);
    else if (!options_equal(&live_game->options, wanted))
        live_game_send(live_game, (struct input){.kind = INPUT_OPTIONS, .options = live_game->options = *wanted});
    else if (live_game->wizard_due)
        live_game_send(live_game, (struct input){.kind = INPUT_WIZARD});
    return live_game->state != LIVE_GAME_READY;
}

static void become_ready(struct live_game *live_game, bool may_snapshot)
{
    process_settle(live_game->process);
    set_state(live_game, LIVE_GAME_READY);
    if (!live_game->controller)
        destroy(live_game);
    else if (may_snapshot && live_game->view.wait == WAIT_COMMAND && recorder_wants_snapshot(&live_game->recorder))
        request(live_game, LIVE_GAME_SNAPSHOTTING, REQUEST_SNAPSHOT, NULL, 0);
    else if (!send_dues(live_game))
        live_game->controller->events->ready(live_game->controller);
}

static void show(struct live_game *live_game)
{
    struct view *view = &live_game->view;

    live_game->has_view = true;
    if (live_game->controller)
        live_game->controller->events->frame(live_game->controller);
    watchers_note_frame(live_game);
    view->events = view->screen.changed_rows = 0;
}

static bool take_frame(struct live_game *live_game, struct wire *body)
{
    struct view *view = &live_game->view;

    view_transfer(body, view);
    if (!wire_finished(body))
        return false;
    if (view->turns > 0 || recorder_is_full(&live_game->recorder))
        recorder_store(&live_game->recorder);
    /* A game that wakes has nothing new to show, and one whose options are out of date is about to show again. */
    if (live_game->state != LIVE_GAME_SHOWING ||
        (!live_game->waking && options_equal(&live_game->options, &live_game->recorder.player->preferences.options)))
        show(live_game);
    live_game->waking = false;
    live_game->unseen_from = NOTHING_UNSEEN;
    if (view->wait == WAIT_NOTHING) {
        process_hold(live_game->process, live_game->recorder.server->settings.frame_ms);
    } else {
        live_game->losses = 0;
        become_ready(live_game, true);
    }
    return true;
}

static bool take_options(struct live_game *live_game, struct wire *body)
{
    struct player *player = live_game->recorder.player;
    struct options options = default_options;

    options_transfer(body, &options);
    if (!wire_finished(body))
        return false;
    live_game->options = options;
    if (live_game->state == LIVE_GAME_THINKING && !options_equal(&options, &player->preferences.options)) {
        player->preferences.options = options;
        player_save_preferences(player);
    }
    return true;
}

static bool take_reply(struct live_game *live_game, enum reply type, struct wire *body)
{
    if (live_game->state != LIVE_GAME_SNAPSHOTTING)
        return type == REPLY_FRAME     ? take_frame(live_game, body)
               : type == REPLY_OPTIONS ? take_options(live_game, body)
                                       : type == REPLY_OUTCOME && finish(live_game, body);
    if (type != REPLY_SNAPSHOT)
        return false;
    if (body->size > 0)
        recorder_add_snapshot(&live_game->recorder, body->in, body->size);
    become_ready(live_game, false);
    return true;
}

static enum reply_result on_reply(void *live_game, enum reply type, struct wire *body)
{
    return take_reply(live_game, type, body) ? REPLY_TAKEN : REPLY_GARBAGE;
}

static void on_lost(void *owner, const char *reason)
{
    struct live_game *live_game = owner;

    log_line("game %" PRId64 ": its process %s", recorder_save_id(&live_game->recorder), reason);
    live_game->recorder.server->counters.processes_lost++;
    live_game->process = NULL;
    if (!live_game->controller || ++live_game->losses == MOST_LOSSES) {
        give_up(live_game, "Your game keeps crashing. It is saved, and the operator has been told.");
        return;
    }
    start_resume(live_game, DELAY_AFTER_LOSS_MS);
    live_game->controller->events->notice(live_game->controller,
                                          "Your game's process stopped, and was restarted. Nothing is lost.");
}

static void on_resumed(void *owner, const struct resume_result *result)
{
    static const struct process_events events = {on_reply, on_lost};
    struct live_game *live_game = owner;

    live_game->resume = NULL;
    if (result->end == FORWARD_READY) {
        live_game->process = result->process;
        process_hand_over(live_game->process, &events, live_game);
        recorder_resume(&live_game->recorder, result->reached);
        live_game->waking &= !result->rewound;
        request(live_game, LIVE_GAME_SHOWING, REQUEST_SHOW, NULL, 0);
        if (result->rewound)
            live_game->controller->events->notice(
                live_game->controller, "A key crashed the game, so it has gone back to just before that key.");
    } else if (result->end != FORWARD_FINISHED || !finish(live_game, result->outcome)) {
        log_line("game %" PRId64 ": %s", recorder_save_id(&live_game->recorder),
                 result->end == FORWARD_UNSTARTED ? "no sandboxed process could be started" : "it cannot be resumed");
        give_up(live_game, "The game cannot be started just now. Nothing is lost: please try again.");
    }
}

static void start_resume(struct live_game *live_game, int delay_ms)
{
    struct resume_order order = {recorder_save_id(&live_game->recorder),
                                 recorder_copy_unstored(&live_game->recorder),
                                 live_game->unseen_from,
                                 delay_ms,
                                 on_resumed,
                                 live_game};

    set_state(live_game, LIVE_GAME_RESUMING);
    live_game->active_at = clock_ms();
    live_game->resume = resume_start(live_game->recorder.server, &order);
}

static struct live_game *create(struct server *server, struct player *player, bool numbered, uint32_t dungeon)
{
    struct live_game *live_game = allocate(sizeof *live_game);
    struct origin origin = {
        .rules = RULES_VERSION, .numbered = numbered, .dungeon = dungeon, .options = player->preferences.options};

    live_game->recorder = (struct recorder){.server = server, .player = player_hold(player), .numbered = numbered};
    live_game->serial = ++server->counters.games_opened;
    TAILQ_INSERT_TAIL(&server->live_games, live_game, in_server);
    live_game->unseen_from = NOTHING_UNSEEN;
    view_clear(&live_game->view);
    if (!recorder_save_id(&live_game->recorder)) {
        randombytes_buf(origin.seed, sizeof origin.seed);
        recorder_begin(&live_game->recorder, &origin);
    }
    return player->live_games[numbered] = live_game;
}

void live_game_open(struct server *server, struct player *player, bool numbered, uint32_t dungeon,
                    struct controller *controller)
{
    struct live_game *live_game =
        player->live_games[numbered] ? player->live_games[numbered] : create(server, player, numbered, dungeon);
    struct controller *former = live_game->controller;

    live_game->controller = controller;
    controller->live_game = live_game;
    recorder_note_drop(&live_game->recorder, SAVE_OPEN);
    if (former) {
        former->live_game = NULL;
        former->events->taken(former);
    }
    if (live_game->state == LIVE_GAME_ASLEEP)
        start_resume(live_game, 0);
    else if (live_game->state == LIVE_GAME_READY)
        send_dues(live_game);
}

struct live_game *live_game_find(struct server *server, int64_t serial)
{
    struct live_game *live_game;

    TAILQ_FOREACH (live_game, &server->live_games, in_server)
        if (live_game->serial == serial)
            break;
    return live_game;
}

void live_game_leave(struct controller *controller, bool line_dropped)
{
    struct live_game *live_game = controller->live_game;

    if (!live_game)
        return;
    controller->live_game = NULL;
    live_game->controller = NULL;
    if (live_game->state == LIVE_GAME_ENDING)
        return;
    recorder_note_drop(&live_game->recorder, line_dropped ? time(NULL) : 0);
    if (live_game->state != LIVE_GAME_THINKING)
        destroy(live_game);
}

bool live_game_prepare(struct live_game *live_game)
{
    if (live_game->state == LIVE_GAME_ASLEEP) {
        live_game->waking = true;
        start_resume(live_game, 0);
    }
    return live_game->state == LIVE_GAME_READY;
}

void live_game_enter_wizard_mode(struct live_game *live_game)
{
    live_game->wizard_due = true;
    if (live_game_prepare(live_game))
        send_dues(live_game);
}

void live_game_tick(struct live_game *live_game)
{
    int64_t limit_ms = (int64_t)live_game->recorder.server->settings.sleep_seconds * 1000;

    if (live_game->state == LIVE_GAME_RESUMING && !live_game->has_view &&
        db_writer_is_failing(live_game->recorder.server->db_writer))
        give_up(live_game, PLAY_PAUSED_TEXT);
    else if (live_game->state == LIVE_GAME_READY && limit_ms > 0 && clock_ms() - live_game->active_at >= limit_ms)
        put_to_sleep(live_game);
}
