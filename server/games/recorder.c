#include "server/games/recorder.h"

#include "protocol/wire.h"
#include "scores/live_numbers.h"
#include "scores/results.h"
#include "server/base/clock.h"
#include "server/base/memory.h"
#include "server/base/settings.h"
#include "server/database/db_writer.h"
#include "server/net/address.h"
#include "server/players/player.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* A thousand inputs replay in about the time that it takes to start a process. */
enum { SNAPSHOT_INTERVAL = 1000, LONGEST_DELAY_MS = 3600 * 1000 };

/* One frame of a screen. Finer timing could not be seen, and would take a quarter more room. */
enum { DELAY_UNIT_MS = 16 };

enum { MEGABYTE = 1000 * 1000, INPUTS_TO_FINISH_TURN = 1000, BYTES_TO_FINISH_TURN = 4096 };

/* What a stored limit of 0 stands for. A game that has these costs no write to say so. */
static const struct mark usual_limit = {2000000, 8 * MEGABYTE};

static void submit_update(struct recorder *recorder, const uint8_t *snapshot, size_t size);

struct update {
    struct job job;
    struct saved_game save;
    struct mark mark;
    size_t size;
    uint8_t snapshot[];
};

struct finish {
    struct job job;
    struct recorder *recorder;
    recorder_finished *done;
    int64_t save, game, ended;
    bool has_outcome, met_damage;
    struct outcome outcome;
};

static void update_account(const struct recorder *recorder)
{
    accounts_put_save(&recorder->player->account, recorder->save);
}

int64_t recorder_save_id(const struct recorder *recorder)
{
    return recorder->save.id;
}

static void run_reserve(struct job *job, struct database *database)
{
    live_numbers_reserve(database, job->subject);
}

static void free_job(struct job *job)
{
    free(job);
}

int64_t recorder_number(struct recorder *recorder)
{
    struct job *job;

    if (recorder->save.id)
        return recorder->save.id;
    if (recorder->reserved_id)
        return recorder->reserved_id;
    recorder->reserved_id = db_writer_new_save_id(recorder->writer);
    job = allocate(sizeof *job);
    *job = (struct job){
        .run = run_reserve, .done = free_job, .purpose = "reserve a number for game", .subject = recorder->reserved_id};
    db_writer_submit(recorder->writer, job);
    return recorder->reserved_id;
}

static void append(struct blob *blob, const uint8_t *bytes, size_t size)
{
    if (size == 0)
        return;
    blob->bytes = require(realloc(blob->bytes, blob->size + size));
    memcpy(blob->bytes + blob->size, bytes, size);
    blob->size += size;
}

void recorder_begin(struct recorder *recorder, struct address *payer, struct origin *origin)
{
    uint8_t bytes[ORIGIN_MAX_SIZE];
    struct wire wire = wire_writer(bytes, sizeof bytes);

    origin_transfer(&wire, origin);
    address_spend(payer, ALLOW_STORED_BYTES, GAME_COST);
    append(&recorder->unstored.origin, bytes, wire.used);
    if (player_is_stored(recorder->player))
        recorder_store(recorder);
}

static struct mark stored_limit(const struct recorder *recorder)
{
    return recorder->save.limit.inputs > 0 ? recorder->save.limit : usual_limit;
}

static void store_limit(struct recorder *recorder)
{
    struct mark stored = stored_limit(recorder);

    if (!recorder_save_id(recorder) ||
        (stored.inputs == recorder->limit.inputs && stored.bytes == recorder->limit.bytes))
        return;
    recorder->save.limit = recorder->limit;
    update_account(recorder);
    submit_update(recorder, NULL, 0);
}

void recorder_raise_limit(struct recorder *recorder, const struct settings *settings)
{
    recorder->limit.inputs = MAX(recorder->limit.inputs, (uint32_t)settings->max_inputs);
    recorder->limit.bytes = MAX(recorder->limit.bytes, (uint32_t)settings->max_megabytes * MEGABYTE);
    store_limit(recorder);
}

bool recorder_is_at_limit(const struct recorder *recorder)
{
    return recorder->end.inputs >= recorder->limit.inputs ||
           recorder->end.bytes + BYTES_TO_FINISH_TURN >= recorder->limit.bytes;
}

bool recorder_may_finish_turn(const struct recorder *recorder)
{
    return recorder->end.inputs < recorder->limit.inputs + INPUTS_TO_FINISH_TURN &&
           recorder->end.bytes + INPUT_MAX_SIZE < recorder->limit.bytes;
}

void recorder_store(struct recorder *recorder)
{
    struct recording *unstored = &recorder->unstored;

    if (unstored->origin.size == 0)
        return;
    player_store(recorder->player);
    recorder->save.id = recorder->reserved_id ? recorder->reserved_id : db_writer_new_save_id(recorder->writer);
    db_writer_add_save(recorder->writer, recorder->save.id, recorder->player->account.id, recorder->save.mode,
                       unstored->origin.bytes, unstored->origin.size);
    recorder->save.dropped = SAVE_OPEN;
    recorder->save.played = accounts_next_played(&recorder->player->account);
    update_account(recorder);
    if (recorder->save.bot_played)
        db_writer_add_bot_played(recorder->writer, recorder_save_id(recorder));
    if (unstored->inputs.size > 0)
        db_writer_add_inputs(recorder->writer, recorder_save_id(recorder), 0, unstored->inputs.bytes,
                             unstored->inputs.size);
    recording_free(unstored);
    store_limit(recorder);
    recorder->journal_position = db_writer_position(recorder->writer);
}

void recorder_note_bot(struct recorder *recorder)
{
    if (recorder->save.bot_played)
        return;
    recorder->save.bot_played = true;
    if (!recorder_save_id(recorder))
        return;
    db_writer_add_bot_played(recorder->writer, recorder_save_id(recorder));
    update_account(recorder);
}

bool recorder_is_on_record(const struct recorder *recorder)
{
    return db_writer_has_recorded(recorder->writer, recorder->journal_position);
}

bool recorder_is_full(const struct recorder *recorder)
{
    return recorder->unstored.inputs.size + 2 * INPUT_MAX_SIZE > JOURNAL_MOST_INPUT_BYTES;
}

struct recording recorder_copy_unstored(const struct recorder *recorder)
{
    struct recording copy = {0};

    append(&copy.origin, recorder->unstored.origin.bytes, recorder->unstored.origin.size);
    append(&copy.inputs, recorder->unstored.inputs.bytes, recorder->unstored.inputs.size);
    return copy;
}

size_t recorder_add(struct recorder *recorder, struct address *payer, struct input *input,
                    uint8_t bytes[static INPUT_MAX_SIZE])
{
    struct wire wire = wire_writer(bytes, INPUT_MAX_SIZE);
    int64_t now = clock_ms() / DELAY_UNIT_MS * DELAY_UNIT_MS;

    input->delay_ms = recorder->last_input_at ? MIN(now - recorder->last_input_at, LONGEST_DELAY_MS) : 0;
    recorder->last_input_at = now;
    input_transfer(&wire, input);
    /* Half as much again, for the heads of rows and the unused ends of pages. */
    address_spend(payer, ALLOW_STORED_BYTES, (int)(wire.used + wire.used / 2));
    if (recorder_save_id(recorder)) {
        db_writer_add_inputs(recorder->writer, recorder_save_id(recorder), recorder->end.bytes, bytes, wire.used);
        recorder->journal_position = db_writer_position(recorder->writer);
    } else {
        append(&recorder->unstored.inputs, bytes, wire.used);
    }
    recorder->end = (struct mark){recorder->end.inputs + 1, recorder->end.bytes + wire.used};
    return wire.used;
}

void recorder_resume(struct recorder *recorder, struct mark snapshot, struct mark end)
{
    recorder->end = end;
    if (recorder->limit.inputs == 0)
        recorder->limit = stored_limit(recorder);
    if (end.bytes > recorder->limit.bytes) /* It is from before there was a limit on bytes. */
        recorder->limit.bytes += end.bytes;
    recorder->snapshot_inputs = snapshot.inputs;
    if (!recorder_save_id(recorder))
        recorder->unstored.inputs.size = end.bytes;
}

bool recorder_wants_snapshot(const struct recorder *recorder)
{
    return recorder->end.inputs / SNAPSHOT_INTERVAL > recorder->snapshot_inputs / SNAPSHOT_INTERVAL;
}

static void run_update(struct job *job, struct database *database)
{
    const struct update *update = CONTAINER_OF(job, struct update, job);

    if (update->size > 0)
        saves_set_snapshot(database, update->save.id, update->mark, update->snapshot, update->size);
    else
        saves_set_state(database, &update->save);
}

static void free_update(struct job *job)
{
    free(CONTAINER_OF(job, struct update, job));
}

/* The game is safe without either kind of update, so one that fails is not tried again. */
static void submit_update(struct recorder *recorder, const uint8_t *snapshot, size_t size)
{
    struct update *update = allocate(sizeof *update + size);

    *update = (struct update){
        {.run = run_update, .done = free_update, .purpose = "update game", .subject = recorder_save_id(recorder)},
        recorder->save,
        recorder->end,
        size};
    if (size > 0)
        memcpy(update->snapshot, snapshot, size);
    db_writer_submit(recorder->writer, &update->job);
}

void recorder_add_snapshot(struct recorder *recorder, struct address *payer, const uint8_t *bytes, size_t size)
{
    if (recorder->snapshot_inputs == 0) /* Later ones take its place. */
        address_spend(payer, ALLOW_STORED_BYTES, (int)size);
    recorder->snapshot_inputs = recorder->end.inputs;
    submit_update(recorder, bytes, size);
}

void recorder_note_drop(struct recorder *recorder, int64_t dropped)
{
    int64_t played = accounts_next_played(&recorder->player->account);

    if (!recorder_save_id(recorder) || (recorder->save.dropped == dropped && recorder->save.played == played - 1))
        return;
    recorder->save.dropped = dropped;
    recorder->save.played = played;
    update_account(recorder);
    submit_update(recorder, NULL, 0);
}

static struct set_aside *set_aside_of(const struct finish *finish)
{
    return db_writer_set_aside(finish->recorder->writer);
}

static void conclude(struct job *job)
{
    struct finish *finish = CONTAINER_OF(job, struct finish, job);

    finish->recorder->save.id = 0;
    update_account(finish->recorder);
    finish->done(finish->recorder, &finish->outcome, finish->game);
    free(finish);
}

/* The file is enough. If the database cannot free the player's place too, their next game is set aside in its turn. */
static void run_set_aside(struct job *job, struct database *database)
{
    struct finish *finish = CONTAINER_OF(job, struct finish, job);
    uint8_t packed[OUTCOME_MAX_SIZE];
    struct wire wire = wire_writer(packed, sizeof packed);
    struct note note = {NOTE_END, finish->save, finish->ended, .bytes = packed};

    if (finish->has_outcome)
        outcome_transfer(&wire, &finish->outcome);
    note.size = wire.used;
    if (!set_aside_add(set_aside_of(finish), &note))
        database_fail_for_now(database, "set-aside: %s", strerror(errno));
    saves_set_aside(database, finish->save);
}

static void set_aside(struct finish *finish)
{
    finish->game = GAME_SET_ASIDE;
    finish->job = (struct job){
        .run = run_set_aside, .done = conclude, .retry = true, .purpose = "put away game", .subject = finish->save};
    db_writer_submit(finish->recorder->writer, &finish->job);
}

static void run_finish(struct job *job, struct database *database)
{
    struct finish *finish = CONTAINER_OF(job, struct finish, job);

    if (!finish->save)
        return;
    if (set_aside_holds_save(set_aside_of(finish), finish->save))
        database_fail(database, "its keys are set aside");
    if (finish->met_damage)
        finish->game = results_store(database, finish->save, &finish->outcome, finish->ended);
    else
        finish->game = results_finish(database, finish->save, &finish->outcome, finish->ended);
}

static void on_finished(struct job *job)
{
    struct finish *finish = CONTAINER_OF(job, struct finish, job);

    if (!job->damaged || !finish->save) {
        conclude(job);
    } else if (finish->met_damage) {
        set_aside(finish);
    } else {
        finish->met_damage = true;
        db_writer_submit(finish->recorder->writer, job);
    }
}

static struct finish *new_finish(struct recorder *recorder, recorder_finished *done)
{
    struct finish *finish = allocate(sizeof *finish);

    *finish =
        (struct finish){.recorder = recorder, .done = done, .save = recorder_save_id(recorder), .ended = time(NULL)};
    return finish;
}

void recorder_finish(struct recorder *recorder, const struct outcome *outcome, recorder_finished *done)
{
    struct finish *finish = new_finish(recorder, done);

    finish->has_outcome = true;
    finish->outcome = *outcome;
    finish->job = (struct job){
        .run = run_finish, .done = on_finished, .retry = true, .purpose = "finish game", .subject = finish->save};
    db_writer_submit(recorder->writer, &finish->job);
}

void recorder_set_aside(struct recorder *recorder, recorder_finished *done)
{
    set_aside(new_finish(recorder, done));
}
