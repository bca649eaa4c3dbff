#include "server/pages/contest_list_page.h"

#include "scores/entrants.h"
#include "scores/reports/contest_text.h"
#include "server/pages/contest_page.h"
#include "server/pages/home_page.h"
#include "server/pages/menu.h"
#include "server/pages/visit.h"
#include "server/players/player.h"
#include "server/session/session_job.h"
#include <time.h>

enum { LISTED = 12 };

/* Where a page starts: after so many that are unfinished, and then at this closed one. */
struct list_position {
    int unfinished, closed;
};

struct contest_menu {
    int count;
    bool more;
    struct list_position next;
    struct contest contests[LISTED + 1];
    struct entrant winners[LISTED];
};

struct contest_list_query {
    struct session_job job;
    struct list_position start;
    struct contest_menu menu;
};

static void show(struct session *session, struct list_position start);

static void draw(struct session *session, struct view *view)
{
    const struct contest_menu *menu = session->page_data;

    menu_title(view, "Contests");
    if (menu->count == 0)
        menu_paragraph(view, "There are none just now.");
    for (int i = 0; i < menu->count; i++) {
        const struct contest *contest = &menu->contests[i];
        const struct entrant *winner = &menu->winners[i];
        bool is_playing = accounts_save(&session->player->account, contest->id).id != 0;

        if (winner->gold > 0)
            entries_addf(&view->entries, 'a' + i, "%s: won by %s, with %d gold", contest->name,
                         MARKED_NAME(winner->name, winner->bot), winner->gold);
        else
            entries_addf(&view->entries, 'a' + i, "%s: %s%s", contest->name, CONTEST_STATUS(contest, time(NULL)),
                         is_playing ? " (in progress)" : "");
    }
    if (menu->more)
        entries_add(&view->entries, 'n', "Next page");
    menu_finish(view);
}

static void take_key(struct session *session, int key)
{
    const struct contest_menu *menu = session->page_data;
    int letter = menu_letter(key);

    if (letter >= 'a' && letter < 'a' + menu->count)
        contest_page_show(session, menu->contests[letter - 'a'].id);
    else if (letter == 'n' && menu->more)
        show(session, menu->next);
    else if (menu_is_back(key))
        home_page_show(session);
}

static void read_list(struct job *job, struct database *database)
{
    struct contest_list_query *query = session_job_data(job);
    struct contest_menu *menu = &query->menu;
    struct contest unfinished[MOST_UNFINISHED_CONTESTS];
    int unfinished_count = contests_list_unfinished(database, unfinished, COUNT_OF(unfinished)), count = 0;

    for (int i = query->start.unfinished; i < unfinished_count && count <= LISTED; i++)
        menu->contests[count++] = unfinished[i];
    count += contests_list_closed(database, query->start.closed, menu->contests + count, LISTED + 1 - count);
    menu->more = count > LISTED;
    menu->count = MIN(count, LISTED);
    menu->next.unfinished = query->start.unfinished + LISTED;
    menu->next.closed = menu->contests[LISTED].state == CONTEST_CLOSED ? menu->contests[LISTED].id : 0;
    for (int i = 0; i < menu->count; i++)
        entrants_winner(database, &menu->contests[i], &menu->winners[i]);
}

static void on_read(struct job *job)
{
    static const struct page page = {.draw = draw, .key = take_key};
    const struct contest_list_query *query = session_job_data(job);

    if (session_job_confirm(job))
        *(struct contest_menu *)session_go(query->job.session, &page, sizeof query->menu) = query->menu;
    else
        home_page_show(query->job.session);
}

static void show(struct session *session, struct list_position start)
{
    struct contest_list_query *query = session_job_new(session, sizeof *query);

    query->start = start;
    db_reader_submit(lobby_of(session)->storage->reader, session_job_begin(&query->job, read_list, on_read));
}

void contest_list_page_show(struct session *session)
{
    show(session, (struct list_position){0});
}
