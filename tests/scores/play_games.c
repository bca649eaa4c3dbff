/*
 * Adds real ranked games to a database, each in its own dungeon, stored as the server stores them. The player goes for
 * every item and door of a level and then the stairs, fights what is in the way, and quits after KEYS keys. A game
 * that ends sooner is left out. The pauses between keys are log-normal, around 0.3 s, in steps of STEP_MS.
 *
 * No mortal lasts more than a few thousand keys. A longer game is a wizard's, who puts on two rings of slow digestion,
 * makes himself a champion, and goes through the first ten levels again and again. It is left as a save.
 *
 * usage: play-games DATABASE GAMES KEYS STEP_MS
 */
#include "game/ending.h"
#include "game/state.h"
#include "protocol/view/commands.h"
#include "protocol/wire.h"
#include "scores/accounts.h"
#include "scores/results.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/open_database.h"
#include <math.h>
#include <string.h>
#include <time.h>

enum { GAMES_PER_PLAYER = 10, MOST_MORTAL_KEYS = 4000, MOST_KEYS = 400000, MEDIAN_DELAY_MS = 300 };
enum { LAST_LEVEL = 10, MOST_KEYS_ON_A_LEVEL = 1500, ROW_SIZE = 4096 };

static const char wizard_opening[] = "C=aC=aPflPg\t\t", wizard_descent[] = "\4",
                  wizard_ascent[] = "\1\1\1\1\1\1\1\1\1\1";

struct explorer {
    struct game_host host;
    struct game game;
    uint64_t seed;
    uint32_t step_ms;
    int keys_left, depth, keys_on_level;
    const char *script; /* A wizard's next keys. */
    bool visited[SCREEN_ROWS][SCREEN_COLUMNS];
    struct wire inputs;
    uint8_t bytes[MOST_KEYS * 5];
};

static bool is_goal(struct explorer *explorer, struct point at)
{
    struct game *game = &explorer->game;

    return !explorer->visited[at.y][at.x] && (floor_at(game, at) || tile_is_door(level_tile(&game->level, at)));
}

/* The first step of the shortest way to a goal, or else to the stairs. */
static char choose_step(struct explorer *explorer)
{
    struct game *game = &explorer->game;
    char first_key[SCREEN_ROWS][SCREEN_COLUMNS] = {{0}};
    struct point queue[SCREEN_ROWS * SCREEN_COLUMNS] = {game->hero.at}, stairs = game->level.stairs;
    int count = 1;

    first_key[game->hero.at.y][game->hero.at.x] = '>';
    for (int i = 0; i < count; i++) {
        struct point from = queue[i];

        if (is_goal(explorer, from))
            return first_key[from.y][from.x];
        for (const struct direction *way = directions; way < directions + DIRECTION_COUNT; way++) {
            struct point to = point_add(from, way->step);
            char glyph = level_tile(&game->level, to)->glyph;

            if (glyph == ' ' || glyph_is_wall(glyph) || !level_allows_step(&game->level, from, to) ||
                first_key[to.y][to.x])
                continue;
            first_key[to.y][to.x] = i == 0 ? way->key : first_key[from.y][from.x];
            queue[count++] = to;
        }
    }
    return first_key[stairs.y][stairs.x] ? first_key[stairs.y][stairs.x] : 's';
}

/* A wizard must strike back, to last so long. 0 if no monster is in reach. */
static char choose_blow(struct game *game)
{
    for (const struct direction *way = directions; way < directions + DIRECTION_COUNT; way++) {
        struct point to = point_add(game->hero.at, way->step);

        if (level_tile(&game->level, to)->monster && level_allows_step(&game->level, game->hero.at, to))
            return way->key;
    }
    return 0;
}

static const char *choose_script(const struct explorer *explorer)
{
    if (explorer->depth > LAST_LEVEL)
        return wizard_ascent;
    return explorer->keys_on_level > MOST_KEYS_ON_A_LEVEL ? wizard_descent : "";
}

static char choose_key(struct explorer *explorer)
{
    const struct game *game = &explorer->game;
    enum wait wait = explorer->host.view.wait;

    if (explorer->depth != game->depth) {
        memset(explorer->visited, 0, sizeof explorer->visited);
        explorer->keys_on_level = 0;
    }
    explorer->keys_on_level++;
    explorer->depth = game->depth;
    explorer->visited[game->hero.at.y][game->hero.at.x] = true;
    if (game->wizard && wait == WAIT_COMMAND && !*explorer->script)
        explorer->script = choose_script(explorer);
    if (*explorer->script && wait != WAIT_MORE && wait != WAIT_PAGE)
        return *explorer->script++;
    if (wait != WAIT_COMMAND)
        return wait == WAIT_ANSWER ? 'y' : ' ';
    if (game->wizard && choose_blow(&explorer->game))
        return choose_blow(&explorer->game);
    if (explorer->keys_left <= 2 && !game->wizard)
        return 'Q';
    return seeded_below(&explorer->seed, 12) == 0 ? "si.s"[seeded_below(&explorer->seed, 4)] : choose_step(explorer);
}

static uint32_t choose_delay(struct explorer *explorer)
{
    double normal = -6;

    for (int i = 0; i < 12; i++)
        normal += seeded_below(&explorer->seed, 1000000) / 1e6;
    return (uint32_t)(MEDIAN_DELAY_MS * exp(normal)) / explorer->step_ms * explorer->step_ms;
}

static bool next_input(struct game_host *host, struct input *input)
{
    struct explorer *explorer = CONTAINER_OF(host, struct explorer, host);

    if (explorer->game.wizard && explorer->keys_left <= 0 && host->view.wait == WAIT_COMMAND)
        return false;
    *input = (struct input){INPUT_KEY, choose_delay(explorer), .key = choose_key(explorer)};
    explorer->keys_left--;
    input_transfer(&explorer->inputs, input);
    return !explorer->inputs.failed;
}

static void show_flight(struct game_host *host)
{
    (void)host;
}

/* False if the hero died too soon. */
static bool play(struct explorer *explorer, int keys, struct origin *origin, struct outcome *outcome)
{
    bool ended;

    *origin = (struct origin){.rules = RULES_VERSION, .wizard = keys > MOST_MORTAL_KEYS, .options = default_options};
    for (int i = 0; i < SEED_SIZE; i++)
        origin->seed[i] = (uint8_t)seeded_below(&explorer->seed, 256);
    explorer->host = (struct game_host){.next_input = next_input, .show_flight = show_flight};
    explorer->keys_left = keys;
    explorer->depth = 0;
    explorer->script = origin->wizard ? wizard_opening : "";
    explorer->inputs = wire_writer(explorer->bytes, sizeof explorer->bytes);
    game_init(&explorer->game, origin);
    ended = game_run(&explorer->game, &explorer->host);
    if (ended == origin->wizard || explorer->keys_left > 0)
        return false;
    if (ended)
        ending_report(&explorer->game, outcome);
    return true;
}

static void add_game(struct database *database, struct explorer *explorer, int keys, int64_t player)
{
    int64_t save = saves_last_id(database) + 1, now = time(NULL), game;
    uint8_t bytes[ORIGIN_MAX_SIZE];
    struct wire wire = wire_writer(bytes, sizeof bytes);
    struct outcome outcome;
    struct origin origin;

    while (!play(explorer, keys, &origin, &outcome))
        continue;
    origin_transfer(&wire, &origin);
    saves_create(database, save, player, MODE_RANKED, bytes, wire.used, now - keys / 2);
    for (uint32_t at = 0; at < explorer->inputs.used; at += ROW_SIZE)
        saves_add_inputs(database, save, at, explorer->bytes + at, MIN(explorer->inputs.used - at, ROW_SIZE));
    if (origin.wizard)
        return;
    game = results_finish(database, save, &outcome, now);
    results_take_replay(database, game, &outcome);
}

int main(int count, char **arguments)
{
    long games = count == 5 ? strtol(arguments[2], NULL, 10) : 0,
         keys = count == 5 ? strtol(arguments[3], NULL, 10) : 0;
    struct database *database = keys > 0 && keys <= MOST_KEYS ? open_database(arguments[1]) : NULL;
    struct explorer explorer = {.seed = 1, .step_ms = count == 5 ? MAX(strtoul(arguments[4], NULL, 10), 1) : 1};
    struct account account = {0};
    int64_t first_player;
    bool stored;

    if (!database) {
        fputs("usage: play-games DATABASE GAMES KEYS STEP_MS\n", stderr);
        return EXIT_FAILURE;
    }
    database_begin(database, true);
    first_player = accounts_last_id(database) + 1;
    for (long i = 0; i < games; i++) {
        if (i % GAMES_PER_PLAYER == 0) {
            account.id = first_player + i / GAMES_PER_PLAYER;
            snprintf((char *)account.key_hash, sizeof account.key_hash, "%jd", account.id);
            accounts_create(database, &account, time(NULL));
        }
        add_game(database, &explorer, (int)keys,
                 first_player + seeded_below(&explorer.seed, account.id - first_player + 1));
    }
    stored = database_commit(database);
    if (!stored)
        fprintf(stderr, "%s\n", database_error(database));
    database_close(database);
    return stored ? EXIT_SUCCESS : EXIT_FAILURE;
}
