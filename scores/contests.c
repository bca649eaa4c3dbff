#include "scores/contests.h"

#include "protocol/channel/record.h"
#include "scores/chores.h"
#include "scores/entrants.h"
#include "scores/news.h"
#include "scores/reports/boards.h"
#include "scores/reports/xlog.h"
#include "scores/sql_terms.h"
#include <ctype.h>
#include <sodium/randombytes.h>
#include <string.h>
#include <strings.h>
#include <time.h>

#define CONTESTS_WHERE \
    "SELECT id, name, starts, ends, tries, seed IS NOT NULL, invited, weekly, state, cancelled, " IS_SECRET \
    ", entrant_count, leader FROM contests WHERE "

const char *contests_name_fault(const char *name)
{
    static const char allowed[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

    if (strlen(name) >= CONTEST_NAME_SIZE || name[strspn(name, allowed)] || !isalnum((unsigned char)name[0]))
        return "a contest's name has up to 32 letters, digits, - and _, and begins with a letter or a digit";
    if (strncasecmp(name, WEEKLY_PREFIX, strlen(WEEKLY_PREFIX)) == 0 &&
        strspn(name + strlen(WEEKLY_PREFIX), "0123456789") == 4)
        return "names such as " WEEKLY_PREFIX "2027-01 are kept for the dungeon of the week";
    return NULL;
}

/* A salvage may have kept the entrants of a contest that it lost, so their ids are not used again. */
const char *contests_create(struct database *database, struct contest *contest)
{
    int64_t last = database_number(
        database, "SELECT max(coalesce(max(id), 0), (SELECT coalesce(max(contest), 0) FROM entrants)) FROM contests");
    uint8_t seed[SEED_SIZE];

    if (contests_find_by_name(database, contest->name, &(struct contest){0}))
        return "there is a contest of that name already";
    if (database_number(database, "SELECT count(*) FROM contests WHERE " IS_UNFINISHED) >= MOST_UNFINISHED_CONTESTS)
        return "there can be at most 64 contests that have not closed";
    if (last >= MODE_LAST)
        return "this server has held as many contests as it can";
    contest->id = (int)MAX(last + 1, MODE_FIRST_CONTEST);
    randombytes_buf(seed, sizeof seed);
    database_run(database,
                 "INSERT INTO contests (id, name, starts, ends, tries, seed, invited, weekly)"
                 " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                 contest->id, contest->name, contest->starts, contest->ends, contest->tries,
                 contest->same_dungeon ? sql_blob(seed, sizeof seed) : sql_null(), contest->invited, contest->weekly);
    return NULL;
}

struct contest contests_weekly(int64_t now)
{
    struct board_span week = boards_span((struct board){BOARD_WEEK, now});
    struct contest contest = {.starts = week.start, .ends = week.end, .tries = 1, .same_dungeon = true, .weekly = true};
    struct tm date = {0};

    gmtime_r(&(time_t){now}, &date);
    strftime(contest.name, sizeof contest.name, WEEKLY_PREFIX "%G-%V", &date);
    return contest;
}

static bool read_contest(struct database *database, sqlite3_stmt *row, struct contest *contest)
{
    if (!database_step(database, row))
        return false;
    *contest = (struct contest){.id = sqlite3_column_int(row, 0),
                                .starts = sqlite3_column_int64(row, 2),
                                .ends = sqlite3_column_int64(row, 3),
                                .tries = sqlite3_column_int(row, 4),
                                .same_dungeon = sqlite3_column_int(row, 5),
                                .invited = sqlite3_column_int(row, 6),
                                .weekly = sqlite3_column_int(row, 7),
                                .state = MIN((unsigned)sqlite3_column_int(row, 8), CONTEST_CLOSED),
                                .cancelled = sqlite3_column_int(row, 9),
                                .secret = sqlite3_column_int(row, 10),
                                .entrants = sqlite3_column_int64(row, 11),
                                .leader = sqlite3_column_int64(row, 12)};
    database_text(row, 1, contest->name, sizeof contest->name);
    return true;
}

static int read_contests(struct database *database, sqlite3_stmt *row, struct contest *contests, int most)
{
    int count = 0;

    while (count < most && read_contest(database, row, &contests[count]))
        count++;
    return count;
}

bool contests_find(struct database *database, int id, struct contest *contest)
{
    return read_contest(database, database_query(database, CONTESTS_WHERE "id = ?", id), contest);
}

bool contests_find_by_name(struct database *database, const char *name, struct contest *contest)
{
    return read_contest(database, database_query(database, CONTESTS_WHERE "name = ?", name), contest);
}

int contests_list_unfinished(struct database *database, struct contest *contests, int most)
{
    return read_contests(
        database,
        database_query(database, CONTESTS_WHERE IS_UNFINISHED " ORDER BY starts > ?, ends, id", (int64_t)time(NULL)),
        contests, most);
}

#define IS_PAST "NOT " IS_UNFINISHED " AND (entrant_count > 0 OR NOT weekly)"

/* A `from` that is no contest stands for the start of the list. */
static int64_t end_of(struct database *database, int64_t from)
{
    int64_t ends = database_number(database, "SELECT ends FROM contests WHERE id = ?", from);

    return ends ? ends : INT64_MAX;
}

int contests_list_closed(struct database *database, int64_t from, struct contest *contests, int most)
{
    static const char query[] = CONTESTS_WHERE IS_PAST " AND (ends, id) <= (?, ?) ORDER BY ends DESC, id DESC";

    return read_contests(database, database_query(database, query, end_of(database, from), from), contests, most);
}

int64_t contests_previous(struct database *database, int64_t from, int length)
{
    static const char query[] =
        PREVIOUS_PAGE("SELECT id FROM contests WHERE " IS_PAST " AND (ends, id) > (?3, ?1) ORDER BY ends, id");

    return database_number(database, query, from, length, end_of(database, from));
}

enum contest_state contests_state_at(const struct contest *contest, int64_t now)
{
    enum contest_state due = now >= contest->ends     ? CONTEST_CLOSING
                             : now >= contest->starts ? CONTEST_OPEN
                                                      : CONTEST_SCHEDULED;

    return MAX(contest->state, due);
}

const char *contests_state_name(const struct contest *contest, int64_t now)
{
    static const char *const names[] = {"scheduled", "open", "closing", "closed"};

    return contest->cancelled ? "cancelled" : names[contests_state_at(contest, now)];
}

static void set_state(struct database *database, int id, enum contest_state state)
{
    database_run(database, "UPDATE contests SET state = ? WHERE id = ?", state, id);
    if (state == CONTEST_OPEN || state == CONTEST_CLOSED)
        news_add_contest(database, state == CONTEST_OPEN ? NEWS_CONTEST_OPENED : NEWS_CONTEST_RESULT, id);
}

void contests_advance(struct database *database, int64_t now)
{
    struct contest contests[MOST_UNFINISHED_CONTESTS];
    int count = contests_list_unfinished(database, contests, COUNT_OF(contests));

    for (const struct contest *contest = contests; contest < contests + count; contest++) {
        enum contest_state due = contests_state_at(contest, now);

        if (due != contest->state)
            set_state(database, contest->id, due);
    }
}

void contests_cancel(struct database *database, const struct contest *contest, int64_t now)
{
    if (contests_state_at(contest, now) == CONTEST_SCHEDULED)
        database_run(database, "DELETE FROM contests WHERE id = ?", contest->id);
    else
        database_run(database, "UPDATE contests SET cancelled = 1, state = ?, ends = min(ends, ?) WHERE id = ?",
                     CONTEST_CLOSING, now, contest->id);
}

/* A new lead is no news while a contest closes: each game that is ended may change it, and the result follows. */
void contests_note_lead(struct database *database, int id)
{
    struct contest contest;
    struct entrant leader;

    if (!contests_find(database, id, &contest) || contest.state != CONTEST_OPEN)
        return;
    if (!entrants_leader(database, &contest, &leader) || leader.player == contest.leader)
        return;
    database_run(database, "UPDATE contests SET leader = ? WHERE id = ?", leader.player, id);
    news_add_contest(database, NEWS_CONTEST_LEAD, id);
}

int64_t contests_unconfirmed_game(struct database *database, int id)
{
    return database_number(
        database, "SELECT id FROM games INDEXED BY games_unconfirmed WHERE " IS_UNCONFIRMED " AND contest = ?", id);
}

void contests_finish(struct database *database, int id)
{
    struct contest contest;

    if (!contests_find(database, id, &contest) || contest.state != CONTEST_CLOSING)
        return;
    set_state(database, id, CONTEST_CLOSED);
    if (contest.secret)
        chores_put(database, (struct chore){CHORE_PUBLISH_CONTEST, .subject = id});
}

bool contests_publish_next(struct database *database, int64_t id, int64_t *last_game)
{
    int64_t game =
        database_number(database, "SELECT min(game) FROM contest_games WHERE contest = ? AND game > ?", id, *last_game);
    struct score score;

    if (game == 0)
        return false;
    *last_game = game;
    if (catalog_find(database, game, &score) && score.standing != STANDING_UNCONFIRMED)
        xlog_append(database, &score);
    return true;
}
