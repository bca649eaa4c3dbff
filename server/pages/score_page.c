#include "server/pages/score_page.h"

#include "protocol/key.h"
#include "protocol/text.h"
#include "scores/rankings.h"
#include "server/base/table_rules.h"
#include "server/games/unranked.h"
#include "server/pages/home_page.h"
#include "server/pages/menu.h"
#include "server/pages/visit.h"
#include "server/players/player.h"
#include "server/session/session_job.h"
#include <inttypes.h>

enum { LINES_PER_PAGE = 15 };

struct scores {
    destination *back;
    struct table_rules rules;
    int64_t game;
    struct placing placing;
    int first;
    struct table table;
};

struct score_query {
    struct session_job job;
    bool judged; /* The last game, before the read. */
    struct scores scores;
};

static void tell_placing(const struct session *session, const struct placing *placing, struct view *view)
{
    uint32_t turns = session->visit->last_game.turns;

    entries_add(&view->entries, ENTRY_PLAIN, "");
    if (standing_has_rank(placing->standing))
        entries_addf(&view->entries, ENTRY_PLAIN, "Your game took %u turn%s, and ranks %" PRId64 " of %" PRId64 "%s.",
                     turns, text_plural(turns), placing->rank, placing->out_of,
                     placing->standing == STANDING_BOT ? " among bots" : "");
    else
        entries_addf(&view->entries, ENTRY_PLAIN, "Your game took %u turn%s. %s", turns, text_plural(turns),
                     unranked_reason(placing->standing));
}

/* Not after a game, nor for one who is waiting in line. */
static bool leads_on(const struct scores *scores)
{
    return !scores->game && scores->back == home_page_show;
}

/* Where keys can only be typed, the question names this one. A client may be reading the table from the screen. */
static void offer_boards(const struct session *session, struct view *view)
{
    if (output_has_buttons(session)) /* The button needs a first choice. */
        entries_add(&view->entries, '\n', "Go on");
    if (session_lists_choices(session))
        entries_add(&view->entries, 'b', "Boards, and your games");
    else
        text_append(view->message, sizeof view->message, " or b for boards and your games");
}

static void draw(struct session *session, struct view *view)
{
    const struct scores *scores = session->page_data;
    char text[SCORE_LINE_SIZE];

    rankings_title(scores->rules, text);
    entries_add(&view->entries, ENTRY_HEADING, text);
    entries_add(&view->entries, ENTRY_PLAIN,
                scores->table.count > 0 ? SCORE_COLUMN_HEADS : "No one has brought back any gold yet.");
    for (int i = scores->first; i < MIN(scores->table.count, scores->first + LINES_PER_PAGE); i++) {
        const struct score *score = &scores->table.lines[i];
        bool own =
            scores->game ? score->game == scores->game : score->player && score->player == session->player->account.id;

        rankings_format(&scores->table, i, text);
        entries_add(&view->entries, own ? ENTRY_HIGHLIGHT : ENTRY_PLAIN, text);
    }
    if (scores->game)
        tell_placing(session, &scores->placing, view);
    menu_await_return(view);
    if (leads_on(scores))
        offer_boards(session, view);
}

static void take_key(struct session *session, int key)
{
    struct scores *scores = session->page_data;
    bool onward = key == KEY_ENTER || key == ' ' || key == '\n';

    if (onward && scores->first + LINES_PER_PAGE < scores->table.count) {
        scores->first += LINES_PER_PAGE;
        output_rewind_list(session);
    } else if (onward || menu_is_back(key)) {
        session->visit->last_game.id = 0;
        scores->back(session);
    } else if (menu_letter(key) == 'b' && leads_on(scores)) {
        boards_page_show(session);
    }
}

static const struct page page = {.draw = draw, .key = take_key};

static void read_scores(struct job *job, struct database *database)
{
    struct scores *scores = &((struct score_query *)session_job_data(job))->scores;

    if (scores->game)
        scores->placing = rankings_place(database, scores->game);
    scores->rules.of_bots = scores->placing.standing == STANDING_BOT;
    rankings_top(database, scores->rules, &scores->table);
}

static void on_read(struct job *job)
{
    const struct score_query *query = session_job_data(job);
    struct session *session = query->job.session;

    if (!session_job_confirm(job))
        query->scores.back(session);
    else if (session->visit->last_game.judged != query->judged) /* The rank was settled during the read. */
        score_page_show(session, query->scores.back);
    else
        *(struct scores *)session_go(session, &page, sizeof query->scores) = query->scores;
}

void score_page_show(struct session *session, destination *back)
{
    struct score_query *query = session_job_new(session, sizeof *query);

    query->judged = session->visit->last_game.judged;
    query->scores.back = back;
    query->scores.rules = table_rules_of(lobby_of(session)->settings);
    query->scores.game = session->visit->last_game.id;
    db_reader_submit(lobby_of(session)->storage->reader, session_job_begin(&query->job, read_scores, on_read));
}

void score_page_game_judged(struct session *session, int64_t game)
{
    if (session->visit->last_game.id != game || session->ended)
        return;
    session->visit->last_game.judged = true;
    if (session->page == &page && session->jobs == 0)
        score_page_show(session, ((const struct scores *)session->page_data)->back);
}
