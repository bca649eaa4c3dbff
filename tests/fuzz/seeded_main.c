/*
 * Stands in for libFuzzer, so that every test run exercises the fuzz targets, quickly and always in the same way.
 * usage: TARGET RUNS MAX_LENGTH [FILE]...    To replay a finding: TARGET 0 MAX_LENGTH FILE
 */
#include "tests/fuzz/fuzz.h"
#include <string.h>

static size_t read_seed(const char *path, uint8_t *input, size_t max_length)
{
    FILE *file = fopen(path, "rb");
    size_t size;

    REQUIRE(file);
    size = fread(input, 1, max_length, file);
    fclose(file);
    return size;
}

/* Parsers react to the ends of a byte's range and to repeats, which even noise would seldom offer. */
static uint8_t make_byte(uint64_t *state, const uint8_t *before, size_t count)
{
    switch (seeded_below(state, 8)) {
    case 0:
        return (uint8_t)(seeded_below(state, 16) - 8);
    case 1:
        return count > 0 ? before[seeded_below(state, count)] : 0;
    default:
        return seeded_below(state, UINT8_MAX + 1);
    }
}

/* From a block of the exact size, so that ASan sees a read past the end. */
static void try_input(const uint8_t *input, size_t size)
{
    uint8_t *exact = malloc(size > 0 ? size : 1);

    REQUIRE(exact);
    memcpy(exact, input, size);
    LLVMFuzzerTestOneInput(exact, size);
    free(exact);
}

int main(int argc, char **argv)
{
    REQUIRE(argc >= 3);

    unsigned long runs = strtoul(argv[1], NULL, 10), max_length = strtoul(argv[2], NULL, 10);
    uint8_t *input = malloc(max_length);
    char **seeds = argv + 3;
    int seed_count = argc - 3;
    uint64_t state = 0;

    REQUIRE(input);
    for (int i = 0; i < seed_count; i++)
        try_input(input, read_seed(seeds[i], input, max_length));
    for (unsigned long run = 0; run < runs; run++) {
        size_t size = 0;

        if (seed_count > 0 && run % 2 == 1)
            size = read_seed(seeds[seeded_below(&state, seed_count)], input, max_length);
        for (int damage = size > 0 ? 1 + (int)seeded_below(&state, 8) : 0; damage > 0; damage--) {
            uint8_t byte = make_byte(&state, input, size);

            input[seeded_below(&state, size)] = byte;
        }
        for (size_t length = size > 0 ? size : seeded_below(&state, max_length + 1); size < length; size++)
            input[size] = make_byte(&state, input, size);
        try_input(input, size);
    }
    free(input);
    printf("%lu seeded inputs and %d files passed\n", runs, seed_count);
    return EXIT_SUCCESS;
}
