#include "server/web/pages/news_pages.h"

#include "scores/reports/news_text.h"
#include "server/web/pages/layout.h"

enum { PANEL_LENGTH = 5, FEED_LENGTH = 50 };

static void write_items(struct evbuffer *out, const struct news_item *items, int count)
{
    html(out, "<ul class=\"news\">");
    for (const struct news_item *item = items; item < items + count; item++) {
        html(out, "<li><a href=\"%s\">%s</a> ", NEWS_PATH(item), NEWS_TEXT(item));
        html_time(out, item->time, true);
        html(out, "</li>\n");
    }
    html(out, "</ul>");
}

void news_pages_write_panel(struct evbuffer *out, struct database *database)
{
    struct news_item items[PANEL_LENGTH];
    int count = news_list(database, 0, items, COUNT_OF(items));

    if (count == 0)
        return;
    layout_open_panel(out, "News", true);
    write_items(out, items, count);
    html(out, "<p class=\"onward\"><a href=\"/news\">All the news</a></p>");
    layout_close_panel(out);
}

void news_pages_render_list(struct render_job *render, struct database *database)
{
    struct evbuffer *out = render->response.body;
    struct news_item items[PAGE_LENGTH + 1];
    int count = news_list(database, render->query.from, items, COUNT_OF(items));

    layout_open(out, &render->club, SECTION_NONE, "News");
    layout_open_panel(out, "The latest first", true);
    if (count == 0)
        html(out, "<p class=\"empty\">%s</p>", render->query.from ? PAST_THE_END : "There is none yet.");
    else
        write_items(out, items, MIN(count, PAGE_LENGTH));
    layout_pager(out, "/news", render->query.from == 0, news_previous(database, render->query.from, PAGE_LENGTH),
                 count > PAGE_LENGTH ? items[PAGE_LENGTH].id : 0);
    html(out, "<p class=\"onward\"><a href=\"/news.atom\">Atom feed</a></p>");
    layout_close_panel(out);
    layout_close(out, &render->club);
}

/* Its id has the time too, since other servers give out the same numbers. */
static void write_entry(struct evbuffer *out, const struct news_item *item)
{
    html(out,
         "<entry><id>urn:rogued:news:%jd:%jd</id><title>%s</title><updated>%s</updated>"
         "<link href=\"%s\"/><category term=\"%s\"/></entry>\n",
         item->time, item->id, NEWS_TEXT(item), HTML_TIMESTAMP(item->time), NEWS_PATH(item),
         news_kind_name(item->kind));
}

/* What html() escapes is right for XML too. Links are relative, since a proxy may hide the site's real address. */
void news_pages_render_feed(struct render_job *render, struct database *database)
{
    struct evbuffer *out = render->response.body;
    const char *name = layout_site_name(&render->club);
    struct news_item items[FEED_LENGTH];
    int count = news_list(database, 0, items, COUNT_OF(items));

    render->response.type = "application/atom+xml; charset=utf-8";
    html(out,
         "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<feed xmlns=\"http://www.w3.org/2005/Atom\">"
         "<id>urn:rogued:news:%s</id><title>%s: news</title><author><name>%s</name></author>"
         "<updated>%s</updated><link href=\"/news\"/><link rel=\"self\" href=\"/news.atom\"/>\n",
         render->query.host, name, name, HTML_TIMESTAMP(count > 0 ? items[0].time : render->now));
    for (int i = 0; i < count; i++)
        write_entry(out, &items[i]);
    html(out, "</feed>\n");
}
