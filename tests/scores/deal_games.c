/*
 * Deals out the finished games of SOURCE, again and again, to fill a benchmark's database.
 *
 * deal-games SOURCE TARGET GAMES      As ranked games of the last 60 days. There is a new player to every ten games,
 * and a fifth of the games go to the first. deal-games SOURCE TARGET --contest  As games of a new, open contest, "cup".
 * Each player of TARGET has finished three, and every fifth has saved a fourth halfway. SOURCE must hold a contest's
 * games. deal-games SOURCE                   Prints each game: its number, and then in hexadecimal its origin, outcome
 * and inputs, uncompressed as format 1 stored them.
 *
 * A bot never pauses, so its keys would compress too well. Each is given a random pause, of 0.4 s on average.
 * TARGET is left with no chores to do.
 */
#include "protocol/channel/record.h"
#include "protocol/wire.h"
#include "scores/accounts.h"
#include "scores/entrants.h"
#include "scores/news.h"
#include "scores/recordings.h"
#include "scores/results.h"
#include "scores/schema.h"
#include "scores/upkeep.h"
#include "tests/fuzz/fuzz.h"
#include <math.h>
#include <string.h>
#include <time.h>

enum { GAMES_PER_PLAYER = 10, PAST_SECONDS = 60 * 24 * 60 * 60, MEAN_PAUSE_MS = 400 };
enum { FINISHED_TRIES = 3, GAME_SECONDS = 600 };

struct played {
    int64_t game;
    int64_t first_dealt; /* Its first number in the target, or 0. */
    struct blob origin, inputs;
    struct outcome outcome;
};

struct deck {
    struct played *games;
    uint32_t count;
    uint64_t seed;
};

static struct blob add_pauses(const struct blob *inputs, uint32_t step_ms, uint64_t *seed)
{
    size_t room = 2 * inputs->size;
    struct wire from = wire_reader(inputs->bytes, inputs->size), to = wire_writer(malloc(room), room);
    struct input input;

    while (from.used < from.size && !from.failed) {
        input_transfer(&from, &input);
        input.delay_ms = (uint32_t)(-MEAN_PAUSE_MS * log((1 + seeded_below(seed, 1000)) / 1e3)) / step_ms * step_ms;
        input_transfer(&to, &input);
    }
    return (struct blob){.bytes = to.out, .size = to.used};
}

static void load(struct database *source, uint32_t step_ms, struct deck *deck)
{
    int64_t last = database_number(source, "SELECT max(id) FROM games");

    deck->games = calloc((size_t)last, sizeof *deck->games);
    for (int64_t game = 1; deck->games && game <= last; game++) {
        struct played *played = &deck->games[deck->count];
        struct recording recording = {0};

        if (!recordings_outcome(source, game, &played->outcome) || !recordings_load(source, game, &recording))
            continue;
        while (recordings_read_inputs(source, game, (uint32_t)recording.inputs.size, &recording.inputs) == INPUTS_MORE)
            continue;
        played->game = game;
        played->origin = recording.origin;
        played->inputs = add_pauses(&recording.inputs, step_ms, &deck->seed);
        free(recording.inputs.bytes);
        deck->count++;
    }
}

static void print_hex(const uint8_t *bytes, size_t size)
{
    putchar(' ');
    for (size_t i = 0; i < size; i++)
        printf("%02x", bytes[i]);
}

static void print(struct played *played)
{
    uint8_t outcome[OUTCOME_MAX_SIZE];
    struct wire wire = wire_writer(outcome, sizeof outcome);

    outcome_transfer(&wire, &played->outcome);
    printf("%jd", played->game);
    print_hex(played->origin.bytes, played->origin.size);
    print_hex(outcome, wire.used);
    print_hex(played->inputs.bytes, played->inputs.size);
    putchar('\n');
}

static struct played *draw(struct deck *deck)
{
    return &deck->games[seeded_below(&deck->seed, deck->count)];
}

static void do_chores(struct database *target)
{
    struct upkeep upkeep = {0};

    while (upkeep_step(target, &upkeep, false) != CHORE_NONE)
        continue;
}

static void copy_recording(struct database *target, int64_t from, int64_t to)
{
    database_run(target, "REPLACE INTO recordings SELECT ?, origin, outcome, inputs FROM recordings WHERE game = ?", to,
                 from);
    database_run(target, "INSERT INTO recording_pieces SELECT ?, start, inputs FROM recording_pieces WHERE game = ?",
                 to, from);
}

/* Compression would take most of the time, so a game is compressed only when it is first dealt. */
static void finish(struct database *target, int64_t save, struct played *played, int64_t ended)
{
    int64_t game;

    if (played->first_dealt == 0)
        saves_add_inputs(target, save, 0, played->inputs.bytes, played->inputs.size);
    game = results_store(target, save, &played->outcome, ended);
    if (played->first_dealt == 0) {
        recordings_set_outcome(target, game, &played->outcome);
        do_chores(target);
        played->first_dealt = game;
    } else {
        copy_recording(target, played->first_dealt, game);
    }
    database_run(target, "UPDATE games SET standing = ?, dungeon = NULL WHERE id = ?", STANDING_UNCONFIRMED, game);
    results_judge(target, game, true);
    news_add_game(target, game, (struct table_rules){.length = 10});
}

static void deal_ranked(struct deck *deck, struct database *target, int64_t games)
{
    int64_t first_player = accounts_last_id(target) + 1, now = time(NULL);
    struct account account = {0};

    for (int64_t i = 0; i < games && !database_failed(target); i++) {
        uint32_t players = (uint32_t)(i / GAMES_PER_PLAYER) + 1;
        uint32_t player = seeded_below(&deck->seed, 5) == 0 ? 0 : seeded_below(&deck->seed, players);
        int64_t save = saves_last_id(target) + 1, ended = now - PAST_SECONDS + PAST_SECONDS * i / games;
        struct played *played = draw(deck);

        if (i % GAMES_PER_PLAYER == 0) {
            account.id = first_player + players - 1;
            snprintf((char *)account.key_hash, sizeof account.key_hash, "%jd", account.id);
            accounts_create(target, &account, now - PAST_SECONDS);
        }
        saves_create(target, save, first_player + player, MODE_RANKED, played->origin.bytes, played->origin.size,
                     ended - GAME_SECONDS);
        finish(target, save, played, ended);
    }
}

/* Returns the save. */
static int64_t begin_try(struct database *target, const struct contest *contest, int64_t player,
                         const struct played *played)
{
    int64_t save = saves_last_id(target) + 1;

    entrants_begin_game(target, contest, player, save, &(struct options){0}, contest->starts);
    database_run(target, "UPDATE saves SET origin = ? WHERE id = ?",
                 sql_blob(played->origin.bytes, played->origin.size), save);
    return save;
}

static void save_halfway(struct database *target, int64_t save, const struct played *played)
{
    struct wire wire = wire_reader(played->inputs.bytes, played->inputs.size);
    struct input input;

    while (wire.used < wire.size / 2 && !wire.failed)
        input_transfer(&wire, &input);
    saves_add_inputs(target, save, 0, played->inputs.bytes, wire.used);
}

static void deal_contest(struct deck *deck, struct database *target)
{
    int64_t players = accounts_last_id(target), now = time(NULL);
    struct contest contest = {.name = "cup",
                              .starts = now - GAME_SECONDS,
                              .ends = INT32_MAX,
                              .tries = FINISHED_TRIES + 1,
                              .same_dungeon = true};
    const char *fault = contests_create(target, &contest);

    if (fault)
        database_fail(target, "%s", fault);
    contests_advance(target, now);
    for (int64_t i = 0; i < FINISHED_TRIES * players; i++) {
        struct played *played = draw(deck);

        finish(target, begin_try(target, &contest, 1 + i % players, played), played, now);
    }
    for (int64_t player = 1; player <= players; player += 5) {
        const struct played *played = draw(deck);

        save_halfway(target, begin_try(target, &contest, player, played), played);
    }
}

/* `what` is the last word of the command. */
static bool deal(struct deck *deck, struct database *target, const char *what)
{
    database_migrate(target, SCHEMA_VERSION);
    database_run(target, "PRAGMA cache_size = -400000");
    if (database_failed(target))
        return false;
    database_begin(target, true);
    if (strcmp(what, "--contest") == 0)
        deal_contest(deck, target);
    else
        deal_ranked(deck, target, strtol(what, NULL, 10));
    do_chores(target);
    return database_commit(target);
}

int main(int count, char **arguments)
{
    struct deck deck = {.seed = 1};
    struct database *database;
    bool done;

    if (count != 2 && count != 4) {
        fputs("usage: deal-games SOURCE [TARGET GAMES|--contest]\n", stderr);
        return EXIT_FAILURE;
    }
    database = database_connect(arguments[1], DATABASE_READ);
    load(database, count == 2 ? 1 : 16, &deck); /* As format 1 timed keys, and as the server does. */
    done = deck.count > 0;
    if (done && count == 4) {
        database_close(database);
        database = database_connect(arguments[2], DATABASE_DRAFT);
        done = deal(&deck, database, arguments[3]);
    }
    for (uint32_t i = 0; i < deck.count; i++) {
        if (count == 2)
            print(&deck.games[i]);
        free(deck.games[i].origin.bytes);
        free(deck.games[i].inputs.bytes);
    }
    if (!done)
        fprintf(stderr, "no games were dealt. %s\n", database_error(database));
    free(deck.games);
    database_close(database);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
