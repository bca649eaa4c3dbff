#include "server/pages/contest_page.h"

#include "scores/entrants.h"
#include "scores/reports/contest_text.h"
#include "server/base/clock.h"
#include "server/pages/contest_entry.h"
#include "server/pages/contest_list_page.h"
#include "server/pages/menu.h"
#include "server/pages/visit.h"
#include "server/players/player.h"
#include "server/session/session_job.h"
#include <inttypes.h>
#include <stdio.h>
#include <time.h>

/* The more who are looking, the less often each is brought up to date, so that together they cost the reader little. */
enum { LINES = 10, REFRESH_MS_PER_VIEWER = 20, MOST_READS_WAITING = 32 };

struct contest_view {
    int64_t player, first_line;
    struct contest contest;
    enum admission admission;
    struct entrant own; /* Its `tries` are 0 if they have not entered. */
    int count;
    struct entrant lines[LINES];
    int64_t read_at;
};

struct contest_query {
    struct session_job job;
    bool found, is_refresh, as_bot;
    struct contest_view shown;
};

static void read_again(struct session *session, int64_t first_line, bool is_refresh);

static void draw_line(struct view *view, const struct entrant *entrant, bool is_own)
{
    char rank[24] = "-", gold[24] = "-";

    if (entrant->rank) {
        snprintf(rank, sizeof rank, "%" PRId64, entrant->rank);
        snprintf(gold, sizeof gold, "%d", entrant->gold);
    }
    entries_addf(&view->entries, is_own ? ENTRY_HIGHLIGHT : ENTRY_PLAIN, "%4s %6s %-20s %5d", rank, gold,
                 MARKED_NAME(entrant->name, entrant->bot), entrant->tries);
}

/* The player's own line is always there. */
static void draw_table(struct view *view, const struct contest_view *shown)
{
    bool has_own = false;

    if (shown->count == 0)
        entries_add(&view->entries, ENTRY_PLAIN, "No one has played.");
    else
        entries_addf(&view->entries, ENTRY_PLAIN, "%4s %6s %-20s %5s", "Rank", "Gold", "Name", "Tries");
    for (const struct entrant *line = shown->lines; line < shown->lines + shown->count; line++) {
        bool is_own = line->player && line->player == shown->player;

        draw_line(view, line, is_own);
        has_own |= is_own;
    }
    if (shown->own.tries > 0 && !has_own)
        draw_line(view, &shown->own, true);
    entries_add(&view->entries, ENTRY_PLAIN, "");
}

static void draw_way_in(struct view *view, const struct contest_view *shown)
{
    if (shown->admission == ADMISSION_IN_PROGRESS)
        entries_add(&view->entries, 'p', "Play on: resume your game");
    else if (shown->admission == ADMISSION_NEEDS_NAME)
        entries_add(&view->entries, 'p', "Play: take a name first");
    else if (shown->admission == ADMISSION_ALLOWED && shown->contest.tries == UNLIMITED_TRIES)
        entries_add(&view->entries, 'p', "Play");
    else if (shown->admission == ADMISSION_ALLOWED)
        entries_addf(&view->entries, 'p', "Play: try %d of %d", shown->own.tries + 1, shown->contest.tries);
    else if (shown->admission != ADMISSION_TOO_LATE && shown->admission != ADMISSION_NOT_YET)
        entries_add(&view->entries, ENTRY_PLAIN, contest_entry_refusal(shown->admission));
}

static bool has_next_page(const struct contest_view *shown)
{
    return shown->first_line + LINES <= shown->contest.entrants;
}

static void draw(struct session *session, struct view *view)
{
    const struct contest_view *shown = session->page_data;
    const struct contest *contest = &shown->contest;

    entries_addf(&view->entries, ENTRY_HEADING, "%s: %s", contest->name, CONTEST_STATUS(contest, time(NULL)));
    if (contest->state == CONTEST_SCHEDULED)
        entries_addf(&view->entries, ENTRY_PLAIN, "It closes %s.", CONTEST_TIME(contest->ends));
    menu_paragraph(view, "%s%s", CONTEST_RULES(contest),
                   contest->secret ? " Its games are secret until it closes, and never enter the top ten." : "");
    draw_table(view, shown);
    draw_way_in(view, shown);
    if (has_next_page(shown) || shown->first_line > 1)
        entries_add(&view->entries, 'n', has_next_page(shown) ? "Next page" : "Now from the top");
    menu_finish(view);
}

static void take_key(struct session *session, int key)
{
    const struct contest_view *shown = session->page_data;

    if (menu_letter(key) == 'p')
        contest_entry_start(session, shown->contest.id);
    else if (menu_letter(key) == 'n')
        read_again(session, has_next_page(shown) ? shown->first_line + LINES : 1, false);
    else if (menu_is_back(key))
        contest_list_page_show(session);
}

static const struct page page = {.draw = draw, .key = take_key};

static void read_contest(struct job *job, struct database *database)
{
    struct contest_query *query = session_job_data(job);
    struct contest_view *shown = &query->shown;

    query->found = contests_find(database, shown->contest.id, &shown->contest);
    if (!query->found)
        return;
    shown->count = entrants_list(database, &shown->contest, shown->first_line, shown->lines, LINES);
    shown->admission = entrants_check(database, &shown->contest, shown->player, query->as_bot, time(NULL));
    entrants_find(database, &shown->contest, shown->player, &shown->own);
}

static void on_read(struct job *job)
{
    struct contest_query *query = session_job_data(job);
    struct session *session = query->job.session;

    if (query->is_refresh && session->page != &page)
        return;
    query->shown.read_at = clock_ms();
    if (!session_job_confirm(job) || !query->found)
        contest_list_page_show(session);
    else if (query->is_refresh)
        *(struct contest_view *)session->page_data = query->shown;
    else
        *(struct contest_view *)session_go(session, &page, sizeof query->shown) = query->shown;
}

static void read_again(struct session *session, int64_t first_line, bool is_refresh)
{
    struct contest_query *query = session_job_new(session, sizeof *query);

    session->visit->contest_changed = false;
    query->is_refresh = is_refresh;
    query->as_bot = session->visit->is_bot;
    query->shown.contest.id = session->visit->contest;
    query->shown.player = session->player->account.id;
    query->shown.first_line = first_line;
    db_reader_submit(lobby_of(session)->storage->reader, session_job_begin(&query->job, read_contest, on_read));
}

void contest_page_show(struct session *session, int contest)
{
    session->visit->contest = contest;
    session->visit->last_game.id = 0;
    contest_page_return(session);
}

void contest_page_return(struct session *session)
{
    read_again(session, 1, false);
}

static uint64_t bit_of(int contest)
{
    return UINT64_C(1) << contest % 64;
}

/* Line mode reads a table out again whenever it changes, so there only the player's own games and the clock do that. */
void contest_page_note_event(struct lobby *lobby, const struct server_event *event)
{
    struct player *player = event->player ? players_find(lobby->players, event->player) : NULL;
    struct session *session;

    lobby->changed_contests |= event->contest ? bit_of(event->contest) : UINT64_MAX;
    if (player) {
        LIST_FOREACH (session, &player->sessions, in_player)
            session->visit->contest_changed = true;
    } else if (!event->player) {
        LIST_FOREACH (session, &lobby->sessions->all, among_all)
            session->visit->contest_changed |= !event->contest || session->visit->contest == event->contest;
    }
}

void contest_page_tick(struct lobby *lobby)
{
    struct session *session;
    int64_t interval_ms = 0;

    LIST_FOREACH (session, &lobby->sessions->all, among_all) {
        if (!session_is_in_line_mode(session) && lobby->changed_contests & bit_of(session->visit->contest))
            session->visit->contest_changed = true;
        if (session->page == &page)
            interval_ms += REFRESH_MS_PER_VIEWER;
    }
    lobby->changed_contests = 0;
    LIST_FOREACH (session, &lobby->sessions->all, among_all) {
        const struct contest_view *shown = session->page == &page ? session->page_data : NULL;

        if (shown && session->visit->contest_changed && session->jobs == 0 &&
            clock_ms() - shown->read_at >= interval_ms && db_reader_load(lobby->storage->reader) < MOST_READS_WAITING)
            read_again(session, shown->first_line, true);
    }
}
