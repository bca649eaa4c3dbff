#include "server/pages/news_page.h"

#include "scores/reports/contest_text.h"
#include "scores/reports/news_text.h"
#include "server/pages/home_page.h"
#include "server/pages/menu.h"
#include "server/pages/visit.h"
#include "server/session/session_job.h"

/* They fit 24 rows, even if each folds into three. */
enum { LISTED = 6 };

struct news_menu {
    int count;
    struct news_item items[LISTED + 1]; /* The last begins the next page. */
};

struct news_query {
    struct session_job job;
    int64_t from;
    struct news_menu menu;
};

static void show(struct session *session, int64_t from);

static void draw(struct session *session, struct view *view)
{
    const struct news_menu *menu = session->page_data;

    menu_title(view, "News");
    if (menu->count == 0)
        entries_add(&view->entries, ENTRY_PLAIN, "There is none yet.");
    for (const struct news_item *item = menu->items; item < menu->items + MIN(menu->count, LISTED); item++)
        entries_addf(&view->entries, ENTRY_PLAIN, "%s: %s", CONTEST_TIME(item->time - item->time % 60),
                     NEWS_TEXT(item));
    entries_add(&view->entries, ENTRY_PLAIN, "");
    if (menu->count > LISTED)
        entries_add(&view->entries, 'n', "Next page");
    menu_finish(view);
}

static void take_key(struct session *session, int key)
{
    const struct news_menu *menu = session->page_data;

    if (menu_letter(key) == 'n' && menu->count > LISTED)
        show(session, menu->items[LISTED].id);
    else if (menu_is_back(key))
        home_page_show(session);
}

static void read_news(struct job *job, struct database *database)
{
    struct news_query *query = session_job_data(job);

    query->menu.count = news_list(database, query->from, query->menu.items, COUNT_OF(query->menu.items));
}

static void on_read(struct job *job)
{
    static const struct page page = {.draw = draw, .key = take_key};
    const struct news_query *query = session_job_data(job);

    if (session_job_confirm(job))
        *(struct news_menu *)session_go(query->job.session, &page, sizeof query->menu) = query->menu;
    else
        home_page_show(query->job.session);
}

static void show(struct session *session, int64_t from)
{
    struct news_query *query = session_job_new(session, sizeof *query);

    query->from = from;
    db_reader_submit(lobby_of(session)->storage->reader, session_job_begin(&query->job, read_news, on_read));
}

void news_page_show(struct session *session)
{
    show(session, 0);
}
