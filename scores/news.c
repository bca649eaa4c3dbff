#include "scores/news.h"

#include "protocol/text.h"
#include "scores/entrants.h"
#include "scores/reports/boards.h"
#include "scores/sql_terms.h"
#include <time.h>

enum { TOP_PLACES = 10, AMULET_LEVEL = 26, MILESTONE_AMULET = 100 };
enum { HOUR = 3600, MILESTONES_AN_HOUR = 30, MILESTONES_AN_HOUR_EACH = 4 };

#define IS_MILESTONE "kind IN (2, 3)"
#define IS_TOP_SCORE "kind = 1"
_Static_assert(NEWS_TOP_SCORE == 1 && NEWS_DEPTH == 2 && NEWS_AMULET == 3, "the kinds of news are stored");

/* A game is in `saves` until it is in `games`. */
#define IS_OF_BOT \
    "coalesce(" IS_BOT " OR coalesce(games.bot_played, (SELECT bot_played FROM saves WHERE id = news.save)), 0)"
#define NEWS_WHERE \
    "SELECT news.id, time, kind, number, shown_name, iif(" IS_SECRET ", 0, games.id), news.contest, " IS_OF_BOT \
    " FROM news" \
    " LEFT JOIN players ON players.id = news.player LEFT JOIN games ON games.save = news.save" \
    " LEFT JOIN contests ON contests.id = news.contest" \
    " WHERE (news.player = 0 OR players.id IS NOT NULL) AND (games.id IS NULL OR " IS_BELIEVED ")" \
    " AND NOT (" IS_TOP_SCORE " AND " IS_OF_BOT ") AND "

static void read_contest(struct database *database, int id, struct news_item *item)
{
    struct contest contest;
    struct entrant winner;

    if (id == 0 || !contests_find(database, id, &contest))
        return;
    text_copy(item->contest, sizeof item->contest, contest.name);
    item->contest_ends = contest.ends;
    item->cancelled = contest.cancelled;
    if (item->kind != NEWS_CONTEST_RESULT || !entrants_winner(database, &contest, &winner) || winner.player == 0)
        return;
    text_copy(item->name, sizeof item->name, winner.name);
    item->bot = winner.bot;
    item->game = winner.game;
    item->result.gold = winner.gold;
}

static bool read_item(struct database *database, sqlite3_stmt *row, struct news_item *item)
{
    struct score score;
    int number;

    if (!database_step(database, row))
        return false;
    *item = (struct news_item){.id = sqlite3_column_int64(row, 0),
                               .time = sqlite3_column_int64(row, 1),
                               .kind = (unsigned)sqlite3_column_int(row, 2) % NEWS_KIND_COUNT,
                               .game = sqlite3_column_int64(row, 5),
                               .bot = sqlite3_column_int(row, 7)};
    database_text(row, 4, item->name, sizeof item->name);
    number = sqlite3_column_int(row, 3);
    item->rank = item->kind == NEWS_TOP_SCORE ? number : 0;
    item->result.depth = item->kind == NEWS_DEPTH ? number : 0;
    item->result.gold = item->kind == NEWS_CONTEST_LEAD ? number : 0;
    if ((item->kind == NEWS_WIN || item->kind == NEWS_TOP_SCORE) && catalog_find(database, item->game, &score))
        item->result = score.result;
    read_contest(database, sqlite3_column_int(row, 6), item);
    return true;
}

int news_list(struct database *database, int64_t from, struct news_item *items, int most)
{
    sqlite3_stmt *row =
        database_query(database, NEWS_WHERE "news.id <= ? ORDER BY news.id DESC", from ? from : INT64_MAX);
    int count = 0;

    while (count < most && read_item(database, row, &items[count]))
        count++;
    return count;
}

int64_t news_previous(struct database *database, int64_t from, int length)
{
    static const char query[] = PREVIOUS_PAGE(NEWS_WHERE "news.id > ?1 ORDER BY news.id");

    return from ? database_number(database, query, from, length) : 0;
}

bool news_next(struct database *database, int64_t after, struct news_item *item)
{
    return read_item(database, database_query(database, NEWS_WHERE "news.id > ? ORDER BY news.id", after), item);
}

static void add(struct database *database, enum news_kind kind, int64_t player, int64_t save, int contest, int number)
{
    database_run(database,
                 "INSERT OR IGNORE INTO news (time, kind, player, save, contest, number) VALUES (?, ?, ?, ?, ?, ?)",
                 (int64_t)time(NULL), kind, player, save, contest, number);
}

int news_milestone(int depth, bool has_amulet)
{
    if (has_amulet)
        return MILESTONE_AMULET;
    return depth >= AMULET_LEVEL ? AMULET_LEVEL : depth >= 20 ? 20 : depth >= 15 ? 15 : 0;
}

/* A game that is resumed on its way up passes the deep levels again. */
static void add_milestone(struct database *database, int64_t player, int64_t save, int milestone)
{
    int reached = (int)database_number(database, "SELECT max(number) FROM news WHERE save = ? AND " IS_MILESTONE, save);

    if (milestone > reached)
        add(database, milestone == MILESTONE_AMULET ? NEWS_AMULET : NEWS_DEPTH, player, save, 0, milestone);
}

void news_add_milestone(struct database *database, int64_t save, int milestone)
{
    int64_t player = database_number(database, "SELECT player FROM saves WHERE id = ?", save);
    bool has_room = database_number(database,
                                    "SELECT count(*) < ?1 AND total(player = ?2) < ?3"
                                    " FROM (SELECT * FROM news WHERE " IS_MILESTONE " ORDER BY id DESC LIMIT ?1)"
                                    " WHERE time > ?4",
                                    MILESTONES_AN_HOUR, player, MILESTONES_AN_HOUR_EACH, (int64_t)time(NULL) - HOUR);

    if (player && has_room)
        add_milestone(database, player, save, milestone);
}

/* 0 if that is no news. Any of a server's first scores is in the top ten, so of those only a new best counts. */
static int new_place(struct database *database, int64_t game, struct table_rules rules)
{
    struct table table;

    rules.length = boards_size(database, (struct board){.kind = BOARD_ALL}) > TOP_PLACES ? TOP_PLACES : 1;
    rankings_top(database, rules, &table);
    for (int i = 0; i < table.count; i++)
        if (table.lines[i].game == game)
            return i + 1;
    return 0;
}

void news_add_game(struct database *database, int64_t game, struct table_rules rules)
{
    int64_t save = database_number(database, "SELECT save FROM games WHERE id = ?", game);
    struct score score;
    int place;

    if (!catalog_find(database, game, &score) || !standing_has_rank(score.standing) || score.player == 0)
        return;
    if (score.result.ending == ENDING_WON) {
        add(database, NEWS_WIN, score.player, save, 0, 0);
        return;
    }
    if (score.bot) /* They play day and night, and would crowd people out. */
        return;
    /* If its player refuses watchers, its milestones were not announced during the game. */
    add_milestone(database, score.player, save,
                  news_milestone(score.deepest, score.result.ending == ENDING_KILLED_WITH_AMULET));
    place = new_place(database, game, rules);
    if (place > 0)
        add(database, NEWS_TOP_SCORE, score.player, save, 0, place);
}

static void add_lead(struct database *database, const struct contest *contest)
{
    sqlite3_stmt *row = database_query(database,
                                       "SELECT save, games.gold FROM entrants JOIN games ON id = game"
                                       " WHERE entrants.contest = ? AND entrants.player = ?",
                                       contest->id, contest->leader);

    if (database_step(database, row))
        add(database, NEWS_CONTEST_LEAD, contest->leader, sqlite3_column_int64(row, 0), contest->id,
            sqlite3_column_int(row, 1));
}

void news_add_contest(struct database *database, enum news_kind kind, int id)
{
    struct contest contest;

    if (!contests_find(database, id, &contest))
        return;
    if (kind == NEWS_CONTEST_LEAD)
        add_lead(database, &contest);
    else if (kind == NEWS_CONTEST_OPENED || !contest.weekly || contest.entrants > 0)
        add(database, kind, 0, 0, id, 0);
}
