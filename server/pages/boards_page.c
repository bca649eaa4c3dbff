#include "server/pages/boards_page.h"

#include "protocol/view/epitaph.h"
#include "server/base/clock.h"
#include "server/pages/home_page.h"
#include "server/pages/menu.h"
#include "server/pages/replay_page.h"
#include "server/pages/visit.h"
#include "server/players/player.h"
#include "server/session/session_job.h"
#include <inttypes.h>
#include <time.h>

enum { LISTED = 10 };

struct game_list {
    int count;
    int64_t games[LISTED];
    int64_t next, earlier; /* The next page's first game, and a time in an earlier week or month; or 0. */
    struct entries lines;
};

struct list_query {
    struct session_job job;
    struct board_position position;
    int64_t player;
    struct game_list list;
};

static void show_list(struct session *session);

static void add_title(const struct board_position *position, struct entries *entries)
{
    const struct board_rules *rules = &board_rules[position->board.kind];
    struct board_span span = boards_span(position->board);

    if (position->own_games)
        entries_add(entries, ENTRY_HEADING, "Your games");
    else if (span.end != 0 && span.end <= time(NULL))
        entries_addf(entries, ENTRY_HEADING, "The %s from %s (UTC), by gold", rules->name, CLOCK_DATE(span.start));
    else
        entries_addf(entries, ENTRY_HEADING, "%s, %s", rules->label, rules->explanation);
}

static void draw_list(struct session *session, struct view *view)
{
    const struct game_list *list = session->page_data;
    const struct board_position *position = &session->visit->board_position;

    add_title(position, &view->entries);
    menu_paragraph(view, "%s", list->count > 0 ? "Choose a game to see its replay." : "There are none yet.");
    FOR_EACH_ENTRY (line, &list->lines)
        entries_add(&view->entries, line->key, line->text);
    if (list->next)
        entries_add(&view->entries, 'n', "Next page");
    if (list->earlier)
        entries_addf(&view->entries, 'p', "Previous %s", board_rules[position->board.kind].name);
    menu_finish(view);
}

static void take_list_key(struct session *session, int key)
{
    const struct game_list *list = session->page_data;
    struct board_position *position = &session->visit->board_position;
    int letter = menu_letter(key);

    if (letter >= 'a' && letter < 'a' + list->count) {
        replay_page_start(session, list->games[letter - 'a'], show_list);
    } else if (letter == 'n' && list->next) {
        position->from = list->next;
        show_list(session);
    } else if (letter == 'p' && list->earlier) {
        *position = (struct board_position){.board = {position->board.kind, list->earlier}};
        show_list(session);
    } else if (menu_is_back(key)) {
        boards_page_show(session);
    }
}

static void add_game(struct game_list *list, const struct board_position *position, const struct score *score)
{
    char sentence[EPITAPH_SENTENCE_SIZE];
    int letter = 'a' + list->count;

    epitaph_sentence(&score->result, sentence);
    if (position->own_games)
        entries_addf(&list->lines, letter, "%s: %s", MARKED_NAME(CLOCK_DATE(score->ended), score->bot), sentence);
    else if (board_rules[position->board.kind].by_depth)
        entries_addf(&list->lines, letter, "%" PRId64 ". %s: level %d, with %d gold.", score->rank, SCORE_NAME(score),
                     score->deepest, score->result.gold);
    else
        entries_addf(&list->lines, letter, "%" PRId64 ". %s: %s", score->rank, SCORE_NAME(score), sentence);
    list->games[list->count++] = score->game;
}

static void read_list(struct job *job, struct database *database)
{
    struct list_query *query = session_job_data(job);
    const struct board_position *position = &query->position;
    struct listing listing = {.from = position->from, .length = LISTED};

    query->list = (struct game_list){0};
    if (position->own_games) {
        catalog_list(database, CATALOG_OF_PLAYER, query->player, &listing);
    } else {
        boards_list(database, position->board, "", &listing);
        query->list.earlier = boards_neighbor(database, position->board, -1);
    }
    query->list.next = listing.next;
    for (int i = 0; i < listing.count; i++)
        add_game(&query->list, position, &listing.lines[i]);
}

static void on_read(struct job *job)
{
    static const struct page page = {.draw = draw_list, .key = take_list_key};
    const struct list_query *query = session_job_data(job);

    if (session_job_confirm(job))
        *(struct game_list *)session_go(query->job.session, &page, sizeof query->list) = query->list;
    else
        boards_page_show(query->job.session);
}

static void show_list(struct session *session)
{
    struct list_query *query = session_job_new(session, sizeof *query);

    query->position = session->visit->board_position;
    query->player = session->player->account.id;
    db_reader_submit(lobby_of(session)->storage->reader, session_job_begin(&query->job, read_list, on_read));
}

static void draw(struct session *session, struct view *view)
{
    (void)session;
    menu_title(view, "Boards");
    for (int kind = 0; kind < BOARD_KIND_COUNT; kind++)
        entries_add(&view->entries, 'a' + kind, board_rules[kind].label);
    entries_add(&view->entries, 'y', "Your games, and their replays");
    menu_finish(view);
}

static void take_key(struct session *session, int key)
{
    int letter = menu_letter(key);

    if (letter >= 'a' && letter < 'a' + BOARD_KIND_COUNT) {
        session->visit->board_position = (struct board_position){.board = {letter - 'a', time(NULL)}};
        show_list(session);
    } else if (letter == 'y') {
        session->visit->board_position = (struct board_position){.own_games = true};
        show_list(session);
    } else if (menu_is_back(key)) {
        home_page_show(session);
    }
}

void boards_page_show(struct session *session)
{
    static const struct page page = {.draw = draw, .key = take_key};

    session_go(session, &page, 0);
}
