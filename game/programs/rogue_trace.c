/* rogue-trace: plays keys from standard input and prints what changes, for comparing with recorded games. */
#include "game/items/naming.h"
#include "game/state.h"
#include "protocol/text.h"
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    STANDOUT_TEXT_SIZE = SCREEN_ROWS * SCREEN_COLUMNS * 6,
    PACK_TEXT_SIZE = (PACK_CAPACITY + 1) * (ITEM_NAME_SIZE + 10)
};

/* Remembers what it last printed, so as to print only changes. */
struct tracer {
    struct game_host host;
    struct game game;
    char rows[SCREEN_ROWS][SCREEN_COLUMNS + 1];
    char standout[STANDOUT_TEXT_SIZE], pack[PACK_TEXT_SIZE];
};

/* Returns whether `text` differs from `printed`, and copies it there. */
static bool update(char *printed, const char *text)
{
    bool changed = strcmp(printed, text) != 0;

    if (changed)
        stpcpy(printed, text);
    return changed;
}

static void print_map(struct tracer *tracer)
{
    const struct screen *memory = &tracer->game.display.memory;
    char row[SCREEN_COLUMNS + 1], standout[STANDOUT_TEXT_SIZE];

    standout[0] = '\0';
    for (int y = MAP_TOP; y < SCREEN_ROWS; y++) {
        screen_row_text(memory, y, row);
        if (update(tracer->rows[y], row))
            printf("row %02d:%s\n", y, row);
        for (int x = 0; x < SCREEN_COLUMNS; x++)
            if (memory->cells[y][x].style & STYLE_STANDOUT)
                text_append(standout, sizeof standout, " %d,%d", y, x);
    }
    if (update(tracer->standout, standout))
        printf("standout%s\n", standout);
}

static void print_pack(struct tracer *tracer)
{
    struct game *game = &tracer->game;
    char text[PACK_TEXT_SIZE];

    snprintf(text, sizeof text, "pack %d\n", game->pack.count);
    FOR_EACH_PACK_ITEM (item, game)
        text_append(text, sizeof text, "item %c) %s\n", item->letter, LISTED_NAME(game, item));
    if (update(tracer->pack, text))
        fputs(text, stdout);
}

static bool next_input(struct game_host *host, struct input *input)
{
    static const char *const waits[] = {
        [WAIT_COMMAND] = "command", [WAIT_MORE] = "more", [WAIT_PAGE] = "page", [WAIT_ANSWER] = "answer"};
    struct tracer *tracer = CONTAINER_OF(host, struct tracer, host);
    int key;

    printf("wait %s %08x\n", waits[host->view.wait], tracer->game.random.state);
    print_map(tracer);
    if (host->view.wait == WAIT_COMMAND)
        print_pack(tracer);
    fflush(stdout); /* A program may be reading this to choose its next key. */
    key = getchar();
    if (key == EOF)
        return false;
    printf("key %02x\n", key);
    *input = (struct input){.kind = INPUT_KEY, .key = key};
    return true;
}

static bool parse_dungeon(const char *text, uint32_t *dungeon)
{
    char *end;
    long long number = strtoll(text, &end, 10);

    *dungeon = (uint32_t)number;
    return end != text && *end == '\0' && number >= 0 && number <= UINT32_MAX;
}

/* Returns false. */
static bool print_usage(void)
{
    fprintf(stderr, "usage: rogue-trace [--wizard] [--options ROGUEOPTS] DUNGEON (0 to %u) <KEYS\n", UINT32_MAX);
    return false;
}

static bool parse_arguments(int argc, char **argv, struct origin *origin)
{
    static const struct option flags[] = {
        {"wizard", no_argument, NULL, 'w'}, {"options", required_argument, NULL, 'o'}, {0}};
    char error[ENTRY_TEXT_SIZE];

    opterr = 0;
    for (int flag; (flag = getopt_long(argc, argv, "", flags, NULL)) != -1;) {
        if (flag == 'w') {
            origin->wizard = true;
        } else if (flag != 'o') {
            return print_usage();
        } else if (!options_parse(&origin->options, optarg, error, sizeof error)) {
            fprintf(stderr, "rogue-trace: --options: %s\n", error);
            return false;
        }
    }
    if (optind != argc - 1)
        return print_usage();
    if (!parse_dungeon(argv[optind], &origin->dungeon))
        return print_usage();
    return true;
}

int main(int argc, char **argv)
{
    struct origin origin = {.rules = RULES_VERSION, .kind = DUNGEON_NUMBERED, .options = default_options};
    struct tracer tracer = {.host.next_input = next_input};
    const struct result *result = &tracer.game.result;

    if (!parse_arguments(argc, argv, &origin))
        return 2;
    game_init(&tracer.game, &origin);
    if (game_run(&tracer.game, &tracer.host))
        printf("end %s gold %d level %d%s%s\n", ending_name(result->ending), result->gold, result->depth,
               result->killer ? " by " : "", result->killer ? killer_name(result->killer) : "");
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
