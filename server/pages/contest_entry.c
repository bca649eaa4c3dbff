#include "server/pages/contest_entry.h"

#include "server/net/address.h"
#include "server/pages/account/account_page.h"
#include "server/pages/contest_page.h"
#include "server/pages/moderation.h"
#include "server/pages/start_game.h"
#include "server/pages/visit.h"
#include "server/players/player.h"
#include "server/session/session_job.h"
#include <time.h>

struct entry_job {
    struct session_job job;
    int contest;
    int64_t player, new_save; /* The second is 0 if no game may begin. */
    bool as_bot;
    struct options options;
    enum admission admission;
    struct saved_game save;
};

const char *contest_entry_refusal(enum admission admission)
{
    static const char *const refusals[] = {
        [ADMISSION_NOT_YET] = "This contest has not opened yet.",
        [ADMISSION_TOO_LATE] = "This contest has closed.",
        [ADMISSION_NEEDS_NAME] = "A contest is for players who have a name.",
        [ADMISSION_NEEDS_INVITATION] = "You need an invitation from the organiser.",
        [ADMISSION_NO_BOTS] = "A bot needs an invitation to play in a contest.",
        [ADMISSION_NO_TRIES_LEFT] = "You have no tries left.",
        [ADMISSION_TOO_MANY_GAMES] = "Finish a game in another contest first.",
    };

    return refusals[admission];
}

static bool is_admitted(const struct entry_job *entry)
{
    return entry->admission == ADMISSION_ALLOWED || entry->admission == ADMISSION_IN_PROGRESS;
}

static void enter(struct job *job, struct database *database)
{
    struct entry_job *entry = session_job_data(job);
    int64_t now = time(NULL);
    struct contest contest;
    struct account account;

    entry->admission = ADMISSION_TOO_LATE;
    entry->save.id = 0;
    if (contests_find(database, entry->contest, &contest))
        entry->admission = entrants_check(database, &contest, entry->player, entry->as_bot, now);
    if (entry->admission == ADMISSION_ALLOWED && !entry->new_save) /* The game to resume has just ended. */
        entry->admission = ADMISSION_TOO_LATE;
    if (entry->admission == ADMISSION_ALLOWED)
        entrants_begin_game(database, &contest, entry->player, entry->new_save, &entry->options, now);
    if (is_admitted(entry) && accounts_find_by_id(database, entry->player, &account))
        entry->save = accounts_save(&account, entry->contest);
}

/* The account learns of the game even if the session has ended. */
static void on_entered(struct job *job)
{
    const struct entry_job *entry = session_job_data(job);
    struct session *session = entry->job.session;
    struct account *account = &session->player->account;

    if (!session_job_confirm(job))
        return;
    if (entry->save.id && !accounts_save(account, entry->contest).id)
        accounts_put_save(account, entry->save);
    if (entry->admission == ADMISSION_ALLOWED) {
        address_spend(session->client.address, ALLOW_GAME, 1);
        address_spend(session->client.address, ALLOW_STORED_BYTES, GAME_COST);
    }
    if (session->ended)
        return;
    if (is_admitted(entry))
        start_game_contest(session, entry->contest);
    else if (entry->new_save && entry->admission == ADMISSION_NEEDS_NAME)
        account_page_claim_name(session, contest_page_return);
    else if (entry->new_save || entry->admission == ADMISSION_NO_BOTS)
        session_notice(session, "%s", contest_entry_refusal(entry->admission));
}

static void submit(struct session *session, int contest, bool may_begin)
{
    struct db_writer *writer = lobby_of(session)->storage->writer;
    struct player *player = session->player;
    struct entry_job *entry;

    if (!start_game_is_allowed(session, contest))
        return;
    if (player->account.name[0]) /* A local user has a name before they are stored. */
        player_store(player);
    moderation_screen_options(session);
    entry = session_job_new(session, sizeof *entry);
    entry->contest = contest;
    entry->player = player->account.id;
    entry->new_save = may_begin ? db_writer_new_save_id(writer) : 0;
    entry->as_bot = session->visit->is_bot;
    entry->options = player->preferences.options;
    db_writer_submit(writer, session_job_begin(&entry->job, enter, on_entered));
}

void contest_entry_start(struct session *session, int contest)
{
    submit(session, contest, true);
}

void contest_entry_resume(struct session *session, int contest)
{
    submit(session, contest, false);
}
