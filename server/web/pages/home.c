#include "server/web/pages/home.h"

#include "protocol/view/glyph.h"
#include "server/web/pages/connect_page.h"
#include "server/web/pages/layout.h"
#include "server/web/pages/news_pages.h"
#include "server/web/pages/tables.h"
#include <string.h>

enum { MOST_LIVE = 6, MOST_DEATHS = 5 };

/* clang-format off */
static const char *const banner[] = {
    "---------                                   ---------",
    "|...!...|   ####   ###   #### #   # #####   |..D....|",
    "|.......|   #   # #   # #     #   # #       |....*..|",
    "|..@....+#######  #   # #  ## #   # ########+.....,.|",
    "|.....?.|   #  #  #   # #   # #   # #       |.%.....|",
    "---------   #   #  ###   ###   ###  #####   ---------",
};
/* clang-format on */

static void write_banner(struct evbuffer *out)
{
    enum { LETTERS_FROM = 12, LETTERS_TO = 40 };

    html(out, "<pre class=\"banner\" aria-hidden=\"true\">");
    for (int y = 0; y < COUNT_OF(banner); y++) {
        struct cell cells[SCREEN_COLUMNS];
        int x;

        for (x = 0; banner[y][x]; x++) {
            bool is_letter = banner[y][x] == GLYPH_PASSAGE && x >= LETTERS_FROM && x <= LETTERS_TO;

            cells[x] = (struct cell){banner[y][x], is_letter ? ROLE_GOLD | STYLE_STANDOUT : glyph_role(banner[y][x])};
        }
        html_cells(out, cells, x);
    }
    html(out, "</pre>");
}

static void write_top(struct evbuffer *out, struct database *database, struct table_rules rules)
{
    char title[SCORE_LINE_SIZE];
    struct table table;

    rankings_top(database, rules, &table);
    rankings_title(rules, title);
    title[strcspn(title, ":")] = '\0';
    layout_open_panel(out, title, true);
    tables_scores(out, table.lines, table.count, COLUMN_RANK | COLUMN_NAME | COLUMN_DETAILS,
                  "No one has found any gold yet.");
    html(out, "<p class=\"onward\"><a href=\"/scores\">All the rankings</a></p>");
    layout_close_panel(out);
}

static void write_live(struct evbuffer *out, const struct live_list *live)
{
    layout_open_panel(out, "Playing now", false);
    tables_live(out, live, MOST_LIVE);
    if (live->total > MOST_LIVE)
        html(out, "<p class=\"onward\"><a href=\"/watch\">All %d live games</a></p>", live->total);
    layout_close_panel(out);
}

static void write_deaths(struct evbuffer *out, struct database *database)
{
    struct listing deaths = {.length = MOST_DEATHS};

    catalog_list(database, CATALOG_DEATHS, 0, &deaths);
    layout_open_panel(out, "Recent deaths", false);
    tables_scores(out, deaths.lines, deaths.count, COLUMN_NAME, "No one has died yet.");
    layout_close_panel(out);
}

static void write_routes(struct evbuffer *out, const struct render_job *render)
{
    layout_open_panel(out, "Ways in", true);
    connect_page_write_routes(render, false);
    html(out, "<p class=\"onward\"><a href=\"/connect\">More about each</a></p>");
    layout_close_panel(out);
}

static void write_welcome(struct evbuffer *out, const struct club *club)
{
    if (!club->welcome[0])
        return;
    layout_open_panel(out, "Welcome", true);
    html(out, "<p class=\"welcome\">%s</p>", club->welcome);
    layout_close_panel(out);
}

void home_render(struct render_job *render, struct database *database)
{
    struct evbuffer *out = render->response.body;

    layout_open(out, &render->club, SECTION_NONE, NULL);
    html(out, "<div class=\"entrance\">");
    write_banner(out);
    html(out, "<h1>The Dungeons of Doom</h1><p>Twenty-six levels down lies the Amulet of Yendor. Bring it back, "
              "with all the gold that you can carry. You have one life.</p>"
              "<p><a class=\"button main\" href=\"/play\">Enter the dungeon</a> "
              "<a class=\"button\" href=\"/guide\">Learn to play</a></p></div>\n");
    write_welcome(out, &render->club);
    write_top(out, database, render->rules);
    write_live(out, &render->live);
    write_deaths(out, database);
    news_pages_write_panel(out, database);
    write_routes(out, render);
    layout_close(out, &render->club);
}
