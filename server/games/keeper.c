#include "server/games/keeper.h"

#include "protocol/wire.h"
#include "scores/results.h"
#include "server/core/clock.h"
#include "server/core/memory.h"
#include "server/core/storage.h"
#include "server/players/player.h"
#include "server/server.h"
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* A thousand inputs replay in about the time that it takes to start a process. */
enum { SNAPSHOT_INTERVAL = 1000, LONGEST_DELAY_MS = 3600 * 1000 };

struct update {
    struct task task;
    int64_t save, dropped;
    struct mark mark;
    size_t size;
    uint8_t snapshot[];
};

struct finish {
    struct task task;
    struct keeper *keeper;
    void (*done)(struct keeper *, const struct outcome *, int64_t game);
    int64_t save, game, ended;
    struct outcome outcome;
};

static struct saved_game *saved_game(const struct keeper *keeper)
{
    return &keeper->player->account.saves[keeper->numbered];
}

int64_t keeper_save(const struct keeper *keeper)
{
    return saved_game(keeper)->id;
}

static void append(struct blob *blob, const uint8_t *bytes, size_t size)
{
    if (size == 0)
        return;
    blob->bytes = require(realloc(blob->bytes, blob->size + size));
    memcpy(blob->bytes + blob->size, bytes, size);
    blob->size += size;
}

void keeper_begin(struct keeper *keeper, struct origin *origin)
{
    uint8_t bytes[ORIGIN_MAX_SIZE];
    struct wire wire = wire_writer(bytes, sizeof bytes);

    origin_transfer(&wire, origin);
    append(&keeper->unstored.origin, bytes, wire.used);
    if (player_is_stored(keeper->player))
        keeper_store(keeper);
}

void keeper_store(struct keeper *keeper)
{
    struct storage *storage = keeper->server->storage;
    struct recording *unstored = &keeper->unstored;

    if (unstored->origin.size == 0)
        return;
    player_store(keeper->player);
    *saved_game(keeper) =
        (struct saved_game){.id = storage_add_save(storage, keeper->player->account.id, keeper->numbered,
                                                   unstored->origin.bytes, unstored->origin.size),
                            .dropped = SAVE_OPEN};
    if (unstored->inputs.size > 0)
        storage_add_inputs(storage, keeper_save(keeper), 0, unstored->inputs.bytes, unstored->inputs.size);
    recording_free(unstored);
}

bool keeper_is_full(const struct keeper *keeper)
{
    return keeper->unstored.inputs.size + 2 * INPUT_MAX_SIZE > JOURNAL_MOST_INPUT_BYTES;
}

struct recording keeper_copy_unstored(const struct keeper *keeper)
{
    struct recording copy = {0};

    append(&copy.origin, keeper->unstored.origin.bytes, keeper->unstored.origin.size);
    append(&copy.inputs, keeper->unstored.inputs.bytes, keeper->unstored.inputs.size);
    return copy;
}

size_t keeper_add(struct keeper *keeper, struct input *input, uint8_t bytes[static INPUT_MAX_SIZE])
{
    struct wire wire = wire_writer(bytes, INPUT_MAX_SIZE);
    int64_t now = clock_ms();

    input->delay_ms = keeper->last_input_at ? MIN(now - keeper->last_input_at, LONGEST_DELAY_MS) : 0;
    keeper->last_input_at = now;
    input_transfer(&wire, input);
    if (keeper_save(keeper))
        storage_add_inputs(keeper->server->storage, keeper_save(keeper), keeper->end.bytes, bytes, wire.used);
    else
        append(&keeper->unstored.inputs, bytes, wire.used);
    keeper->end = (struct mark){keeper->end.inputs + 1, keeper->end.bytes + wire.used};
    return wire.used;
}

void keeper_resume(struct keeper *keeper, struct mark end)
{
    keeper->end = end;
    keeper->snapshot_inputs = end.inputs - end.inputs % SNAPSHOT_INTERVAL;
    if (!keeper_save(keeper))
        keeper->unstored.inputs.size = end.bytes;
}

bool keeper_wants_snapshot(const struct keeper *keeper)
{
    return keeper->end.inputs / SNAPSHOT_INTERVAL > keeper->snapshot_inputs / SNAPSHOT_INTERVAL;
}

static void run_update(struct task *task, struct database *database)
{
    const struct update *update = CONTAINER_OF(task, struct update, task);

    if (update->size > 0)
        saves_set_snapshot(database, update->save, update->mark, update->snapshot, update->size);
    else
        saves_set_dropped(database, update->save, update->dropped);
}

/* Neither kind of update is needed to keep the game, so neither insists. */
static void submit_update(struct keeper *keeper, const uint8_t *snapshot, size_t size)
{
    struct update *update = allocate(sizeof *update + size);

    *update = (struct update){
        {.kind = TASK_WRITE, .run = run_update}, keeper_save(keeper), saved_game(keeper)->dropped, keeper->end, size};
    if (size > 0)
        memcpy(update->snapshot, snapshot, size);
    storage_submit(keeper->server->storage, &update->task);
}

void keeper_add_snapshot(struct keeper *keeper, const uint8_t *bytes, size_t size)
{
    keeper->snapshot_inputs = keeper->end.inputs;
    submit_update(keeper, bytes, size);
}

void keeper_note_drop(struct keeper *keeper, int64_t dropped)
{
    if (!keeper_save(keeper) || saved_game(keeper)->dropped == dropped)
        return;
    saved_game(keeper)->dropped = dropped;
    submit_update(keeper, NULL, 0);
}

static void run_finish(struct task *task, struct database *database)
{
    struct finish *finish = CONTAINER_OF(task, struct finish, task);

    if (finish->save)
        finish->game = results_finish(database, finish->save, &finish->outcome, finish->ended);
}

static void on_finished(struct task *task)
{
    struct finish *finish = CONTAINER_OF(task, struct finish, task);

    *saved_game(finish->keeper) = (struct saved_game){0};
    finish->done(finish->keeper, &finish->outcome, finish->game);
    free(finish);
}

void keeper_finish(struct keeper *keeper, const struct outcome *outcome,
                   void (*done)(struct keeper *, const struct outcome *, int64_t game))
{
    struct finish *finish = allocate(sizeof *finish);

    *finish = (struct finish){{.kind = TASK_INSISTENT, .run = run_finish, .done = on_finished},
                              keeper,
                              done,
                              keeper_save(keeper),
                              0,
                              time(NULL),
                              *outcome};
    storage_submit(keeper->server->storage, &finish->task);
}
