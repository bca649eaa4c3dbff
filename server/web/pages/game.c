#include "server/web/pages/game.h"

#include "protocol/view/epitaph.h"
#include "scores/contests.h"
#include "scores/recordings.h"
#include "scores/reports/contest_text.h"
#include "server/web/pages/chart.h"
#include "server/web/pages/game_text.h"
#include "server/web/pages/tables.h"
#include <stdio.h>

static void write_standing(struct evbuffer *out, struct database *database, const struct score *score)
{
    char text[SCORE_LINE_SIZE];

    game_text_standing(database, score, text);
    if (score->standing == STANDING_RANKED)
        html(out, "<a href=\"/scores?from=%jd\">%s</a>", score->game, text);
    else if (score->standing == STANDING_BOT)
        html(out, "<a href=\"/scores?board=bots&amp;from=%jd\">%s</a>", score->game, text);
    else
        html(out, "%s", text);
}

static void write_summary(struct evbuffer *out, struct database *database, const struct score *score)
{
    const struct fact facts[] = {{"Gold", score->result.gold, false},
                                 {"Deepest level", score->deepest, false},
                                 {"Turns", score->turns, score->imported},
                                 {"Dungeon", score->dungeon, score->dungeon < 0}};
    char sentence[EPITAPH_SENTENCE_SIZE];

    html(out, "<p class=\"lead\">");
    tables_name(out, score);
    html(out, ". %s ", epitaph_sentence(&score->result, sentence));
    write_standing(out, database, score);
    if (score->contest)
        html(out, " Played in <a href=\"/contests/%s\">%s</a>.", score->contest_name, score->contest_name);
    html(out, "</p>");
    layout_facts(out, facts, COUNT_OF(facts));
}

static void write_picture(struct evbuffer *out, const struct score *score)
{
    static const char amulet[] = "\\           /\n"
                                 " \\         /\n"
                                 "  '.     .'\n"
                                 "    '._.'\n"
                                 "    .-^-.\n"
                                 "   /  ,  \\\n"
                                 "   \\     /\n"
                                 "    '-.-'\n";
    static const char stairs[] = " _____\n"
                                 "|_____|___\n"
                                 "|_________|___\n"
                                 "|_____________|___\n"
                                 "|_________________|  @\n";
    struct entries art = {0};

    html(out, "<pre class=\"monument %s\" aria-hidden=\"true\">", ending_name(score->result.ending));
    if (ending_is_death(score->result.ending))
        epitaph_draw_tombstone(&art, score->name, &score->result, score->imported ? 0 : score->ended);
    else
        html(out, "%s", score->result.ending == ENDING_WON ? amulet : stairs);
    FOR_EACH_ENTRY (line, &art)
        html(out, "%s\n", line->text);
    html(out, "</pre>");
}

static void write_end(struct evbuffer *out, const struct score *score, bool has_recording, bool wide)
{
    layout_open_panel(out, "The end", wide);
    write_picture(out, score);
    if (score->imported) {
        html(out, "<p class=\"caption\">From an old score file, so there is no more to tell.</p>");
    } else if (!has_recording) {
        html(out, "<p class=\"caption\">");
        html_time(out, score->ended, true);
        html(out, "</p><p class=\"caption\">Its recording has been deleted, so there is no replay.</p>");
    } else {
        html(out, "<p class=\"caption\">");
        html_time(out, score->ended, true);
        html(out,
             "</p><p class=\"caption\"><a class=\"button main\" href=\"/games/%jd/replay\">Watch the replay</a></p>"
             "<p class=\"caption\">or download it as <a rel=\"nofollow\" href=\"/games/%jd.ttyrec\">ttyrec</a> or "
             "<a rel=\"nofollow\" href=\"/games/%jd.cast\">asciicast</a></p>",
             score->game, score->game, score->game);
    }
    html(out, "<p class=\"caption\"><a href=\"/games/%jd.txt\">This game as text</a>, to paste</p>", score->game);
    layout_close_panel(out);
}

static void write_messages(struct evbuffer *out, const struct recap *recap)
{
    layout_open_panel(out, "The last messages", false);
    html(out, "<ol class=\"messages\">");
    for (int i = 0; i < recap->message_count; i++)
        html(out, "<li>%s</li>\n", recap->messages[i]);
    if (recap->message_count == 0)
        html(out, "<li class=\"empty\">%s</li>", recap->is_known ? "There were none." : NO_RECAP);
    html(out, "</ol>");
    layout_close_panel(out);
}

static void write_pack(struct evbuffer *out, const struct entries *pack)
{
    layout_open_panel(out, "The pack", true);
    html(out, "<ul class=\"pack\">");
    FOR_EACH_ENTRY (item, pack)
        html(out, "<li>%s</li>\n", item->text);
    if (!entries_next(pack, NULL))
        html(out, "<li class=\"empty\">It was empty.</li>");
    html(out, "</ul>");
    layout_close_panel(out);
}

static void write_outcome(struct evbuffer *out, const struct outcome *outcome)
{
    write_messages(out, &outcome->recap);

    layout_open_panel(out, "The last screen", true);
    html(out, "<div class=\"last-screen\" tabindex=\"0\" role=\"group\" aria-label=\"The last screen\"><pre>\n");
    for (int y = 0; y < SCREEN_ROWS; y++)
        html_cells(out, outcome->last_screen.cells[y], SCREEN_COLUMNS);
    html(out, "</pre></div>");
    layout_close_panel(out);

    write_pack(out, &outcome->pack);

    layout_open_panel(out, "Turn by turn", true);
    chart_draw(out, outcome);
    layout_close_panel(out);
}

/* Its player is given this address as soon as it ends. */
static void write_secret(struct evbuffer *out, const struct contest *contest)
{
    html(out,
         "<p class=\"lead\">This game was played in <a href=\"/contests/%s\">%s</a>, and is secret until that closes, "
         "at %s.</p>",
         contest->name, contest->name, CONTEST_TIME(contest->ends));
}

static void write_game(struct render_job *render, struct database *database, const struct score *score,
                       const char *heading)
{
    struct evbuffer *out = render->response.body;
    struct preview preview = game_text_preview(database, score);
    struct outcome outcome;
    bool has_outcome = render_job_outcome(render, database, &outcome);

    layout_open_with_preview(out, &render->club, SECTION_GAMES, heading, &preview);
    write_summary(out, database, score);
    write_end(out, score, recordings_exist(database, score->game), !has_outcome);
    if (has_outcome)
        write_outcome(out, &outcome);
}

void game_render(struct render_job *render, struct database *database)
{
    struct evbuffer *out = render->response.body;
    int64_t game = render->query.number;
    struct contest contest;
    struct score score;
    char heading[32];

    snprintf(heading, sizeof heading, "Game %jd", game);
    if (contests_find(database, catalog_secret_contest(database, game), &contest)) {
        layout_open(out, &render->club, SECTION_GAMES, heading);
        write_secret(out, &contest);
    } else if (catalog_find(database, game, &score)) {
        write_game(render, database, &score, heading);
    } else {
        render->fault = FAULT_NO_GAME;
        return;
    }
    layout_close(out, &render->club);
}
