#include "server/games/input_fetch.h"

#include "protocol/channel/record.h"
#include "scores/recordings.h"
#include "server/base/memory.h"
#include "server/database/db_reader.h"
#include <stdlib.h>

enum { LOOKAHEAD = 2 * INPUT_MAX_SIZE };

struct input_fetch {
    struct recording *recording; /* NULL once cancelled. */
    void (*done)(void *owner, enum fetch_result result);
    void *owner;

    /* The reader's, until the job is done. */
    struct job job;
    int64_t save, game;
    uint32_t offset;
    struct blob inputs;
    enum inputs_read read;
};

bool input_window_holds(const struct recording *recording, uint32_t offset)
{
    if (offset < recording->window_start)
        return false;
    return !recording->has_more || (size_t)offset + LOOKAHEAD <= recording->window_start + recording->inputs.size;
}

struct wire input_window_at(const struct recording *recording, uint32_t offset)
{
    size_t skip = offset - recording->window_start;

    if (offset < recording->window_start || skip >= recording->inputs.size)
        return wire_reader("", 0);
    return wire_reader(recording->inputs.bytes + skip, recording->inputs.size - skip);
}

static void read_inputs(struct job *job, struct database *database)
{
    struct input_fetch *fetch = CONTAINER_OF(job, struct input_fetch, job);

    do {
        uint32_t offset = fetch->offset + (uint32_t)fetch->inputs.size;

        fetch->read = fetch->game ? recordings_read_inputs(database, fetch->game, offset, &fetch->inputs)
                                  : saves_read_inputs(database, fetch->save, offset, &fetch->inputs);
    } while (fetch->read == INPUTS_MORE && fetch->inputs.size < LOOKAHEAD && !database_failed(database));
}

static void on_read(struct job *job)
{
    struct input_fetch *fetch = CONTAINER_OF(job, struct input_fetch, job);
    struct recording *recording = fetch->recording;
    enum fetch_result result = fetch->read == INPUTS_GONE ? FETCH_GONE : FETCH_DONE;

    if (!job->succeeded)
        result = job->damaged ? FETCH_DAMAGED : FETCH_FAILED;
    if (recording && result == FETCH_DONE) {
        free(recording->inputs.bytes);
        recording->inputs = fetch->inputs;
        recording->window_start = fetch->offset;
        recording->has_more = fetch->read == INPUTS_MORE;
    } else {
        free(fetch->inputs.bytes);
    }
    if (recording)
        fetch->done(fetch->owner, result);
    free(fetch);
}

struct input_fetch *input_fetch_start(struct db_reader *reader, struct recording *recording, uint32_t offset,
                                      void (*done)(void *owner, enum fetch_result result), void *owner)
{
    struct input_fetch *fetch = allocate(sizeof *fetch);

    *fetch = (struct input_fetch){recording,
                                  done,
                                  owner,
                                  .job = {.run = read_inputs, .done = on_read},
                                  .save = recording->save,
                                  .game = recording->game,
                                  .offset = offset};
    fetch->job.purpose = fetch->game ? "read the recording of finished game" : "resume game";
    fetch->job.subject = fetch->game ? fetch->game : fetch->save;
    db_reader_submit(reader, &fetch->job);
    return fetch;
}

void input_fetch_cancel(struct input_fetch *fetch)
{
    if (fetch)
        fetch->recording = NULL;
}
