/*
 * Measures what the engine spends on a key: the rules and the view, with nothing printed or sent.
 * usage: bench_keys FILE...    (regression games, or uncompressed traces with their headers)
 */
#include "game/state.h"
#include "tests/game/recording.h"
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { ROUNDS = 5 };

struct player {
    struct game_host host;
    struct game game;
    struct recording recording;
    size_t played;
};

static bool next_input(struct game_host *host, struct input *input)
{
    struct player *player = CONTAINER_OF(host, struct player, host);

    host->view.events = host->view.screen.changed_rows = 0;
    if (player->played == player->recording.count)
        return false;
    input->kind = INPUT_KEY;
    input->key = player->recording.keys[player->played++];
    return true;
}

/* A host that is shown flight makes the engine compose those frames too, as it does for a player. */
static void show_flight(struct game_host *host)
{
    host->view.events = host->view.screen.changed_rows = 0;
}

static double cpu_seconds(void)
{
    struct timespec now;

    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return now.tv_sec + now.tv_nsec / 1e9;
}

int main(int argc, char **argv)
{
    struct player player = {.host = {.next_input = next_input, .show_flight = show_flight}};
    double seconds = 0, keys = 0, turns = 0;

    if (argc < 2) {
        fputs("usage: bench_keys FILE...\n", stderr);
        return 2;
    }
    for (char **path = argv + 1; *path; path++) {
        if (!recording_load(&player.recording, *path)) {
            fprintf(stderr, "bench_keys: %s: not a recorded game\n", *path);
            return EXIT_FAILURE;
        }
        seconds -= cpu_seconds();
        for (int round = 0; round < ROUNDS; round++) {
            player.played = 0;
            game_init(&player.game, &player.recording.origin);
            game_run(&player.game, &player.host);
        }
        seconds += cpu_seconds();
        keys += player.played;
        turns += player.game.turns;
    }
    printf("%d games, %.0f keys, %.0f turns: %.2f us of CPU a key (mean of %d rounds)\n", argc - 1, keys, turns,
           seconds / ROUNDS / keys * 1e6, ROUNDS);
    printf("struct game: %zu bytes\n", sizeof player.game);
    return EXIT_SUCCESS;
}
