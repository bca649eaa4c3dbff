#include "server/pages/end_page.h"

#include "protocol/channel/outcome.h"
#include "protocol/key.h"
#include "protocol/view/epitaph.h"
#include "scores/recordings.h"
#include "scores/reports/catalog.h"
#include "server/database/db_reader.h"
#include "server/database/storage.h"
#include "server/pages/account/account_page.h"
#include "server/pages/account/directions.h"
#include "server/pages/contest_page.h"
#include "server/pages/home_page.h"
#include "server/pages/menu.h"
#include "server/pages/score_page.h"
#include "server/pages/visit.h"
#include "server/players/player.h"
#include "server/session/session_job.h"
#include <inttypes.h>
#include <time.h>

struct end_page {
    struct result result;
    time_t ended;
    struct entries pack;
};

struct stored_ending {
    struct session_job job;
    int64_t game;
    destination *otherwise;
    bool found;
    struct score score;
    struct outcome outcome;
};

static bool may_claim_name(const struct session *session)
{
    return !session->player->account.name[0] && session->visit->last_game.id;
}

static void add_address(const struct session *session, struct view *view)
{
    char site[INSTRUCTION_SIZE];

    if (session->visit->last_game.id && directions_to_site(session, site))
        entries_addf(&view->entries, ENTRY_PLAIN, "%s %sgames/%" PRId64,
                     session->visit->wanted.is_secret ? "After the contest, see" : "See", site,
                     session->visit->last_game.id);
}

static void draw(struct session *session, struct view *view)
{
    const struct end_page *end_page = session->page_data;
    const struct options *options = &session->player->preferences.options;
    char own_name[NAME_SIZE], sentence[EPITAPH_SENTENCE_SIZE];
    const char *name = accounts_display_name(session->player->account.id, session->player->account.name, own_name);

    if (ending_is_death(end_page->result.ending) && options->on[OPTION_TOMBSTONE])
        epitaph_draw_tombstone(&view->entries, options->name[0] ? options->name : name, &end_page->result,
                               end_page->ended);
    if (end_page->result.ending == ENDING_WON) {
        menu_title(view, "You climb into the daylight, with the Amulet of Yendor!");
        entries_add(&view->entries, ENTRY_PLAIN, "   Worth  Item");
        FOR_EACH_ENTRY (item, &end_page->pack)
            entries_add(&view->entries, ENTRY_PLAIN, item->text);
        entries_add(&view->entries, ENTRY_PLAIN, "");
    }
    entries_add(&view->entries, ENTRY_PLAIN, epitaph_sentence(&end_page->result, sentence));
    add_address(session, view);
    entries_add(&view->entries, ENTRY_PLAIN, "");
    if (may_claim_name(session)) {
        if (!session->visit->in_browser || !output_is_small(session))
            home_page_remind_of_key(session, view); /* A phone keeps its key, and needs the rows for the stone. */
        if (output_has_buttons(session))            /* The button needs a first choice. */
            entries_add(&view->entries, '\n', "Go on to the scores");
        entries_add(&view->entries, 'a', "Account: put a name to this score");
    }
    menu_await_return(view);
}

static void show_scores(struct session *session)
{
    session->player->unseen_ending = 0;
    if (mode_is_contest(session->visit->wanted.mode))
        contest_page_show(session, session->visit->wanted.mode);
    else
        score_page_show(session, home_page_show);
}

/* Death can come while a key is being hammered to get past --More--. A bot's keys always come that fast. */
static bool is_meant_for_the_game(const struct session *session)
{
    const struct end_page *end_page = session->page_data;

    return ending_is_death(end_page->result.ending) && session->input.is_repeat && !session_is_in_line_mode(session) &&
           !visit_is_bot(session);
}

static void take_key(struct session *session, int key)
{
    if ((key == KEY_ENTER || key == '\n') && !is_meant_for_the_game(session))
        show_scores(session);
    else if (menu_letter(key) == 'a' && may_claim_name(session))
        account_page_claim_name(session, show_scores);
}

static void show(struct session *session, const struct outcome *outcome, int64_t game, time_t ended)
{
    static const struct page page = {.draw = draw, .key = take_key};
    struct end_page *end_page = session_go(session, &page, sizeof *end_page);

    *end_page = (struct end_page){outcome->result, ended, outcome->pack};
    session->visit->last_game = (struct last_game){.id = game, .turns = outcome->turns};
}

void end_page_show(struct session *session, const struct outcome *outcome, int64_t game)
{
    show(session, outcome, game, time(NULL));
    input_flush(session);
}

/* The pack is known only once a replay has borne the game out. */
static void read_ending(struct job *job, struct database *database)
{
    struct stored_ending *ending = session_job_data(job);

    ending->found = catalog_find_even_secret(database, ending->game, &ending->score);
    if (ending->found && !recordings_outcome(database, ending->game, &ending->outcome))
        ending->outcome = (struct outcome){.result = ending->score.result, .turns = (uint32_t)ending->score.turns};
}

static void on_read(struct job *job)
{
    const struct stored_ending *ending = session_job_data(job);
    const struct score *score = &ending->score;
    struct session *session = ending->job.session;

    if (session->ended)
        return;
    if (!job->succeeded || !ending->found || score->player != session->player->account.id) {
        ending->otherwise(session);
        return;
    }
    session->visit->wanted.mode = score->contest ? score->contest : MODE_RANKED;
    session->visit->wanted.is_secret = score->secret;
    show(session, &ending->outcome, ending->game, (time_t)score->ended);
}

void end_page_show_again(struct session *session, int64_t game, destination *otherwise)
{
    struct stored_ending *ending = session_job_new(session, sizeof *ending);

    ending->game = game;
    ending->otherwise = otherwise;
    db_reader_submit(lobby_of(session)->storage->reader, session_job_begin(&ending->job, read_ending, on_read));
}
