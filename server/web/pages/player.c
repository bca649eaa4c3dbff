#include "server/web/pages/player.h"

#include "protocol/text.h"
#include "scores/reports/profiles.h"
#include "server/web/pages/layout.h"
#include "server/web/pages/tables.h"
#include <stdio.h>

static void write_row(struct evbuffer *out, const struct profile *profile)
{
    html(out, "<tr><td class=\"name\"><a href=\"/players/%s\">%s</a>", profile->name, profile->name);
    tables_bot_mark(out, profile->bot);
    html(out, "</td><td class=\"number\">%jd</td><td class=\"number minor\">%jd</td>", profile->games, profile->wins);
    html(out, "<td class=\"number gold\">%jd</td></tr>\n", profile->gold);
}

static void write_table(struct evbuffer *out, const struct profile *profiles, int count)
{
    static const struct heading headings[] = {
        {"Name", "name"}, {"Ranked games", "number"}, {"Wins", "number minor"}, {"Gold", "number"}};

    html_open_table(out, headings, COUNT_OF(headings));
    for (int i = 0; i < count; i++)
        write_row(out, &profiles[i]);
    html_close_table(out);
}

void player_render_list(struct render_job *render, struct database *database)
{
    struct evbuffer *out = render->response.body;
    const char *start = render->query.start;
    struct profile profiles[PAGE_LENGTH + 1];
    int count = profiles_list(database, "", start, profiles, COUNT_OF(profiles));

    layout_open(out, &render->club, SECTION_NONE, "Players");
    layout_open_panel(out, "By name", true);
    if (count == 0)
        html(out, "<p class=\"empty\">%s</p>", start[0] ? PAST_THE_END : "No one has played yet.");
    else
        write_table(out, profiles, MIN(count, PAGE_LENGTH));
    html(out, "<nav class=\"pager\" aria-label=\"Pages\">");
    if (start[0])
        html(out, "<a href=\"/players\">First page</a>");
    html(out, "<a href=\"/scores\">Search the rankings</a>");
    if (count > PAGE_LENGTH)
        html(out, "<a rel=\"next\" href=\"/players?start=%s\">Next</a>", profiles[PAGE_LENGTH].name);
    html(out, "</nav>\n");
    layout_close_panel(out);
    layout_close(out, &render->club);
}

static void write_totals(struct evbuffer *out, struct database *database, const struct profile *profile)
{
    struct listing deepest = {.length = 1};

    boards_list_player(database, (struct board){.kind = BOARD_DEEPEST}, profile->player, &deepest);
    const struct fact facts[] = {{"Ranked games", profile->games, false},
                                 {"Wins", profile->wins, false},
                                 {"Deepest level", deepest.lines[0].deepest, deepest.count == 0},
                                 {"Gold in all", profile->gold, false},
                                 {"Turns in all", profile->turns, false}};

    html(out, "<p class=\"lead\">In the dungeon since ");
    html_time(out, profile->joined, false);
    html(out, ".</p>");
    layout_facts(out, facts, COUNT_OF(facts));
}

static void open_page(const struct render_job *render, const struct profile *profile)
{
    struct preview preview;

    text_copy(preview.title, PREVIEW_SIZE, MARKED_NAME(profile->name, profile->bot));
    snprintf(preview.description, PREVIEW_SIZE, "%s has played %jd ranked game%s of Rogue, and won %jd.", preview.title,
             profile->games, text_plural(profile->games), profile->wins);
    layout_open_with_preview(render->response.body, &render->club, SECTION_NONE, preview.title, &preview);
}

void player_render(struct render_job *render, struct database *database)
{
    struct listing listing = {.length = PLAYER_BEST_GAMES};
    struct evbuffer *out = render->response.body;
    char address[sizeof "/players/" + NAME_SIZE];
    struct profile profile;

    if (!profiles_find(database, render->query.name, &profile)) {
        render->fault = FAULT_NO_PLAYER;
        return;
    }
    open_page(render, &profile);
    write_totals(out, database, &profile);

    boards_list_player(database, boards_main(profile.bot), profile.player, &listing);
    layout_open_panel(out, profile.bot ? "Best games, ranked among bots" : "Best games", true);
    tables_scores(out, listing.lines, listing.count, COLUMN_RANK | COLUMN_DETAILS, "No ranked game yet.");
    layout_close_panel(out);

    listing.from = render->query.from;
    listing.length = PAGE_LENGTH;
    catalog_list(database, CATALOG_OF_PLAYER, profile.player, &listing);
    layout_open_panel(out, "Every game, newest first", true);
    tables_scores(out, listing.lines, listing.count, COLUMN_DETAILS,
                  listing.from ? PAST_THE_END : "No finished game yet.");
    snprintf(address, sizeof address, "/players/%s", profile.name);
    layout_pager(out, address, listing.from == 0, catalog_previous(database, profile.player, &listing), listing.next);
    layout_close_panel(out);
    layout_close(out, &render->club);
}
