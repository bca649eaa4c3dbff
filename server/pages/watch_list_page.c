#include "server/pages/watch_list_page.h"

#include "protocol/view/epitaph.h"
#include "scores/reports/catalog.h"
#include "server/games/watchers.h"
#include "server/pages/home_page.h"
#include "server/pages/menu.h"
#include "server/pages/replay_page.h"
#include "server/pages/watch_page.h"
#include "server/players/player.h"
#include "server/server.h"
#include "server/session/session.h"
#include "server/session/session_job.h"
#include <inttypes.h>
#include <stdlib.h>

enum { LISTED = 12 };

/* As it was when the page came up, so that a letter means what it was seen to mean. */
struct offer {
    int count;
    bool more;
    int64_t numbers[LISTED];
    struct view view; /* Only its entries. */
};

struct reading {
    struct session_job session_job;
    struct listing latest;
};

static void show_live(struct session *session, int64_t after);

static void draw_live(struct session *session, struct view *view)
{
    const struct offer *offer = session->page_data;

    view->entries = offer->view.entries;
    entries_add(&view->entries, 'n', offer->more ? "Next page" : "Now: refresh this list");
    entries_add(&view->entries, 'r', "Replays of finished games");
    menu_finish(view);
}

static void draw_finished(struct session *session, struct view *view)
{
    view->entries = ((const struct offer *)session->page_data)->view.entries;
    entries_add(&view->entries, 'n', "Number: any game, by its number");
    menu_finish(view);
}

static void show_finished(struct session *session);

static void take_number(struct session *session, const struct answer *answer)
{
    char *end;
    long long game = strtoll(answer->text, &end, 10);

    if (game < 1 || *end != '\0')
        session_notice(session, "A game's number is a whole number, from 1.");
    else
        replay_page_start(session, game, answer->back);
}

static void take_finished_key(struct session *session, int key)
{
    static const struct question question = {"Replay", "The web site gives each game's number.",
                                             "Game number:", PROMPT_TEXT, .take = take_number};
    const struct offer *offer = session->page_data;
    int letter = menu_letter(key);

    if (letter >= 'a' && letter < 'a' + offer->count)
        replay_page_start(session, offer->numbers[letter - 'a'], show_finished);
    else if (letter == 'n')
        question_ask(session, &question, show_finished);
    else if (menu_is_back(key))
        watch_list_page_show(session);
}

static void read_finished(struct session_job *session_job, struct database *database)
{
    struct reading *reading = CONTAINER_OF(session_job, struct reading, session_job);

    reading->latest.length = LISTED;
    catalog_list(database, CATALOG_PLAYED_HERE, 0, &reading->latest);
}

static void on_read(struct session_job *session_job)
{
    static const struct page page = {.draw = draw_finished, .key = take_finished_key};
    const struct listing *latest = &CONTAINER_OF(session_job, struct reading, session_job)->latest;
    struct offer *offer = session_go(session_job->session, &page, sizeof *offer);
    char sentence[EPITAPH_SENTENCE_SIZE];

    session_job_confirm(session_job);
    menu_title(&offer->view, latest->count > 0 ? "Finished lately" : "No game has finished yet");
    for (const struct score *game = latest->lines; game < latest->lines + latest->count; game++) {
        entries_addf(&offer->view.entries, 'a' + offer->count, "%s: %s", game->name,
                     epitaph_sentence(&game->result, sentence));
        offer->numbers[offer->count++] = game->game;
    }
}

static void show_finished(struct session *session)
{
    session_job_store(session_job_new(session, sizeof(struct reading)), TASK_READ, read_finished, on_read);
}

static void take_live_key(struct session *session, int key)
{
    const struct offer *offer = session->page_data;
    int letter = menu_letter(key);

    if (letter >= 'a' && letter < 'a' + offer->count)
        watch_page_start(session, offer->numbers[letter - 'a'], watch_list_page_show);
    else if (letter == 'n')
        show_live(session, offer->more ? offer->numbers[LISTED - 1] : 0);
    else if (letter == 'r')
        show_finished(session);
    else if (menu_is_back(key))
        home_page_show(session);
}

static void show_live(struct session *session, int64_t after)
{
    static const struct page page = {.draw = draw_live, .key = take_live_key};
    struct offer *offer = session_go(session, &page, sizeof *offer);
    const struct live_game *live_game;

    menu_title(&offer->view, "Watch a game");
    TAILQ_FOREACH (live_game, &session->server->live_games, in_server) {
        if (live_game->serial <= after || !watchers_allowed(live_game))
            continue;
        if ((offer->more = offer->count == LISTED))
            break;
        entries_addf(&offer->view.entries, 'a' + offer->count, "%s: level %d, %d gold%s",
                     PLAYER_NAME(live_game->recorder.player), live_game->view.status.depth, live_game->view.status.gold,
                     live_game->state == LIVE_GAME_ASLEEP ? " (idle)" : "");
        offer->numbers[offer->count++] = live_game->serial;
    }
    if (offer->count == 0)
        menu_paragraph(&offer->view, "No one is playing just now.");
}

void watch_list_page_show(struct session *session)
{
    show_live(session, 0);
}
