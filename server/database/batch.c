#include "server/database/batch.h"

#include "protocol/text.h"
#include "scores/saves.h"
#include "server/base/clock.h"
#include "server/database/damage.h"
#include <errno.h>
#include <inttypes.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>

enum { STEPS_PER_YIELD = 16, MOST_YIELDING_MS = 100 };

struct batch {
    struct database *database;
    struct set_aside *aside;
    struct notes notes;
    struct jobs *jobs;
    uint64_t journal_end;
    bool marks_journal;
    int64_t started_at;
    int steps;
};

/* How an attempt ends. Each retry leaves one more thing out, or mends one, so they cannot go on for ever. */
enum attempt_end { ATTEMPT_WHOLE, ATTEMPT_TRY_AGAIN };

static void check_file(struct batch *batch, bool written)
{
    if (!written)
        database_fail_for_now(batch->database, "set-aside: %s", strerror(errno));
}

static void roll_back(struct batch *batch, char error[static DATABASE_ERROR_SIZE])
{
    text_copy(error, DATABASE_ERROR_SIZE, database_error(batch->database));
    database_commit(batch->database);
}

static void give_up_note(struct batch *batch, const struct note *note, const char *error)
{
    if (set_aside_holds(batch->aside, note))
        return;
    if (!set_aside_claim(batch->aside, note))
        abort(); /* Out of memory. */
    damage_report(batch->aside, "cannot store %s %" PRId64 " (%s): it is set aside",
                  note->kind == NOTE_ACCOUNT ? "player" : "game", note->id, error);
}

/*
 * A game that wakes on this thread's processor would wait for the whole batch. On a busy machine each yield can cost
 * milliseconds, so a batch that has taken long enough stops yielding.
 */
static void yield_now_and_then(struct batch *batch)
{
    batch->steps++;
    if (batch->steps % STEPS_PER_YIELD == 0 && clock_ms() - batch->started_at < MOST_YIELDING_MS)
        sched_yield();
}

static enum attempt_end store_notes(struct batch *batch)
{
    char error[DATABASE_ERROR_SIZE];

    for (size_t i = 0; i < batch->notes.count && !database_failed(batch->database); i++) {
        const struct note *note = &batch->notes.items[i];

        yield_now_and_then(batch);
        if (set_aside_holds(batch->aside, note))
            set_aside_claim(batch->aside, note); /* A new game of a player who is set aside takes its inputs along. */
        else
            note_store(note, batch->database);
        if (database_is_damaged(batch->database)) {
            roll_back(batch, error);
            give_up_note(batch, note, error);
            return ATTEMPT_TRY_AGAIN;
        }
    }
    return ATTEMPT_WHOLE;
}

/* The server itself knows how far it has drained. Only a start after a crash will miss the mark. */
static enum attempt_end mark_journal(struct batch *batch)
{
    char error[DATABASE_ERROR_SIZE];

    if (!batch->marks_journal || database_failed(batch->database))
        return ATTEMPT_WHOLE;
    journal_mark_drained(batch->database, batch->journal_end);
    if (!database_is_damaged(batch->database))
        return ATTEMPT_WHOLE;
    roll_back(batch, error);
    damage_report(batch->aside, "cannot note how far the journal is drained (%s)", error);
    batch->marks_journal = false;
    return ATTEMPT_TRY_AGAIN;
}

/* A bad snapshot fails whatever replaces or deletes it, and no game needs one. The search is slow, but seldom run. */
static bool discard_bad_snapshots(struct batch *batch)
{
    if (!saves_renew_damaged_snapshots(batch->database))
        return false;
    damage_report(batch->aside, "the snapshots were discarded, so each game resumes once from its seed");
    return true;
}

static enum attempt_end run_jobs(struct batch *batch)
{
    char error[DATABASE_ERROR_SIZE];

    for (struct job *job = STAILQ_FIRST(batch->jobs); job; job = STAILQ_NEXT(job, link)) {
        if (job->damaged || database_failed(batch->database))
            continue;
        yield_now_and_then(batch);
        job->run(job, batch->database);
        if (database_is_damaged(batch->database)) {
            bool is_news;

            roll_back(batch, error);
            is_news = damage_report_job(batch->aside, job, error);
            job->damaged = is_news && !job->skips_saves ? !discard_bad_snapshots(batch) : true;
            return ATTEMPT_TRY_AGAIN;
        }
    }
    return ATTEMPT_WHOLE;
}

/* They must be on the disk before the journal forgets them. */
static void write_set_aside(struct batch *batch)
{
    for (size_t i = 0; i < batch->notes.count && !database_failed(batch->database); i++)
        if (set_aside_holds(batch->aside, &batch->notes.items[i]))
            check_file(batch, set_aside_add(batch->aside, &batch->notes.items[i]));
    if (!database_failed(batch->database))
        check_file(batch, set_aside_sync(batch->aside));
}

static enum attempt_end attempt(struct batch *batch)
{
    database_begin(batch->database, true);
    if (store_notes(batch) == ATTEMPT_TRY_AGAIN)
        return ATTEMPT_TRY_AGAIN;
    if (mark_journal(batch) == ATTEMPT_TRY_AGAIN)
        return ATTEMPT_TRY_AGAIN;
    if (run_jobs(batch) == ATTEMPT_TRY_AGAIN)
        return ATTEMPT_TRY_AGAIN;
    write_set_aside(batch);
    database_commit(batch->database);
    return ATTEMPT_WHOLE;
}

/* For damage that stops a transaction from beginning, or from being committed. */
static void give_up_all(struct batch *batch)
{
    char error[DATABASE_ERROR_SIZE];

    roll_back(batch, error);
    for (size_t i = 0; i < batch->notes.count; i++)
        give_up_note(batch, &batch->notes.items[i], error);
    for (struct job *job = STAILQ_FIRST(batch->jobs); job; job = STAILQ_NEXT(job, link)) {
        damage_report_job(batch->aside, job, error);
        job->damaged = true;
    }
    database_forget_failure(batch->database);
    write_set_aside(batch);
}

bool batch_commit(const struct data_files *files, uint64_t journal_end, struct jobs *jobs)
{
    struct batch batch = {files->database, files->set_aside, .jobs = jobs, .journal_end = journal_end,
                          .started_at = clock_ms()};

    for (struct job *job = STAILQ_FIRST(jobs); job; job = STAILQ_NEXT(job, link))
        job->damaged = false;
    if (!journal_read(files->journal, journal_end, &batch.notes))
        abort(); /* Out of memory. */
    batch.marks_journal = journal_drained(files->journal) < journal_end;
    while (attempt(&batch) == ATTEMPT_TRY_AGAIN)
        continue;
    if (database_is_damaged(batch.database))
        give_up_all(&batch);
    notes_free(&batch.notes);
    return !database_failed(batch.database);
}
