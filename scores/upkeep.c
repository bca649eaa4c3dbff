#include "scores/upkeep.h"

#include "protocol/text.h"
#include "scores/bots.h"
#include "scores/contests.h"
#include "scores/deletion.h"
#include "scores/recordings.h"
#include "scores/reports/boards.h"
#include <time.h>

/* The commit costs more than the work, if that touches many pages; so there is a limit on both time and pieces. */
enum { STEP_MICROSECONDS = 3000, MOST_PIECES = 64 };

/* Shrinking searches the list of free pages for each one, so a long chore stops for it now and then. */
enum { MOST_FREE_PAGES = 2048 };

static int64_t microseconds(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

static bool shrink_file(struct database *database)
{
    int64_t before = database_number(database, "PRAGMA freelist_count"), after;

    database_run(database, "PRAGMA incremental_vacuum(4)");
    after = database_number(database, "PRAGMA freelist_count");
    return after > 0 && after < before;
}

/* Does one small piece, and returns whether there is more. */
static bool advance(struct database *database, struct chore *chore)
{
    switch (chore->kind) {
    case CHORE_DISCARD_INPUTS:
        return saves_discard_some_inputs(database, chore->subject);
    case CHORE_DISCARD_PIECES:
        return recordings_discard_some_pieces(database, chore->subject);
    case CHORE_DISOWN_GAMES:
    case CHORE_DELETE_RECORDINGS:
    case CHORE_REMOVE_GAMES:
        return deletion_continue(database, chore);
    case CHORE_PUBLISH_CONTEST:
        return contests_publish_next(database, chore->subject, &chore->position);
    case CHORE_MARK_BOT_GAMES:
    case CHORE_UNMARK_BOT_GAMES:
        return bots_continue(database, chore);
    case CHORE_SHIFT_TIES:
        return boards_shift_some_ties(database);
    case CHORE_SHRINK_FILE:
        return shrink_file(database);
    case CHORE_PACK_INPUTS:
        return recordings_pack_more(database, chore->subject, &chore->position);
    case CHORE_CONVERT_FORMAT_1:
        return recordings_convert_next(database, &chore->position);
    default:
        return false;
    }
}

/* A chore that goes through games carries on further along. Any other is given up, which wastes only space. */
static bool skip_damage(struct database *database, struct upkeep *upkeep, struct chore *chore)
{
    bool goes_through_games = chore->kind == CHORE_DISOWN_GAMES || chore->kind == CHORE_DELETE_RECORDINGS ||
                              chore->kind == CHORE_REMOVE_GAMES || chore->kind == CHORE_CONVERT_FORMAT_1 ||
                              chore->kind == CHORE_PUBLISH_CONTEST || chore->kind == CHORE_MARK_BOT_GAMES ||
                              chore->kind == CHORE_UNMARK_BOT_GAMES;

    if (!goes_through_games)
        return false;
    chore->position = upkeep->resume_after;
    return chore->position < database_number(database, "SELECT seq FROM sqlite_sequence WHERE name = 'games'");
}

static bool are_same(const struct chore *a, const struct chore *b)
{
    return a->kind == b->kind && a->subject == b->subject && a->position == b->position;
}

static void store_progress(struct database *database, struct chore chore, bool more)
{
    bool shrinking = chore.kind == CHORE_SHRINK_FILE;

    if (more)
        chores_put(database, chore);
    else
        chores_remove(database, chore);
    if (more || shrinking)
        database_checkpoint_after_commit(database);
    if (!shrinking && database_number(database, "PRAGMA freelist_count") > (more ? MOST_FREE_PAGES : 0) &&
        upkeep_can_shrink(database))
        chores_put(database, (struct chore){.kind = CHORE_SHRINK_FILE});
}

enum chore_kind upkeep_step(struct database *database, struct upkeep *upkeep, bool only_one_piece)
{
    int64_t deadline = microseconds() + STEP_MICROSECONDS;
    struct chore chore = chores_next(database);

    upkeep->attempted = chore;
    for (int i = 0; i < MOST_PIECES && chore.kind != CHORE_NONE; i++) {
        bool is_damaged = are_same(&chore, &upkeep->damaged), more;

        upkeep->attempted = chore;
        more = is_damaged ? skip_damage(database, upkeep, &chore) : advance(database, &chore);
        upkeep->reached = chore.position;
        store_progress(database, chore, more);
        chore = chores_next(database);
        /* A skip is committed at once, since only the latest damage is remembered. */
        if (is_damaged || only_one_piece || microseconds() > deadline)
            break;
    }
    return chore.kind;
}

bool upkeep_note_damage(struct upkeep *upkeep)
{
    const struct chore *chore = &upkeep->attempted;
    bool found_its_game = upkeep->reached > chore->position;
    bool follows_a_skip = chore->position == upkeep->resume_after;

    if (chore->kind == CHORE_NONE || are_same(chore, &upkeep->damaged))
        return false;
    upkeep->stride = !found_its_game && follows_a_skip ? MAX(2 * upkeep->stride, 1) : 1;
    upkeep->resume_after = found_its_game ? upkeep->reached : chore->position + upkeep->stride;
    upkeep->damaged = *chore;
    return true;
}

bool upkeep_can_shrink(struct database *database)
{
    return database_number(database, "PRAGMA auto_vacuum") != 0;
}

bool upkeep_make_shrinkable(const char *path, int64_t most_bytes, char error[static DATABASE_ERROR_SIZE])
{
    struct database *database = database_connect(path, DATABASE_WRITE);
    int64_t used = database_number(database, "SELECT (page_count - freelist_count) * page_size"
                                             " FROM pragma_page_count, pragma_freelist_count, pragma_page_size");
    bool rewrites = !upkeep_can_shrink(database) && used <= most_bytes, failed;

    if (rewrites)
        database_execute(database, "PRAGMA temp_store = FILE; VACUUM");
    failed = database_failed(database);
    text_copy(error, DATABASE_ERROR_SIZE, database_error(database));
    database_forget_failure(database);
    if (rewrites) /* Even a failure may have left a log as large as the file. */
        database_execute(database, "PRAGMA wal_checkpoint(TRUNCATE)");
    database_close(database);
    return !failed;
}
