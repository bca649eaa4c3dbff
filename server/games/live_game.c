#include "server/games/live_game.h"

#include "protocol/view/epitaph.h"
#include "scores/news.h"
#include "server/base/clock.h"
#include "server/base/log.h"
#include "server/base/memory.h"
#include "server/games/followers.h"
#include "server/games/games.h"
#include "server/games/resume.h"
#include "server/games/watchers.h"
#include "server/net/address.h"
#include "server/players/player.h"
#include <event2/event.h>
#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { MOST_LOSSES = 5, DELAY_AFTER_LOSS_MS = 20 };

static const char keeps_crashing[] = "Your game keeps crashing. It is saved, and the operator has been told.";

/*
 * From                          To            When
 * ASLEEP                        RESUMING      It is opened, or a key comes
 * RESUMING                      SHOWING       The process has reached the end of the record
 * SHOWING, THINKING             READY         A frame comes that waits for input
 * READY                         THINKING      An input is sent
 * READY                         SNAPSHOTTING  A snapshot is due
 * SNAPSHOTTING                  READY         The snapshot comes
 * READY                         ASLEEP        It has been idle for games.sleep_seconds
 * Any that has a process        RESUMING      The process is lost
 * RESUMING, SHOWING, THINKING   ENDING        An outcome comes, or the record is found damaged
 * ENDING                        CLOSED        The result is on the disk
 * THINKING                      CLOSED        The process is lost for good. A player who leaves waits for READY
 * Any other                     CLOSED        The player leaves, or the game cannot go on
 */
#define TO(state) (1U << LIVE_GAME_##state)
static const unsigned transitions[] = {
    [LIVE_GAME_ASLEEP] = TO(RESUMING) | TO(CLOSED),
    [LIVE_GAME_RESUMING] = TO(SHOWING) | TO(ENDING) | TO(CLOSED),
    [LIVE_GAME_SHOWING] = TO(READY) | TO(RESUMING) | TO(ENDING) | TO(CLOSED),
    [LIVE_GAME_READY] = TO(THINKING) | TO(SNAPSHOTTING) | TO(ASLEEP) | TO(RESUMING) | TO(CLOSED),
    [LIVE_GAME_THINKING] = TO(READY) | TO(RESUMING) | TO(ENDING) | TO(CLOSED),
    [LIVE_GAME_SNAPSHOTTING] = TO(READY) | TO(RESUMING) | TO(CLOSED),
    [LIVE_GAME_ENDING] = TO(CLOSED),
    [LIVE_GAME_CLOSED] = 0,
};

static void start_resume(struct live_game *game, int delay_ms);

static bool is_awake(enum live_game_state state)
{
    return state != LIVE_GAME_ASLEEP && state != LIVE_GAME_CLOSED;
}

/* Going on from a state that should not exist could record a wrong game. Stopping loses nothing. */
static void set_state(struct live_game *game, enum live_game_state state)
{
    if (!(transitions[game->state] & 1U << state)) {
        log_line("a game cannot go from state %d to %d", game->state, state);
        abort();
    }
    game->games->awake += is_awake(state) - is_awake(game->state);
    game->state = state;
}

static const struct settings *settings_of(const struct live_game *game)
{
    return &game->games->runtime->settings;
}

static void publish(struct live_game *game, enum server_event_type type, int64_t number)
{
    int mode = game->recorder.save.mode;

    events_publish(&game->games->runtime->events,
                   (struct server_event){type, game->recorder.player->account.id, .game = number,
                                         .contest = mode_is_contest(mode) ? mode : 0});
}

static void stop_process(struct live_game *game)
{
    resume_cancel(game->resume);
    process_stop(game->process);
    game->resume = NULL;
    game->process = NULL;
}

/* Returns the controller that it had, if any. */
static struct controller *detach(struct live_game *game)
{
    struct controller *controller = game->controller;

    if (controller)
        controller->game = NULL;
    game->controller = NULL;
    return controller;
}

static void close_game(struct live_game *game)
{
    struct games *games = game->games;

    watchers_dismiss(game, NULL);
    stop_process(game);
    set_state(game, LIVE_GAME_CLOSED);
    LIST_REMOVE(game, in_player);
    TAILQ_REMOVE(&games->live, game, link);
    TAILQ_INSERT_TAIL(&games->closed, game, link);
    event_active(games->reaper, EV_TIMEOUT, 0);
}

void live_game_free(struct live_game *game)
{
    player_release(game->recorder.player);
    recording_free(&game->recorder.unstored);
    free(game);
}

static void give_up(struct live_game *game, const char *text)
{
    struct controller *controller = detach(game);

    close_game(game);
    if (controller)
        controller->events->stopped(controller, text);
}

static void on_stored(struct recorder *recorder, const struct outcome *outcome, int64_t number)
{
    struct live_game *game = CONTAINER_OF(recorder, struct live_game, recorder);
    char sentence[EPITAPH_SENTENCE_SIZE], news[MARKED_NAME_SIZE + EPITAPH_SENTENCE_SIZE + 2];
    struct controller *controller = detach(game);

    snprintf(news, sizeof news, "%s: %s", MARKED_NAME(PLAYER_NAME(recorder->player), live_game_is_by_bot(game)),
             live_game_is_secret(game) ? "A contest keeps its end secret."
                                       : epitaph_sentence(&outcome->result, sentence));
    watchers_dismiss(game, &(struct game_end){outcome->result, MAX(number, 0), live_game_is_by_bot(game)});
    close_game(game);
    if (number == GAME_SET_ASIDE) {
        log_line("a finished game is set aside, %s", news);
    } else if (number) {
        log_line("finished game %" PRId64 ", %s", number, news);
        if (!controller || controller->address) /* Not one that the server ended behind their back. */
            recorder->player->unseen_ending = number;
        publish(game, ON_GAME_ENDED, number);
    }
    if (!controller)
        return;
    controller->events->ended(controller, outcome, MAX(number, 0));
    if (number == GAME_SET_ASIDE)
        controller->events->notice(controller,
                                   "The server's data is damaged. This game is kept, to be listed after a repair.");
    else if (game->resigning)
        controller->events->notice(controller, "The contest has closed, and that has ended your game.");
}

static void on_set_aside(struct recorder *recorder, const struct outcome *outcome, int64_t number)
{
    (void)outcome, (void)number;
    give_up(CONTAINER_OF(recorder, struct live_game, recorder),
            "The server's data is damaged, so your game is set aside until the operator repairs it. You can begin "
            "another.");
}

static bool take_outcome(struct live_game *game, struct wire *body)
{
    struct outcome outcome = {0};

    outcome_transfer(body, &outcome);
    if (!wire_finished(body))
        return false;
    if (outcome.turns > 0)
        recorder_store(&game->recorder);
    stop_process(game);
    set_state(game, LIVE_GAME_ENDING);
    recorder_finish(&game->recorder, &outcome, on_stored);
    return true;
}

static void send_input(struct live_game *game, struct input input)
{
    uint8_t bytes[INPUT_MAX_SIZE];
    size_t size;

    set_state(game, LIVE_GAME_THINKING);
    game->unseen_from = game->recorder.end.bytes;
    game->active_at = clock_ms();
    if (input.kind == INPUT_KEY)
        game->losses = 0;
    size = recorder_add(&game->recorder, game->controller->address, &input, bytes);
    process_request(game->process, REQUEST_INPUT, bytes, size);
}

void live_game_send(struct live_game *game, struct input input)
{
    if (game->controller->is_bot)
        recorder_note_bot(&game->recorder);
    send_input(game, input);
}

bool live_game_is_by_bot(const struct live_game *game)
{
    return game->recorder.save.bot_played || accounts_is_bot(&game->recorder.player->account);
}

/* A turn that is waiting at --More-- is played out first, since the hero may die in it. */
static void end_at_limit(struct live_game *game)
{
    if (game->resigned) { /* Each further try would add to its record, without end. */
        log_line("game %" PRId64 ": it plays on past its limit", recorder_save_id(&game->recorder));
        give_up(game, keeps_crashing);
    } else if (game->view.wait == WAIT_MORE && recorder_may_finish_turn(&game->recorder)) {
        send_input(game, (struct input){.kind = INPUT_KEY, .key = ' '});
    } else {
        game->resigned = true;
        send_input(game, (struct input){.kind = INPUT_RESIGN});
    }
}

static bool has_current_options(const struct live_game *game)
{
    return options_equal(&game->options, &game->recorder.player->preferences.options);
}

static bool must_slow(const struct live_game *game)
{
    return game->controller && address_wait_ms(game->controller->address, ALLOW_STORED_BYTES) > 0;
}

static void tell_slowed(struct live_game *game)
{
    if (!game->told_slowed)
        game->controller->events->notice(game->controller,
                                         "Your address is storing too much, so play is slowed. Nothing is lost.");
    game->told_slowed = true;
}

static bool is_out_of_time(const struct live_game *game)
{
    const struct saved_game *save = &game->recorder.save;

    return game->resigning || (mode_is_contest(save->mode) && time(NULL) >= save->contest.ends);
}

bool live_game_takes_input(const struct live_game *game)
{
    return game->state == LIVE_GAME_READY && !game->slowed && !is_out_of_time(game);
}

/* The server's own inputs go before the player's next key. Sends the first of them, if there is one and it may. */
static void send_pending_input(struct live_game *game)
{
    recorder_raise_limit(&game->recorder, settings_of(game));
    game->slowed = !game->resigning && must_slow(game);
    if (game->slowed) {
        tell_slowed(game);
    } else if (game->resigning || recorder_is_at_limit(&game->recorder)) {
        end_at_limit(game);
    } else if (!has_current_options(game)) {
        game->options = game->recorder.player->preferences.options;
        send_input(game, (struct input){.kind = INPUT_OPTIONS, .options = game->options});
    } else if (game->wizard_pending) {
        game->wizard_pending = false;
        send_input(game, (struct input){.kind = INPUT_WIZARD});
    }
}

static void become_ready(struct live_game *game)
{
    bool may_snapshot = game->state != LIVE_GAME_SNAPSHOTTING && game->view.wait == WAIT_COMMAND;

    process_settle(game->process);
    set_state(game, LIVE_GAME_READY);
    if (!game->controller) {
        close_game(game);
    } else if (may_snapshot && recorder_wants_snapshot(&game->recorder)) {
        set_state(game, LIVE_GAME_SNAPSHOTTING);
        process_request(game->process, REQUEST_SNAPSHOT, NULL, 0);
    } else {
        send_pending_input(game);
    }
    if (game->state == LIVE_GAME_READY)
        game->controller->events->ready(game->controller);
}

static void show(struct live_game *game)
{
    bool is_first = !game->has_view;

    game->has_view = true;
    if (game->controller)
        game->controller->events->frame(game->controller);
    watchers_note_frame(game);
    if (is_first)
        followers_update(game->games);
    game->view.events = game->view.screen.changed_rows = 0;
}

/* A visitor's game is stored with its first turn. The frame is read into a copy, since it may not be shown yet. */
static void store_if_due(struct live_game *game, struct wire frame)
{
    struct view view = game->view;

    view_transfer(&frame, &view);
    if (wire_finished(&frame) && (view.turns > 0 || recorder_is_full(&game->recorder)))
        recorder_store(&game->recorder);
}

static bool may_make_news(const struct live_game *game)
{
    return game->recorder.save.mode != MODE_NUMBERED && !game->view.was_wizard && !live_game_is_secret(game) &&
           !game->recorder.player->preferences.no_watchers;
}

static void publish_milestone(struct live_game *game)
{
    int milestone = news_milestone(game->view.status.depth, game->view.has_amulet);

    if (milestone <= game->milestone || !may_make_news(game))
        return;
    game->milestone = milestone;
    events_publish(&game->games->runtime->events,
                   (struct server_event){ON_GAME_MILESTONE, game->recorder.player->account.id,
                                         .save = recorder_save_id(&game->recorder), .milestone = milestone});
}

static bool take_frame(struct live_game *game, struct wire *body)
{
    struct view *view = &game->view;

    view_transfer(body, view);
    if (!wire_finished(body))
        return false;
    publish_milestone(game);
    /* A game that wakes has nothing new to show, and one whose options are out of date is about to show again. */
    if (game->state != LIVE_GAME_SHOWING || (!game->waking && (has_current_options(game) || must_slow(game))))
        show(game);
    if (game->state == LIVE_GAME_CLOSED) /* The controller left when it saw the frame. */
        return true;
    game->waking = false;
    game->unseen_from = NOTHING_UNSEEN;
    if (view->wait == WAIT_NOTHING)
        process_hold(game->process, settings_of(game)->frame_ms);
    else
        become_ready(game);
    return true;
}

static bool take_options(struct live_game *game, struct wire *body)
{
    struct player *player = game->recorder.player;
    struct options options = default_options;

    options_transfer(body, &options);
    if (!wire_finished(body))
        return false;
    game->options = options;
    if (game->state == LIVE_GAME_THINKING && !has_current_options(game)) {
        player->preferences.options = options;
        player_save_preferences(player);
    }
    return true;
}

static bool take_snapshot(struct live_game *game, struct wire *body)
{
    if (body->size > 0)
        recorder_add_snapshot(&game->recorder, game->controller->address, body->in, body->size);
    become_ready(game);
    return true;
}

static enum reply_result on_reply(void *owner, enum reply type, struct wire *body)
{
    struct live_game *game = owner;
    bool taken = false;

    if ((type == REPLY_SNAPSHOT) != (game->state == LIVE_GAME_SNAPSHOTTING))
        return REPLY_GARBAGE;
    if (type == REPLY_FRAME && !recorder_save_id(&game->recorder))
        store_if_due(game, *body);
    if (!recorder_is_on_record(&game->recorder))
        return REPLY_LATER;
    if (type == REPLY_SNAPSHOT)
        taken = take_snapshot(game, body);
    else if (type == REPLY_FRAME)
        taken = take_frame(game, body);
    else if (type == REPLY_OPTIONS)
        taken = take_options(game, body);
    else if (type == REPLY_OUTCOME)
        taken = take_outcome(game, body);
    return taken ? REPLY_TAKEN : REPLY_GARBAGE;
}

static void on_lost(void *owner, const char *reason)
{
    struct live_game *game = owner;

    log_line("game %" PRId64 ": its process %s", recorder_save_id(&game->recorder), reason);
    game->process = NULL;
    game->losses++;
    publish(game, ON_PROCESS_LOST, 0);
    if (!game->controller || game->losses == MOST_LOSSES) {
        give_up(game, keeps_crashing);
        return;
    }
    start_resume(game, DELAY_AFTER_LOSS_MS);
    game->controller->events->notice(game->controller,
                                     "Your game's process stopped, and was restarted. Nothing is lost.");
}

static void take_process(struct live_game *game, const struct resume_result *result)
{
    static const struct process_events events = {on_reply, on_lost};

    game->process = result->process;
    process_hand_over(game->process, &events, game);
    recorder_resume(&game->recorder, result->from, result->reached);
    set_state(game, LIVE_GAME_SHOWING);
    process_request(game->process, REQUEST_SHOW, NULL, 0);
    if (result->rewound) {
        game->waking = false;
        game->controller->events->notice(game->controller,
                                         "A key crashed the game, so it has gone back to just before that key.");
    }
}

static void on_resumed(void *owner, const struct resume_result *result)
{
    struct live_game *game = owner;

    game->resume = NULL;
    if (result->unreadable) {
        set_state(game, LIVE_GAME_ENDING);
        recorder_set_aside(&game->recorder, on_set_aside);
    } else if (result->end == FORWARD_READY) {
        take_process(game, result);
    } else if (result->end == FORWARD_FINISHED) {
        take_outcome(game, result->outcome);
    }
    if (game->state != LIVE_GAME_RESUMING)
        return;
    log_line("game %" PRId64 ": %s", recorder_save_id(&game->recorder),
             result->end == FORWARD_UNSTARTED       ? "no sandboxed process could be started"
             : result->end == FORWARD_UNKNOWN_RULES ? "this rogue-game does not have its version of the rules"
                                                    : "it cannot be resumed");
    give_up(game, "The game cannot be started just now. Nothing is lost: please try again.");
}

static void start_resume(struct live_game *game, int delay_ms)
{
    struct resume_request request = {recorder_save_id(&game->recorder),
                                     recorder_copy_unstored(&game->recorder),
                                     game->unseen_from,
                                     delay_ms,
                                     on_resumed,
                                     game,
                                     game->controller->address};

    set_state(game, LIVE_GAME_RESUMING);
    game->active_at = clock_ms();
    game->resume = resume_start(game->games, &request);
}

static struct live_game *create(struct games *games, struct address *payer, struct player *player, int mode,
                                uint32_t dungeon)
{
    struct live_game *game = allocate(sizeof *game);
    struct origin origin = {.rules = RULES_VERSION,
                            .kind = mode == MODE_NUMBERED ? DUNGEON_NUMBERED : DUNGEON_OWN,
                            .dungeon = dungeon,
                            .options = player->preferences.options};

    game->games = games;
    game->recorder = (struct recorder){
        .writer = games->storage->writer, .player = player_hold(player), .save = accounts_save(&player->account, mode)};
    game->unseen_from = NOTHING_UNSEEN;
    view_clear(&game->view);
    TAILQ_INSERT_TAIL(&games->live, game, link);
    LIST_INSERT_HEAD(&player->games, game, in_player);
    if (!recorder_save_id(&game->recorder)) {
        randombytes_buf(origin.seed, sizeof origin.seed);
        recorder_raise_limit(&game->recorder, settings_of(game));
        recorder_begin(&game->recorder, payer, &origin);
    }
    publish(game, ON_GAME_OPENED, 0);
    return game;
}

struct live_game *live_game_of(const struct player *player, int mode)
{
    struct live_game *game;

    LIST_FOREACH (game, &player->games, in_player)
        if (game->recorder.save.mode == mode)
            break;
    return game;
}

void live_game_open(struct games *games, struct player *player, int mode, uint32_t dungeon,
                    struct controller *controller)
{
    struct live_game *game = live_game_of(player, mode);
    struct controller *former;

    if (!game)
        game = create(games, controller->address, player, mode, dungeon);
    former = detach(game);
    game->controller = controller;
    controller->game = game;
    recorder_note_drop(&game->recorder, SAVE_OPEN);
    if (former)
        former->events->taken(former);
    if (game->state == LIVE_GAME_ASLEEP)
        start_resume(game, 0);
    else if (game->state == LIVE_GAME_READY)
        send_pending_input(game);
}

void live_game_leave(struct controller *controller, bool line_dropped)
{
    struct live_game *game = controller->game;

    if (!game)
        return;
    detach(game);
    if (game->state == LIVE_GAME_ENDING)
        return;
    recorder_note_drop(&game->recorder, line_dropped ? time(NULL) : 0);
    if (game->state != LIVE_GAME_THINKING)
        close_game(game);
}

void live_game_save(struct controller *controller)
{
    recorder_store(&controller->game->recorder);
    live_game_leave(controller, false);
}

void live_game_stop(struct live_game *game, const char *text)
{
    struct controller *controller = game->controller;

    live_game_save(controller);
    controller->events->stopped(controller, text);
}

void live_game_discard(struct live_game *game, const char *text)
{
    if (game->state != LIVE_GAME_ENDING)
        give_up(game, text);
}

void live_game_wake(struct live_game *game)
{
    if (game->state != LIVE_GAME_ASLEEP)
        return;
    game->waking = true;
    start_resume(game, 0);
}

static void send_pending_input_soon(struct live_game *game)
{
    live_game_wake(game);
    if (game->state == LIVE_GAME_READY)
        send_pending_input(game);
}

void live_game_resign(struct live_game *game)
{
    game->resigning = true;
    send_pending_input_soon(game);
}

void live_game_enter_wizard_mode(struct live_game *game)
{
    game->wizard_pending = true;
    send_pending_input_soon(game);
}

void live_game_tick(struct live_game *game)
{
    int64_t limit_ms = (int64_t)settings_of(game)->sleep_seconds * 1000;

    if (game->state == LIVE_GAME_RESUMING && !game->has_view && db_writer_is_failing(game->recorder.writer)) {
        give_up(game, PLAY_PAUSED_TEXT);
    } else if (game->state == LIVE_GAME_READY && game->slowed) {
        send_pending_input(game);
        if (live_game_takes_input(game))
            game->controller->events->ready(game->controller);
    } else if (game->state == LIVE_GAME_READY && limit_ms > 0 && clock_ms() - game->active_at >= limit_ms) {
        stop_process(game);
        set_state(game, LIVE_GAME_ASLEEP);
    }
}
