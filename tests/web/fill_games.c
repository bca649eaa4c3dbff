/*
 * Adds made-up players and ranked games to a database, the same each time. They are meant to be awkward: a fifth of the
 * games tie at no gold, a fifth belong to one player, "bot", and half ended just now.
 *
 * usage: fill-games DATABASE GAMES PLAYERS
 */
#include "protocol/text.h"
#include "scores/accounts.h"
#include "scores/results.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/open_database.h"
#include <time.h>

enum { GAMES_PER_COMMIT = 50000, YEAR_SECONDS = 365 * 24 * 60 * 60 };

static void add_player(struct database *database, int64_t id, bool is_bot, uint64_t *seed)
{
    static const char *const syllables[] = {"ar", "Bel", "cor", "dun", "El",  "fa",  "gim", "Har", "is", "ka",
                                            "lo", "Mor", "na",  "or",  "Rod", "sam", "Sil", "tor", "ul", "wyn"};
    struct account account = {.id = id};

    snprintf((char *)account.key_hash, sizeof account.key_hash, "%jd", id);
    if (is_bot)
        text_copy(account.name, NAME_SIZE, "bot");
    for (uint32_t i = 0, count = is_bot || id % 2 ? 0 : 2 + seeded_below(seed, 3); i < count; i++)
        text_append(account.name, NAME_SIZE, "%s", syllables[seeded_below(seed, COUNT_OF(syllables))]);
    accounts_create(database, &account, time(NULL) - YEAR_SECONDS);
}

static struct result make_result(uint64_t *seed)
{
    static const char by_depth[] = "KEBSHIROZLCQNYFTWPXUMVGJD";
    struct result result = {ENDING_KILLED, 0, 0, 1};
    int letter;

    while (result.depth < 26 && seeded_below(seed, 100) < 82)
        result.depth++;
    if (result.depth > 1)
        result.gold = (int)seeded_below(seed, 25U * result.depth * result.depth);
    if (result.depth == 26 && seeded_below(seed, 3) == 0)
        return (struct result){ENDING_WON, 0, result.gold + 10000, result.depth};
    if (seeded_below(seed, 8) == 0)
        return (struct result){ENDING_QUIT, 0, result.gold, result.depth};
    letter = result.depth - 4 + (int)seeded_below(seed, 8);
    result.killer = by_depth[CLAMP(letter, 0, COUNT_OF(by_depth) - 2)];
    return result;
}

static void add_game(struct database *database, int64_t player, uint64_t *seed)
{
    struct result result = make_result(seed);
    int64_t ended = time(NULL) - (seeded_below(seed, 2) ? 0 : seeded_below(seed, YEAR_SECONDS));
    int64_t game = database_number(
        database,
        "INSERT INTO games (save, player, standing, ending, killer, gold, depth, deepest, turns, rules, started, ended)"
        " VALUES ((SELECT -1 - coalesce(max(id), 0) FROM games), ?1, 0, ?2, ?3, ?4, ?5, ?5, ?6, 1, ?7 - ?6, ?7)"
        " RETURNING id",
        player, result.ending, result.killer, result.gold, result.depth,
        (int)seeded_below(seed, 600) + 400 * (result.depth - 1), ended);

    results_judge(database, game, true);
}

int main(int count, char **arguments)
{
    long games = count == 4 ? strtol(arguments[2], NULL, 10) : 0,
         players = count == 4 ? strtol(arguments[3], NULL, 10) : 0;
    struct database *database = players > 0 ? open_database(arguments[1]) : NULL;
    uint64_t seed = 1;
    int64_t bot;
    bool filled;

    if (!database) {
        fputs("usage: fill-games DATABASE GAMES PLAYERS\n", stderr);
        return EXIT_FAILURE;
    }
    database_run(database, "PRAGMA cache_size = -400000");
    database_begin(database, true);
    bot = accounts_last_id(database) + 1;
    for (int64_t id = bot; id < bot + players; id++)
        add_player(database, id, id == bot, &seed);
    for (long i = 1; i <= games; i++) {
        add_game(database, seeded_below(&seed, 5) == 0 ? bot : bot + seeded_below(&seed, (uint32_t)players), &seed);
        if (i % GAMES_PER_COMMIT == 0 && database_commit(database))
            database_begin(database, true);
    }
    if (!(filled = database_commit(database)))
        fprintf(stderr, "%s\n", database_error(database));
    database_close(database);
    return filled ? EXIT_SUCCESS : EXIT_FAILURE;
}
