/*
 * Deals out the finished games of SOURCE, again and again, as ranked games of the last 60 days in TARGET. A fifth go to
 * its first new player, and there is a player to every ten games. With SOURCE alone it prints each game instead: its
 * number, and then in hexadecimal its origin, outcome and inputs, uncompressed as format 1 stored them.
 *
 * A bot never pauses, so its keys would compress too well. Each is given a random pause, of 0.4 s on average.
 *
 * usage: deal-games SOURCE [TARGET GAMES]
 */
#include "protocol/channel/record.h"
#include "protocol/wire.h"
#include "scores/accounts.h"
#include "scores/news.h"
#include "scores/recordings.h"
#include "scores/results.h"
#include "tests/fuzz/fuzz.h"
#include <math.h>
#include <time.h>

enum { GAMES_PER_PLAYER = 10, GAMES_PER_COMMIT = 10000, PAST_SECONDS = 60 * 24 * 60 * 60, MEAN_PAUSE_MS = 400 };

struct played {
    int64_t game;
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

static void store(struct database *target, const struct played *played, int64_t player, int64_t ended)
{
    int64_t save = saves_last_id(target) + 1, game;

    saves_create(target, save, player, MODE_RANKED, played->origin.bytes, played->origin.size, ended - 600);
    saves_add_inputs(target, save, 0, played->inputs.bytes, played->inputs.size);
    game = results_store(target, save, &played->outcome, ended);
    database_run(target, "UPDATE games SET standing = ?, dungeon = NULL WHERE id = ?", STANDING_UNCONFIRMED, game);
    results_take_replay(target, game, &played->outcome);
    news_add_game(target, game, (struct table_rules){.length = 10});
}

static bool deal(struct deck *deck, struct database *target, int64_t games)
{
    int64_t first_player = accounts_last_id(target) + 1, now = time(NULL);
    struct account account = {0};

    database_run(target, "PRAGMA cache_size = -400000");
    database_begin(target, true);
    for (int64_t i = 0; i < games; i++) {
        uint32_t players = (uint32_t)(i / GAMES_PER_PLAYER) + 1;
        uint32_t player = seeded_below(&deck->seed, 5) == 0 ? 0 : seeded_below(&deck->seed, players);

        if (i % GAMES_PER_PLAYER == 0) {
            account.id = first_player + players - 1;
            snprintf((char *)account.key_hash, sizeof account.key_hash, "%jd", account.id);
            accounts_create(target, &account, now - PAST_SECONDS);
        }
        store(target, &deck->games[seeded_below(&deck->seed, deck->count)], first_player + player,
              now - PAST_SECONDS + PAST_SECONDS * i / games);
        if ((i + 1) % GAMES_PER_COMMIT == 0 && database_commit(target))
            database_begin(target, true);
    }
    return database_commit(target);
}

static struct database *open_or_exit(const char *path)
{
    char error[DATABASE_ERROR_SIZE];
    struct database *database = database_open(path, error);

    if (!database) {
        fprintf(stderr, "%s\n", error);
        exit(EXIT_FAILURE);
    }
    return database;
}

int main(int count, char **arguments)
{
    struct deck deck = {.seed = 1};
    struct database *database;
    bool done;

    if (count != 2 && count != 4) {
        fputs("usage: deal-games SOURCE [TARGET GAMES]\n", stderr);
        return EXIT_FAILURE;
    }
    database = open_or_exit(arguments[1]);
    load(database, count == 2 ? 1 : 16, &deck); /* As format 1 timed keys, and as the server does. */
    done = deck.count > 0;
    if (done && count == 4) {
        database_close(database);
        database = open_or_exit(arguments[2]);
        done = deal(&deck, database, strtol(arguments[3], NULL, 10));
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
