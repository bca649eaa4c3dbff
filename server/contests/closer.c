#include "server/contests/closer.h"

#include "scores/entrants.h"
#include "server/base/clock.h"
#include "server/base/log.h"
#include "server/base/memory.h"
#include "server/database/db_reader.h"
#include "server/games/games.h"
#include "server/games/live_game.h"
#include "server/players/player.h"
#include <inttypes.h>
#include <stdlib.h>

/* A game that will not resume is tried for this long, and is then left out, so that the rest can have a result. */
enum { SLOTS = 4, REST_AFTER_FAILURE_MS = 5000, GIVE_UP_AFTER_MS = 10 * 60 * 1000 };

/* It plays the part of the player, and is free while it has no game. */
struct closing_game {
    struct controller controller;
    struct closer *closer;
};

struct closer {
    struct games *games;
    struct players *players;
    struct contest contest;
    struct closing_game slots[SLOTS];
    int64_t resting_until, progress_at;
    bool reading, halted, done;

    /* A database thread's, while `reading`. It passes over the entrants again and again, until none is playing. */
    struct job job;
    int64_t after, player, unconfirmed;
    struct account account;
};

static struct closing_game *free_slot(struct closer *closer)
{
    for (struct closing_game *slot = closer->slots; slot < closer->slots + SLOTS; slot++)
        if (!slot->controller.game)
            return slot;
    return NULL;
}

static bool has_games(const struct closer *closer)
{
    for (int i = 0; i < SLOTS; i++)
        if (closer->slots[i].controller.game)
            return true;
    return false;
}

static void read_next(struct job *job, struct database *database)
{
    struct closer *closer = CONTAINER_OF(job, struct closer, job);

    closer->account.id = 0;
    closer->player = entrants_next_playing(database, closer->contest.id, closer->after);
    if (closer->player)
        accounts_find_by_id(database, closer->player, &closer->account);
    else
        closer->unconfirmed = contests_unconfirmed_game(database, closer->contest.id);
}

/* One that is being played is ended where it is, with its player looking on. */
static void end_saved_game(struct closer *closer)
{
    struct player *player = player_from_account(closer->players, &closer->account);
    struct controller *controller = &free_slot(closer)->controller;
    int mode = closer->contest.id;

    if (accounts_save(&player->account, mode).id && !live_game_of(player, mode)) {
        live_game_open(closer->games, player, mode, 0, controller);
        live_game_resign(controller->game);
    }
    player_release(player);
}

static void end_pass(struct closer *closer)
{
    bool met_games = closer->after != 0, is_overdue = clock_ms() - closer->progress_at > GIVE_UP_AFTER_MS;

    closer->after = 0;
    closer->done = !closer->unconfirmed && !has_games(closer) && (!met_games || is_overdue);
    if (is_overdue && closer->unconfirmed) {
        log_line("contest %s has no result until game %" PRId64 " is confirmed, or taken off by remove-score",
                 closer->contest.name, closer->unconfirmed);
        closer->progress_at = clock_ms();
    } else if (closer->done && met_games) {
        log_line("contest %s closes without the saved games that cannot be resumed", closer->contest.name);
    }
}

static void on_read(struct job *job)
{
    struct closer *closer = CONTAINER_OF(job, struct closer, job);

    closer->reading = false;
    if (closer->halted)
        return;
    if (!job->succeeded) {
        closer->after = MAX(closer->after, closer->player);
        closer->resting_until = clock_ms() + REST_AFTER_FAILURE_MS;
    } else if (closer->player) {
        closer->after = closer->player;
        if (closer->account.id)
            end_saved_game(closer);
        closer_tick(closer);
    } else {
        end_pass(closer);
    }
}

void closer_tick(struct closer *closer)
{
    const struct storage *storage = closer->games->storage;

    if (!db_writer_takes_more(storage->writer)) {
        closer->progress_at = clock_ms();
        return;
    }
    if (closer->reading || closer->halted || closer->done || !free_slot(closer))
        return;
    if (closer->after == 0 && clock_ms() < closer->resting_until)
        return;
    closer->reading = true;
    closer->job = (struct job){.run = read_next, .done = on_read};
    db_reader_submit(storage->bulk_reader, &closer->job);
}

static struct closer *closer_of(struct controller *controller)
{
    return CONTAINER_OF(controller, struct closing_game, controller)->closer;
}

static void ignore(struct controller *controller)
{
    (void)controller;
}

static void ignore_notice(struct controller *controller, const char *text)
{
    (void)controller, (void)text;
}

static void on_ended(struct controller *controller, const struct outcome *outcome, int64_t number)
{
    (void)outcome, (void)number;
    closer_of(controller)->progress_at = clock_ms();
    closer_tick(closer_of(controller));
}

static void on_stopped(struct controller *controller, const char *text)
{
    (void)text;
    closer_of(controller)->resting_until = clock_ms() + REST_AFTER_FAILURE_MS;
}

struct closer *closer_new(struct games *games, struct players *players, const struct contest *contest)
{
    static const struct controller_events events = {.frame = ignore,
                                                    .ready = ignore,
                                                    .notice = ignore_notice,
                                                    .watched = ignore,
                                                    .ended = on_ended,
                                                    .stopped = on_stopped,
                                                    .taken = ignore};
    struct closer *closer = allocate(sizeof *closer);

    *closer = (struct closer){.games = games, .players = players, .contest = *contest, .progress_at = clock_ms()};
    for (int i = 0; i < SLOTS; i++)
        closer->slots[i] = (struct closing_game){{.events = &events}, closer};
    return closer;
}

bool closer_is_done(const struct closer *closer)
{
    return closer->done;
}

void closer_halt(struct closer *closer)
{
    closer->halted = true;
    for (int i = 0; i < SLOTS; i++)
        live_game_leave(&closer->slots[i].controller, false);
}

void closer_free(struct closer *closer)
{
    free(closer);
}
