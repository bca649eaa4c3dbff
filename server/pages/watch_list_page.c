#include "server/pages/watch_list_page.h"

#include "protocol/text.h"
#include "protocol/view/epitaph.h"
#include "scores/reports/catalog.h"
#include "server/games/live_list.h"
#include "server/pages/home_page.h"
#include "server/pages/menu.h"
#include "server/pages/replay_page.h"
#include "server/pages/visit.h"
#include "server/pages/watch_page.h"
#include "server/session/session_job.h"
#include <inttypes.h>

enum { LISTED = 12 };

/* As it was when the page came up, so that a letter means what it was seen to mean. */
struct menu_list {
    int count;
    int64_t next; /* The live game that the next page starts with, or 0. */
    int64_t numbers[LISTED];
    struct view view; /* Only its entries. */
};

struct latest_query {
    struct session_job job;
    struct listing latest;
};

static void show_live(struct session *session, int64_t from);

static void draw_live(struct session *session, struct view *view)
{
    const struct menu_list *list = session->page_data;

    view->entries = list->view.entries;
    entries_add(&view->entries, 'n', list->next ? "Next page" : "Now: refresh this list");
    entries_add(&view->entries, 'w', "Whoever is deepest");
    entries_add(&view->entries, 'p', "Player: follow one by name");
    entries_add(&view->entries, 'r', "Replays of finished games");
    menu_finish(view);
}

static void draw_finished(struct session *session, struct view *view)
{
    view->entries = ((const struct menu_list *)session->page_data)->view.entries;
    entries_add(&view->entries, 'n', "Number: any game, by its number");
    menu_finish(view);
}

static void show_finished(struct session *session);

static void take_number(struct session *session, const struct answer *answer)
{
    long long game;

    if (!text_to_number(answer->text, 1, INT64_MAX, &game))
        session_notice(session, "A game's number is a whole number, from 1.");
    else
        replay_page_start(session, game, answer->back);
}

static void take_finished_key(struct session *session, int key)
{
    static const struct question question = {"Replay", "The web site gives each game's number.",
                                             "Game number:", PROMPT_TEXT, .take = take_number};
    const struct menu_list *list = session->page_data;
    int letter = menu_letter(key);

    if (letter >= 'a' && letter < 'a' + list->count)
        replay_page_start(session, list->numbers[letter - 'a'], show_finished);
    else if (letter == 'n')
        question_ask(session, &question, show_finished);
    else if (menu_is_back(key))
        watch_list_page_show(session);
}

static void read_finished(struct job *job, struct database *database)
{
    struct latest_query *query = session_job_data(job);

    query->latest.length = LISTED;
    catalog_list(database, CATALOG_PLAYED_HERE, 0, &query->latest);
}

static void on_read(struct job *job)
{
    static const struct page page = {.draw = draw_finished, .key = take_finished_key};
    const struct listing *latest = &((struct latest_query *)session_job_data(job))->latest;
    struct menu_list *list = session_go(session_job_session(job), &page, sizeof *list);
    char sentence[EPITAPH_SENTENCE_SIZE];

    session_job_confirm(job);
    menu_title(&list->view, latest->count > 0 ? "Finished lately" : "No game has finished yet");
    for (const struct score *game = latest->lines; game < latest->lines + latest->count; game++) {
        entries_addf(&list->view.entries, 'a' + list->count, "%s: %s", SCORE_NAME(game),
                     epitaph_sentence(&game->result, sentence));
        list->numbers[list->count++] = game->game;
    }
}

static void show_finished(struct session *session)
{
    db_reader_submit(lobby_of(session)->storage->reader,
                     session_job_begin(session_job_new(session, sizeof(struct latest_query)), read_finished, on_read));
}

static void take_name(struct session *session, const struct answer *answer)
{
    watch_page_follow_name(session, answer->text, answer->back);
}

static void take_live_key(struct session *session, int key)
{
    static const struct question question = {"Follow a player", "If they are away, you will see them when they play.",
                                             "Name:", PROMPT_TEXT, .take = take_name};
    const struct menu_list *list = session->page_data;
    int letter = menu_letter(key);

    if (letter >= 'a' && letter < 'a' + list->count)
        watch_page_follow_player_of(session, list->numbers[letter - 'a'], watch_list_page_show);
    else if (letter == 'n')
        show_live(session, list->next);
    else if (letter == 'w')
        watch_page_follow_deepest(session, watch_list_page_show);
    else if (letter == 'p')
        question_ask(session, &question, watch_list_page_show);
    else if (letter == 'r')
        show_finished(session);
    else if (menu_is_back(key))
        home_page_show(session);
}

static void show_live(struct session *session, int64_t from)
{
    static const struct page page = {.draw = draw_live, .key = take_live_key};
    struct menu_list *list = session_go(session, &page, sizeof *list);
    char idle[IDLE_TEXT_SIZE];
    struct live_list live;

    live_list(lobby_of(session)->games, from, LISTED, &live);
    list->next = live.next;
    menu_title(&list->view, "Watch a game");
    for (const struct live_entry *game = live.games; game < live.games + live.count; game++) {
        live_list_idle_text(game, idle);
        entries_addf(&list->view.entries, 'a' + list->count, "%s: level %d, %d gold (%s%s%s)",
                     MARKED_NAME(game->name, game->bot), game->status.depth, game->status.gold,
                     live_list_mode_text(game), idle[0] ? ", " : "", idle);
        list->numbers[list->count++] = game->number;
    }
    if (list->count == 0)
        menu_paragraph(&list->view, "No one is playing just now%s.", live.has_hidden ? " where others can watch" : "");
}

void watch_list_page_show(struct session *session)
{
    show_live(session, 0);
}
