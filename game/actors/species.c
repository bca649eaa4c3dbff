#include "game/actors/species.h"

#include "game/state.h"
#include <string.h>

enum { SPECIES_COUNT = 26 };

/* clang-format off */
static const struct species bestiary[SPECIES_COUNT] = {
    /*          level armor  exp  loot  mean   flies  attacks */
    ['A' - 'A'] = { 5,  2,   20,   0, true,  false, 2, {{0, 0}, {0, 0}}},
    ['B' - 'A'] = { 1,  3,    1,   0, false, true,  1, {{1, 2}}},
    ['C' - 'A'] = { 4,  4,   17,  15, false, false, 3, {{1, 2}, {1, 5}, {1, 5}}},
    ['D' - 'A'] = {10, -1, 5000, 100, true,  false, 3, {{1, 8}, {1, 8}, {3, 10}}},
    ['E' - 'A'] = { 1,  7,    2,   0, true,  false, 1, {{1, 2}}},
    ['F' - 'A'] = { 8,  3,   80,   0, true,  false, 1, {{0, 1}}},
    ['G' - 'A'] = {13,  2, 2000,  20, true,  true,  2, {{4, 3}, {3, 5}}},
    ['H' - 'A'] = { 1,  5,    3,   0, true,  false, 1, {{1, 8}}},
    ['I' - 'A'] = { 1,  9,    5,   0, false, false, 1, {{0, 0}}},
    ['J' - 'A'] = {15,  6, 3000,  70, false, false, 2, {{2, 12}, {2, 4}}},
    ['K' - 'A'] = { 1,  7,    1,   0, true,  true,  1, {{1, 4}}},
    ['L' - 'A'] = { 3,  8,   10,   0, false, false, 1, {{1, 1}}},
    ['M' - 'A'] = { 8,  2,  200,  40, true,  false, 3, {{3, 4}, {3, 4}, {2, 5}}},
    ['N' - 'A'] = { 3,  9,   37, 100, false, false, 1, {{0, 0}}},
    ['O' - 'A'] = { 1,  6,    5,  15, false, false, 1, {{1, 8}}},
    ['P' - 'A'] = { 8,  3,  120,   0, false, false, 1, {{4, 4}}},
    ['Q' - 'A'] = { 3,  3,   15,   0, true,  false, 2, {{1, 5}, {1, 5}}},
    ['R' - 'A'] = { 2,  3,    9,   0, true,  false, 1, {{1, 6}}},
    ['S' - 'A'] = { 1,  5,    2,   0, true,  false, 1, {{1, 3}}},
    ['T' - 'A'] = { 6,  4,  120,  50, true,  false, 3, {{1, 8}, {1, 8}, {2, 6}}},
    ['U' - 'A'] = { 7, -2,  190,   0, true,  false, 3, {{1, 9}, {1, 9}, {2, 9}}},
    ['V' - 'A'] = { 8,  1,  350,  20, true,  false, 1, {{1, 10}}},
    ['W' - 'A'] = { 5,  4,   55,   0, false, false, 1, {{1, 6}}},
    ['X' - 'A'] = { 7,  7,  100,  30, false, false, 1, {{4, 4}}},
    ['Y' - 'A'] = { 4,  6,   50,  30, false, false, 2, {{1, 6}, {1, 6}}},
    ['Z' - 'A'] = { 2,  8,    6,   0, true,  false, 1, {{1, 8}}},
};
/* clang-format on */

const struct species *species_of(char letter)
{
    return &bestiary[letter - 'A'];
}

char species_for_depth(struct game *game, bool wandering)
{
    static const char by_danger[] = "KEBSHIROZLCQANYFTWPXUMVGJD", homebodies[] = "ILNFXD";
    int rank;

    do {
        rank = game->depth - 6 + random_below(game, 10);
        if (rank < 0 || rank >= SPECIES_COUNT)
            rank = (rank < 0 ? 0 : SPECIES_COUNT - 5) + random_below(game, 5);
    } while (wandering && strchr(homebodies, by_danger[rank]));
    return by_danger[rank];
}

char species_random(struct game *game)
{
    return 'A' + random_below(game, SPECIES_COUNT);
}
