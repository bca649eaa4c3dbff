#include "server/web/pages/game.h"

#include "protocol/view/epitaph.h"
#include "scores/contests.h"
#include "scores/recordings.h"
#include "scores/reports/contest_text.h"
#include "server/web/pages/chart.h"
#include "server/web/pages/layout.h"
#include "server/web/pages/tables.h"
#include <stdio.h>

static void write_standing(struct evbuffer *out, struct database *database, const struct score *score)
{
    static const char *const reasons[STANDING_COUNT] = {
        [STANDING_UNCONFIRMED] = "To be ranked once its replay has been checked.",
        [STANDING_NUMBERED] = "Not ranked: its dungeon was chosen by number.",
        [STANDING_WIZARD] = "Not ranked: it was played as a wizard.",
        [STANDING_REWOUND] = "Not ranked: a crash took back a move.",
        [STANDING_MISMATCH] = "Not ranked: its replay did not bear out its score.",
        [STANDING_CONTEST] = "It counts only in its contest, whose dungeon was the same for everyone.",
    };
    struct placing placing = rankings_place(database, score->game);

    if (score->standing == STANDING_RANKED)
        html(out, "<a href=\"/scores?from=%jd\">Ranked %jd of %jd</a>.", score->game, placing.rank, placing.out_of);
    else if (score->standing == STANDING_BOT)
        html(out, "<a href=\"/scores?board=bots&amp;from=%jd\">Ranked %jd of %jd among bots</a>.", score->game,
             placing.rank, placing.out_of);
    else
        html(out, "%s", reasons[score->standing]);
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

static void write_end(struct evbuffer *out, const struct score *score, bool has_recording)
{
    layout_open_panel(out, "The end", !has_recording);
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
    layout_close_panel(out);
}

static void write_outcome(struct evbuffer *out, const struct outcome *outcome)
{
    layout_open_panel(out, "The pack", false);
    html(out, "<ul class=\"pack\">");
    FOR_EACH_ENTRY (item, &outcome->pack)
        html(out, "<li>%s</li>\n", item->text);
    if (!entries_next(&outcome->pack, NULL))
        html(out, "<li class=\"empty\">It was empty.</li>");
    html(out, "</ul>");
    layout_close_panel(out);

    layout_open_panel(out, "The last screen", true);
    html(out, "<div class=\"monitor\"><pre class=\"screen\">\n");
    for (int y = 0; y < SCREEN_ROWS; y++)
        html_cells(out, outcome->last_screen.cells[y], SCREEN_COLUMNS);
    html(out, "</pre></div>");
    layout_close_panel(out);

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

static void write_game(struct evbuffer *out, struct database *database, const struct score *score)
{
    struct outcome outcome;

    write_summary(out, database, score);
    write_end(out, score, recordings_exist(database, score->game));
    if (recordings_outcome(database, score->game, &outcome))
        write_outcome(out, &outcome);
}

void game_render(struct render_job *render, struct database *database)
{
    struct evbuffer *out = render->response.body;
    int64_t game = render->query.number;
    struct contest contest;
    struct score score;
    bool is_secret = contests_find(database, catalog_secret_contest(database, game), &contest);
    char title[32];

    if (!is_secret && !catalog_find(database, game, &score)) {
        render->fault = FAULT_NO_GAME;
        return;
    }
    snprintf(title, sizeof title, "Game %jd", game);
    layout_open(out, &render->club, SECTION_GAMES, title);
    if (is_secret)
        write_secret(out, &contest);
    else
        write_game(out, database, &score);
    layout_close(out, &render->club);
}
