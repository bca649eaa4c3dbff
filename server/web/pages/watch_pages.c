#include "server/web/pages/watch_pages.h"

#include "scores/live_numbers.h"
#include "server/games/talk.h"
#include "server/games/watchers.h"
#include "server/players/preferences.h"
#include "server/web/pages/screen_pages.h"
#include <stdio.h>

/* An iPhone curls the apostrophes in a field that checks spelling, and the line could then not be said. */
static void write_page(const struct render_job *render, const char *whom)
{
    char title[SCORE_LINE_SIZE];

    snprintf(title, sizeof title, "Watching %s", whom);
    screen_pages_open(render, SECTION_WATCH, title, "watch.js");
    html(render->response.body,
         "<div class=\"onlooker\"><p id=\"ended\" class=\"links\" role=\"status\"></p>"
         "<form id=\"talk\"><input id=\"line\" aria-label=\"A line to say\" "
         "placeholder=\"Say something\" maxlength=\"%d\" "
         "pattern=\"[ -~]*\" title=\"Letters without accents, digits, spaces and punctuation\" autocomplete=\"off\" "
         "spellcheck=\"false\" required><button>Say</button></form>"
         "<p class=\"links\"><a href=\"/deepest\">Deepest game</a><a href=\"/watch\">All live games</a></p>"
         "<p class=\"hint\">To talk, you need a name: take one on <a href=\"/play\">the Play page</a>, under Account."
         "</p></div>",
         TALK_TEXT_SIZE - 1);
    screen_pages_close(render);
}

/* Returns false, and writes nothing, if they may not be watched. */
static bool write_player(const struct render_job *render, const struct account *account)
{
    struct preferences preferences = preferences_unpack(account);
    char name[NAME_SIZE];

    if (!watchers_may_follow(account, &preferences))
        return false;
    write_page(render, MARKED_NAME(accounts_display_name(account->id, account->name, name), accounts_is_bot(account)));
    return true;
}

static void redirect_to_result(struct render_job *render, int64_t game)
{
    snprintf(render->headers, sizeof render->headers, "Location: /games/%jd\r\n", game);
    render->response.status = HTTP_STATUS_FOUND;
    render->response.headers = render->headers;
    html(render->response.body, "<a href=\"/games/%jd\">That game is over.</a>\n", game);
}

void watch_pages_render_game(struct render_job *render, struct database *database)
{
    const struct live_entry *live = &render->live.games[0];
    int64_t number = render->query.number;
    struct account account;
    struct score score;
    bool is_shown = true;

    if (render->live.count > 0 && live->number == number)
        write_page(render, MARKED_NAME(live->name, live->bot));
    else if (live_numbers_find_player(database, number, &account))
        is_shown = write_player(render, &account);
    else if (catalog_find(database, live_numbers_find_result(database, number), &score))
        redirect_to_result(render, score.game);
    else
        is_shown = false;
    if (!is_shown)
        render->fault = (struct fault){HTTP_STATUS_NOT_FOUND, "That game is not there to be watched."};
}

void watch_pages_render_player(struct render_job *render, struct database *database)
{
    struct account account;

    if (!accounts_find_by_name(database, render->query.name, &account)) {
        render->fault = FAULT_NO_PLAYER;
        return;
    }
    if (!write_player(render, &account))
        render->fault = (struct fault){HTTP_STATUS_NOT_FOUND, "That player would rather not be watched."};
}

void watch_pages_render_deepest(struct render_job *render, struct database *database)
{
    (void)database;
    write_page(render, "whoever is deepest");
}
