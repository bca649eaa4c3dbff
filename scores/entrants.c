#include "scores/entrants.h"

#include "protocol/channel/record.h"
#include "protocol/wire.h"
#include "scores/reports/catalog.h"
#include "scores/sql_terms.h"
#include <sodium/randombytes.h>
#include <string.h>

#define ENTRANT_COLUMNS \
    "SELECT players.id, coalesce(shown_name, 'nobody'), tries, gold, game," \
    " coalesce((SELECT " IS_BY_BOT " FROM games WHERE games.id = game), " IS_BOT ", 0) FROM "
#define WITH_NAMES " LEFT JOIN players ON players.id = player "
#define OWNER_OF_GAME "contest = ?1 AND player = (SELECT player FROM contest_games WHERE contest = ?1 AND game = ?2)"

/* On a row of `games`. */
#define COUNTS_FOR_ENTRANT \
    COUNTS_IN_CONTEST " AND (NOT " IS_BY_BOT " OR EXISTS" \
                      " (SELECT 1 FROM invitations WHERE player = games.player AND contest = games.contest))"

static void recount(struct database *database, int contest, int64_t player)
{
    int64_t best = database_number(
        database,
        "SELECT id FROM games WHERE id IN (SELECT game FROM contest_games WHERE contest = ? AND player = ?)"
        " AND " COUNTS_FOR_ENTRANT " ORDER BY gold DESC, id LIMIT 1",
        contest, player);

    database_run(database,
                 "UPDATE entrants SET gold = coalesce((SELECT gold FROM games WHERE id = ?1), -1), game = ?1"
                 " WHERE contest = ?2 AND player = ?3",
                 best, contest, player);
}

void entrants_invite(struct database *database, int contest, int64_t player)
{
    database_run(database, "INSERT OR IGNORE INTO invitations VALUES (?, ?)", player, contest);
    recount(database, contest, player);
    contests_note_lead(database, contest);
}

static bool is_invited(struct database *database, int contest, int64_t player)
{
    return database_number(database, "SELECT 1 FROM invitations WHERE player = ? AND contest = ?", player, contest);
}

static int64_t count_games_in_progress(struct database *database, int64_t player)
{
    return database_number(
        database, "SELECT count(*) FROM saves JOIN contests ON contests.id = mode WHERE player = ? AND " IS_UNFINISHED,
        player);
}

enum admission entrants_check(struct database *database, const struct contest *contest, int64_t player, bool as_bot,
                              int64_t now)
{
    enum contest_state state = contests_state_at(contest, now);
    bool invited = is_invited(database, contest->id, player);
    bool is_bot = as_bot || database_number(database, "SELECT " IS_BOT " FROM players WHERE id = ?", player);
    int64_t tries =
        database_number(database, "SELECT tries FROM entrants WHERE contest = ? AND player = ?", contest->id, player);

    if (state != CONTEST_OPEN)
        return state == CONTEST_SCHEDULED ? ADMISSION_NOT_YET : ADMISSION_TOO_LATE;
    if (is_bot && !invited)
        return ADMISSION_NO_BOTS;
    if (database_number(database, "SELECT 1 FROM saves WHERE player = ? AND mode = ?", player, contest->id))
        return ADMISSION_IN_PROGRESS;
    if (contest->invited && !invited)
        return ADMISSION_NEEDS_INVITATION;
    if (!invited && !database_number(database, "SELECT name IS NOT NULL FROM players WHERE id = ?", player))
        return ADMISSION_NEEDS_NAME;
    if (contest->tries != UNLIMITED_TRIES && tries >= contest->tries)
        return ADMISSION_NO_TRIES_LEFT;
    return count_games_in_progress(database, player) < MOST_CONTEST_SAVES ? ADMISSION_ALLOWED
                                                                          : ADMISSION_TOO_MANY_GAMES;
}

/* This is the only place that reads a contest's seed. */
static void read_seed(struct database *database, int contest, uint8_t seed[static SEED_SIZE])
{
    sqlite3_stmt *row = database_query(database, "SELECT seed FROM contests WHERE id = ?", contest);
    const void *bytes = database_step(database, row) ? sqlite3_column_blob(row, 0) : NULL;

    if (bytes && sqlite3_column_bytes(row, 0) == SEED_SIZE)
        memcpy(seed, bytes, SEED_SIZE);
    else
        database_fail(database, "the seed of contest %d is lost", contest);
}

void entrants_begin_game(struct database *database, const struct contest *contest, int64_t player, int64_t save,
                         const struct options *options, int64_t now)
{
    struct origin origin = {
        .rules = RULES_VERSION, .kind = contest->same_dungeon ? DUNGEON_SHARED : DUNGEON_OWN, .options = *options};
    uint8_t bytes[ORIGIN_MAX_SIZE];
    struct wire wire = wire_writer(bytes, sizeof bytes);
    int64_t tries;

    randombytes_buf(origin.seed, sizeof origin.seed);
    if (contest->same_dungeon)
        read_seed(database, contest->id, origin.shared_seed);
    origin_transfer(&wire, &origin);
    saves_create(database, save, player, contest->id, bytes, wire.used, now);
    database_run(database, "UPDATE saves SET dropped = 0 WHERE id = ?", save); /* It has yet to be opened. */
    tries = database_number(database,
                            "INSERT INTO entrants (contest, player, tries) VALUES (?, ?, 1)"
                            " ON CONFLICT DO UPDATE SET tries = tries + 1 RETURNING tries",
                            contest->id, player);
    if (tries == 1)
        database_run(database, "UPDATE contests SET entrant_count = entrant_count + 1 WHERE id = ?", contest->id);
}

int64_t entrants_next_playing(struct database *database, int contest, int64_t after)
{
    return database_number(database,
                           "SELECT player FROM entrants CROSS JOIN saves USING (player)"
                           " WHERE contest = ?1 AND mode = ?1 AND player > ?2 ORDER BY player LIMIT 1",
                           contest, after);
}

void entrants_note_finished(struct database *database, int64_t game)
{
    database_run(database,
                 "INSERT OR IGNORE INTO contest_games SELECT contest, id, player FROM games"
                 " WHERE id = ? AND contest IS NOT NULL",
                 game);
    database_run(database,
                 "UPDATE games SET run_start = coalesce((SELECT iif(contest = games.contest, run_start, NULL)"
                 " FROM games AS earlier WHERE id < ?1 ORDER BY id DESC LIMIT 1), ?1)"
                 " WHERE id = ?1 AND contest IS NOT NULL",
                 game);
}

void entrants_count(struct database *database, const struct score *score)
{
    if (score->contest &&
        database_number(database, "SELECT " COUNTS_FOR_ENTRANT " FROM games WHERE id = ?", score->game))
        database_run(database,
                     "UPDATE entrants SET gold = ?3, game = ?2 WHERE " OWNER_OF_GAME " AND (gold, ?2) < (?3, game)",
                     score->contest, score->game, score->result.gold);
}

void entrants_recount(struct database *database, int contest, int64_t game)
{
    if (contest)
        recount(database, contest,
                database_number(database, "SELECT player FROM contest_games WHERE contest = ? AND game = ?", contest,
                                game));
}

void entrants_recount_player(struct database *database, int64_t player)
{
    static const char next[] = "SELECT id FROM contests CROSS JOIN entrants ON contest = id"
                               " WHERE player = ? AND id > ? ORDER BY id LIMIT 1";

    for (int id = (int)database_number(database, next, player, 0); id;
         id = (int)database_number(database, next, player, id)) {
        recount(database, id, player);
        contests_note_lead(database, id);
    }
}

void entrants_remove_player(struct database *database, int64_t player)
{
    database_run(database,
                 "UPDATE contests SET entrant_count = entrant_count - 1"
                 " WHERE EXISTS (SELECT 1 FROM entrants WHERE contest = contests.id AND player = ?)",
                 player);
    database_run(database, "DELETE FROM entrants WHERE contest IN (SELECT id FROM contests) AND player = ?", player);
    database_run(database, "DELETE FROM contest_games WHERE contest IN (SELECT id FROM contests) AND player = ?",
                 player);
}

void entrants_reset(struct database *database)
{
    database_execute(
        database, "INSERT OR IGNORE INTO contest_games SELECT contest, id, player FROM games"
                  " WHERE contest IS NOT NULL AND player IN (SELECT id FROM players);"
                  "INSERT OR IGNORE INTO entrants (contest, player, tries) SELECT contest, player, count(*) FROM"
                  " (SELECT contest, player FROM contest_games UNION ALL SELECT mode, player FROM saves WHERE mode > 1)"
                  " GROUP BY contest, player;"
                  "UPDATE entrants SET gold = -1, game = 0;"
                  "UPDATE contests SET entrant_count = (SELECT count(*) FROM entrants WHERE contest = contests.id)");
}

/* `line` is its place in the table. */
static struct entrant read_entrant(sqlite3_stmt *row, const struct contest *contest, int64_t line)
{
    int64_t game = sqlite3_column_int64(row, 4);
    struct entrant entrant = {.player = sqlite3_column_int64(row, 0),
                              .tries = sqlite3_column_int(row, 2),
                              .rank = game ? line : 0,
                              .gold = game ? sqlite3_column_int(row, 3) : 0,
                              .game = contest->secret ? 0 : game,
                              .bot = sqlite3_column_int(row, 5)};

    database_text(row, 1, entrant.name, sizeof entrant.name);
    return entrant;
}

/* The lines that are skipped cost only a step each through the index. */
int entrants_list(struct database *database, const struct contest *contest, int64_t first, struct entrant *entrants,
                  int most)
{
    sqlite3_stmt *row = database_query(
        database,
        ENTRANT_COLUMNS
        "entrants" WITH_NAMES "WHERE contest = ?1 AND player IN"
        " (SELECT player FROM entrants WHERE contest = ?1 ORDER BY gold DESC, game, player LIMIT ?2 OFFSET ?3)"
        " ORDER BY +gold DESC, game, player",
        contest->id, most, first - 1);
    int count = 0;

    for (; database_step(database, row); count++)
        entrants[count] = read_entrant(row, contest, first + count);
    return count;
}

bool entrants_find(struct database *database, const struct contest *contest, int64_t player, struct entrant *entrant)
{
    sqlite3_stmt *row = database_query(
        database, ENTRANT_COLUMNS "entrants" WITH_NAMES "WHERE contest = ? AND player = ?", contest->id, player);
    int64_t ahead;

    if (!database_step(database, row))
        return false;
    ahead = database_number(database,
                            "SELECT (SELECT count(*) FROM entrants WHERE contest = ?1 AND gold > ?2)"
                            " + (SELECT count(*) FROM entrants WHERE contest = ?1 AND gold = ?2 AND game < ?3)",
                            contest->id, sqlite3_column_int64(row, 3), sqlite3_column_int64(row, 4));
    *entrant = read_entrant(row, contest, ahead + 1);
    return true;
}

bool entrants_leader(struct database *database, const struct contest *contest, struct entrant *leader)
{
    if (contest->cancelled || entrants_list(database, contest, 1, leader, 1) == 0)
        return false;
    return leader->gold > 0;
}

bool entrants_winner(struct database *database, const struct contest *contest, struct entrant *winner)
{
    if (contest->state != CONTEST_CLOSED)
        return false;
    return entrants_leader(database, contest, winner);
}
