/*
 * A board's places sort by a key, lowest first, and then by game. A rank is a sum of three short runs: the counts of
 * whole buckets of keys ahead, the counts of single keys ahead in its own bucket, and the ties ahead, which each place
 * keeps. A place's owner is its player or, for an imported game, minus the game's number.
 *
 * A game that leaves a board, or joins it late, changes the ties ahead of every later tie. If those are many, the
 * change waits in `tie_shifts`, where a rank adds it in, and a chore moves it down the ties until it falls off their
 * end.
 */
#include "scores/reports/boards.h"

#include "scores/chores.h"
#include "scores/reports/name_search.h"
#include "scores/sql_terms.h"
#include <string.h>
#include <strings.h>
#include <time.h>

enum { BUCKET_SHIFT = 7, KINDS_PER_PERIOD = 16, DAY_SECONDS = 24 * 60 * 60, EPOCH_DAYS_AFTER_MONDAY = 3 };

/* A search merges the games of each name that matches or, if those are many, reads down the board. */
enum { MOST_OWNERS_MERGED = 1000, MOST_PLACES_READ = 2500 };
enum { MOST_OWNERS_COUNTED = 2000, MOST_PLACES_COUNTED = 20000 };

enum { TIES_PER_UPDATE = 256 };

struct board_place {
    int64_t key, game;
};

/* How many games are in the buckets ahead of a key's. */
struct buckets {
    int64_t key, games;
};

/* The best found so far, in order: a page, and the start of the next. */
struct shortlist {
    int64_t board;
    struct board_place from;
    bool upward; /* It holds those before `from`, the nearest first. */
    int length, count;
    struct board_place places[LISTING_MOST_LINES + 1];
};

const struct board_rules board_rules[BOARD_KIND_COUNT] = {
    [BOARD_ALL] = {"all", "All time", "by gold", .period = PERIOD_ALL_TIME},
    [BOARD_MONTH] = {"month", "This month", "by gold, since the first of the month (UTC)", .period = PERIOD_MONTH},
    [BOARD_WEEK] = {"week", "This week", "by gold, since Monday (UTC)", .period = PERIOD_WEEK},
    [BOARD_WINNERS] = {"winners", "Winners", "won by bringing back the Amulet", .wins_only = true},
    [BOARD_DEEPEST] = {"deepest", "Deepest", "by the deepest level reached, then by gold", .by_depth = true},
    [BOARD_BOTS] = {"bots", "Bots", "played by programs, by gold", .for_bots = true},
};

/* Which week or month it is. */
static int64_t period_number(struct board board)
{
    enum period period = board_rules[board.kind].period;
    struct tm date = {0};

    if (period == PERIOD_WEEK)
        return (board.when / DAY_SECONDS + EPOCH_DAYS_AFTER_MONDAY) / 7;
    if (period == PERIOD_ALL_TIME)
        return 0;
    gmtime_r(&(time_t){board.when}, &date);
    return (int64_t)date.tm_year * 12 + date.tm_mon;
}

static int64_t period_start(enum period period, int64_t number)
{
    if (period == PERIOD_WEEK)
        return (number * 7 - EPOCH_DAYS_AFTER_MONDAY) * DAY_SECONDS;
    return period == PERIOD_MONTH ? timegm(&(struct tm){.tm_mday = 1, .tm_mon = (int)number}) : 0;
}

/* As it is stored: the period, and the kind in the low four bits. */
static int64_t board_number(struct board board)
{
    return period_number(board) * KINDS_PER_PERIOD + board.kind;
}

struct board_span boards_span(struct board board)
{
    enum period period = board_rules[board.kind].period;

    return (struct board_span){period_start(period, period_number(board)),
                               period_start(period, period_number(board) + 1)};
}

/* Steps from one stored board to the next, since those of other kinds may lie between. */
int64_t boards_neighbor(struct database *database, struct board board, int direction)
{
    static const char before[] = "SELECT max(board) FROM places WHERE board < ?";
    static const char after[] = "SELECT min(board) FROM places WHERE board > ?";
    int64_t number = board_number(board);

    if (board_rules[board.kind].period == PERIOD_ALL_TIME)
        return 0;
    do
        number = database_number(database, direction < 0 ? before : after, number);
    while (number > 0 && number % KINDS_PER_PERIOD != board.kind);
    return number > 0 ? period_start(board_rules[board.kind].period, number / KINDS_PER_PERIOD) : 0;
}

static struct board_place place_of(struct board board, const struct score *score)
{
    int64_t depth = board_rules[board.kind].by_depth ? score->deepest : 0;

    return (struct board_place){-(depth * (INT64_C(1) << 32) + score->result.gold), score->game};
}

/* An imported game has no date. */
static bool is_on_board(enum board_kind kind, const struct score *score)
{
    const struct board_rules *rules = &board_rules[kind];

    if (rules->for_bots != (score->standing == STANDING_BOT))
        return false;
    if (rules->period != PERIOD_ALL_TIME && score->imported)
        return false;
    return !rules->wins_only || score->result.ending == ENDING_WON;
}

/* Changes the first few ties after `place`, and leaves a shift for any others. Shifts that meet become one. */
static void shift_ties(struct database *database, int64_t board, struct board_place place, int64_t change)
{
    int64_t last = database_number(
        database,
        "SELECT min(game) FROM ("
        " SELECT min(game) AS game FROM tie_shifts WHERE board = ?1 AND sort_key = ?2 AND game > ?3"
        " UNION ALL SELECT * FROM (SELECT game FROM places WHERE board = ?1 AND sort_key = ?2 AND game > ?3"
        " ORDER BY game LIMIT 1 OFFSET ?4))",
        board, place.key, place.game, TIES_PER_UPDATE);

    database_run(
        database,
        "UPDATE places SET ties_ahead = ties_ahead + ? WHERE board = ? AND sort_key = ? AND game > ? AND game <= ?",
        change, board, place.key, place.game, last != 0 ? last : INT64_MAX);
    if (last == 0)
        return;
    database_run(database,
                 "INSERT INTO tie_shifts VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET change = change + ?4", board,
                 place.key, last, change);
    chores_put(database, (struct chore){.kind = CHORE_SHIFT_TIES});
}

bool boards_shift_some_ties(struct database *database)
{
    sqlite3_stmt *row =
        database_query(database, "SELECT board, sort_key, game, change FROM tie_shifts ORDER BY 1, 2, 3 LIMIT 1");
    int64_t board, change;
    struct board_place place;

    if (!database_step(database, row))
        return false;
    board = sqlite3_column_int64(row, 0);
    place = (struct board_place){sqlite3_column_int64(row, 1), sqlite3_column_int64(row, 2)};
    change = sqlite3_column_int64(row, 3);
    database_run(database, "DELETE FROM tie_shifts WHERE board = ? AND sort_key = ? AND game = ?", board, place.key,
                 place.game);
    shift_ties(database, board, place, change);
    return true;
}

/* It has one more tie ahead than the tie before it, less the shifts between the two, which a rank will add back. */
static void add_place(struct database *database, int64_t board, struct board_place place, int64_t owner)
{
    sqlite3_stmt *row = database_query(database,
                                       "SELECT game, ties_ahead + 1 FROM places"
                                       " WHERE board = ? AND sort_key = ? AND game < ? ORDER BY game DESC LIMIT 1",
                                       board, place.key, place.game);
    int64_t previous = 0, ties_ahead = 0;

    while (database_step(database, row)) {
        previous = sqlite3_column_int64(row, 0);
        ties_ahead = sqlite3_column_int64(row, 1);
    }
    ties_ahead -= database_number(
        database, "SELECT sum(change) FROM tie_shifts WHERE board = ? AND sort_key = ? AND game >= ? AND game < ?",
        board, place.key, previous, place.game);
    database_run(database, "INSERT INTO places VALUES (?, ?, ?, ?, ?)", board, place.key, place.game, ties_ahead,
                 owner);
}

static void count_on(struct database *database, struct board board, const struct score *score, int change)
{
    struct board_place place = place_of(board, score);
    int64_t number = board_number(board);

    if (change > 0)
        add_place(database, number, place, score->imported ? -score->game : score->player);
    else
        database_run(database, "DELETE FROM places WHERE board = ? AND sort_key = ? AND game = ?", number, place.key,
                     place.game);
    shift_ties(database, number, place, change);
    for (int shift = 0; shift <= BUCKET_SHIFT; shift += BUCKET_SHIFT)
        database_run(database,
                     "INSERT INTO counts_by_place VALUES (?1, ?2, ?3 >> ?2, ?4)"
                     " ON CONFLICT DO UPDATE SET games = games + ?4",
                     number, shift, place.key, change);
}

void boards_count(struct database *database, const struct score *score, int change)
{
    for (enum board_kind kind = 0; kind < BOARD_KIND_COUNT; kind++)
        if (is_on_board(kind, score))
            count_on(database, (struct board){kind, score->ended}, score, change);
}

int64_t boards_size(struct database *database, struct board board)
{
    return database_number(database, "SELECT sum(games) FROM counts_by_place WHERE board = ? AND shift = ?",
                           board_number(board), BUCKET_SHIFT);
}

/* For games in board order: `passed` carries the count of whole buckets from one call to the next. */
static int64_t rank_onward(struct database *database, struct board board, const struct score *score,
                           struct buckets *passed)
{
    struct board_place place = place_of(board, score);
    int64_t number = board_number(board);
    int64_t within_bucket =
        database_number(database,
                        "SELECT 1 + ties_ahead"
                        " + (SELECT total(change) FROM tie_shifts WHERE board = ?1 AND sort_key = ?2 AND game < ?3)"
                        " + (SELECT total(games) FROM counts_by_place"
                        "  WHERE board = ?1 AND shift = 0 AND bucket >= ?2 >> ?4 << ?4 AND bucket < ?2)"
                        " FROM places WHERE board = ?1 AND sort_key = ?2 AND game = ?3",
                        number, place.key, place.game, BUCKET_SHIFT);

    passed->games += database_number(database,
                                     "SELECT sum(games) FROM counts_by_place"
                                     " WHERE board = ?1 AND shift = ?2 AND bucket >= ?3 >> ?2 AND bucket < ?4 >> ?2",
                                     number, BUCKET_SHIFT, passed->key, place.key);
    passed->key = place.key;
    return within_bucket > 0 ? passed->games + within_bucket : 0;
}

int64_t boards_rank(struct database *database, struct board board, const struct score *score)
{
    return rank_onward(database, board, score, &(struct buckets){INT64_MIN, 0});
}

static bool precedes(const struct shortlist *list, struct board_place a, struct board_place b)
{
    return list->upward != (a.key != b.key ? a.key < b.key : a.game < b.game);
}

/* Adds the place in `row`, in order. False if the list is full of better ones. */
static bool shortlist_add(struct shortlist *list, sqlite3_stmt *row)
{
    struct board_place place = {sqlite3_column_int64(row, 0), sqlite3_column_int64(row, 1)};
    int at;

    if (list->count > list->length && !precedes(list, place, list->places[list->length]))
        return false;
    list->count = MIN(list->count, list->length) + 1;
    for (at = list->count - 1; at > 0 && precedes(list, place, list->places[at - 1]); at--)
        list->places[at] = list->places[at - 1];
    list->places[at] = place;
    return true;
}

#define DOWNWARD " AND (sort_key, game) >= (?, ?) ORDER BY sort_key, game"
#define UPWARD " AND (sort_key, game) < (?, ?) ORDER BY sort_key DESC, game DESC"
#define PLACES_OF_OWNER "SELECT sort_key, game FROM places INDEXED BY places_by_owner WHERE board = ? AND owner = ?"
#define NAMED_PLACES \
    "SELECT sort_key, game, coalesce((SELECT shown_name FROM players WHERE id = owner)," \
    " (SELECT imported_name FROM games WHERE id = -owner AND trim(imported_name) != ''), '" NOBODY "')" \
    " FROM places WHERE board = ?"

static void merge_owner(struct database *database, int64_t owner, struct shortlist *list)
{
    sqlite3_stmt *row = database_query(database, list->upward ? PLACES_OF_OWNER UPWARD : PLACES_OF_OWNER DOWNWARD,
                                       list->board, owner, list->from.key, list->from.game);

    while (database_step(database, row))
        if (!shortlist_add(list, row))
            break;
}

/* Reads along the board for names that begin with `prefix`. Returns the game at which it gave up, or 0. */
static int64_t read_along(struct database *database, const char *prefix, struct shortlist *list)
{
    sqlite3_stmt *row = database_query(database, list->upward ? NAMED_PLACES UPWARD : NAMED_PLACES DOWNWARD,
                                       list->board, list->from.key, list->from.game);

    for (int seen = 0; list->count <= list->length && database_step(database, row); seen++) {
        const char *name = (const char *)sqlite3_column_text(row, 2);

        if (seen == MOST_PLACES_READ)
            return sqlite3_column_int64(row, 1);
        if (name && strncasecmp(name, prefix, strlen(prefix)) == 0)
            shortlist_add(list, row);
    }
    return 0;
}

/* As read_along(), but it merges the games of the names that match instead, unless those are too many. */
static int64_t gather(struct database *database, const char *prefix, struct shortlist *list)
{
    int64_t owners[MOST_OWNERS_MERGED];
    int count;

    prefix = name_search_trim(database, prefix);
    if (!prefix[0] || !name_search_owners(database, prefix, owners, COUNT_OF(owners), &count))
        return read_along(database, prefix, list);
    for (int i = 0; i < count; i++)
        merge_owner(database, owners[i], list);
    return 0;
}

/* A removed game still marks its place. A secret one must not, since that would tell its score. */
static bool begin_list(struct database *database, struct board board, const struct listing *listing,
                       struct shortlist *list)
{
    struct score first = {.game = listing->from};
    sqlite3_stmt *row;

    *list = (struct shortlist){board_number(board), {INT64_MIN, 0}, .length = MIN(listing->length, LISTING_MOST_LINES)};
    if (listing->from == 0)
        return true;
    row = database_query(database, "SELECT gold, deepest FROM games WHERE id = ? AND " IS_NOT_SECRET, listing->from);
    if (!database_step(database, row))
        return false;
    first.result.gold = sqlite3_column_int(row, 0);
    first.deepest = sqlite3_column_int(row, 1);
    list->from = place_of(board, &first);
    return true;
}

static void finish_list(struct database *database, struct board board, const struct shortlist *list, bool has_gaps,
                        struct listing *listing)
{
    struct buckets passed = {INT64_MIN, 0};

    for (int i = 0; i < MIN(list->count, list->length); i++) {
        struct score *score = &listing->lines[listing->count];

        if (!catalog_find(database, list->places[i].game, score))
            continue;
        score->rank =
            has_gaps || listing->count == 0 ? rank_onward(database, board, score, &passed) : score[-1].rank + 1;
        listing->count++;
    }
    if (list->count > list->length)
        listing->next = list->places[list->length].game;
}

bool boards_list(struct database *database, struct board board, const char *prefix, struct listing *listing)
{
    struct shortlist list;

    listing->next = listing->count = 0;
    if (!begin_list(database, board, listing, &list))
        return false;
    listing->next = gather(database, prefix, &list);
    finish_list(database, board, &list, prefix[0], listing);
    return true;
}

void boards_list_player(struct database *database, struct board board, int64_t player, struct listing *listing)
{
    struct shortlist list;

    listing->next = listing->count = 0;
    if (!begin_list(database, board, listing, &list))
        return;
    merge_owner(database, player, &list);
    finish_list(database, board, &list, true, listing);
}

bool boards_previous(struct database *database, struct board board, const char *prefix, const struct listing *listing,
                     int64_t *previous)
{
    struct shortlist list;

    *previous = 0;
    if (listing->from == 0 || !begin_list(database, board, listing, &list))
        return false;
    list.upward = true;
    *previous = gather(database, prefix, &list);
    if (list.count > list.length)
        *previous = list.places[list.length - 1].game;
    return *previous != 0 || list.count > 0;
}

bool boards_count_matching(struct database *database, struct board board, const char *prefix, int64_t *games)
{
    int64_t owners[MOST_OWNERS_COUNTED];
    int count;
    bool has_all = name_search_owners(database, name_search_trim(database, prefix), owners, COUNT_OF(owners), &count);

    *games = 0;
    for (int i = 0; i < count && *games < MOST_PLACES_COUNTED; i++)
        *games += database_number(database, "SELECT count(*) FROM (" PLACES_OF_OWNER " LIMIT ?)", board_number(board),
                                  owners[i], MOST_PLACES_COUNTED - *games);
    return has_all && *games < MOST_PLACES_COUNTED;
}
