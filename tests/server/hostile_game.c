/*
 * A game program that answers each request with a seeded sequence of replies: mostly well formed, but in any order and
 * number. The fruit "honest" gets the real game instead, and some other fruits get one of the scripts below.
 *
 * It needs a file beside it, its own name with ".state" added, that holds a `struct shared`.
 */
#include "game/game.h"
#include "game/programs/channel_host.h"
#include "game/programs/sandbox.h"
#include "game/programs/spawner.h"
#include "game/snapshot.h"
#include "protocol/channel/channel.h"
#include "protocol/channel/outcome.h"
#include "protocol/channel/record.h"
#include "protocol/common.h"
#include "protocol/view/glyph.h"
#include "protocol/view/view.h"
#include "protocol/wire.h"
#include <fcntl.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* Starts each message and row, so that a test can tell that a frame reached a client. */
#define MARK "31415 "
#define SNAPSHOT_MAGIC "hostile"

/* Enough for a replay to take a snapshot too. */
enum { LONG_GAME_INPUTS = 3000 };

enum script {
    SCRIPT_NONE,
    SCRIPT_LONG,    /* Misbehaves only when the request is not a key, and so lasts long enough for snapshots. */
    SCRIPT_FLUSH,   /* Its only fault, like each of the rest: every frame has a flush event. */
    SCRIPT_DEAF,    /* It plays on when it is told to resign. */
    SCRIPT_FRAGILE, /* It exits as soon as it has shown itself. */
    SCRIPT_ENDLESS, /* In every process but the first, a key starts a flight that never ends. */
    SCRIPT_COUNT
};
static const char *const script_fruits[SCRIPT_COUNT] = {"", "long", "flush", "deaf", "fragile", "endless"};

/* Between every process and the test, which sets the seed and reads the counts. */
struct shared {
    uint64_t seed;
    _Atomic uint64_t processes, requests[REQUEST_SNAPSHOT + 1];
};

/* What every process of one game agrees on, so that some scores survive their audit. It is also the snapshot. */
struct story {
    char magic[sizeof SNAPSHOT_MAGIC];
    uint64_t seed;
    uint32_t inputs, length;
    enum script script;
    bool ignores_resignation;
};

struct mock {
    uint64_t dice, process;
    int mischief_odds, flush_odds, flight_odds, pause_odds; /* One in so many, or 0 for never. */
    struct story story;
    struct options options;
    struct view view;
    uint32_t request_inputs;
};

/* The first call is the spawner's, so its children inherit the mapping. NULL if the file is missing. */
static struct shared *shared(void)
{
    static struct shared *mapped;
    char path[PATH_MAX + sizeof ".state"] = "";
    void *bytes;
    int file;

    if (mapped || readlink("/proc/self/exe", path, PATH_MAX) < 0)
        return mapped;
    text_append(path, sizeof path, ".state");
    file = open(path, O_RDWR);
    if (file < 0)
        return NULL;
    bytes = mmap(NULL, sizeof *mapped, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close(file);
    mapped = bytes == MAP_FAILED ? NULL : bytes;
    return mapped;
}

/* SplitMix64. */
static uint64_t roll(uint64_t *dice)
{
    uint64_t bits = *dice += 0x9e3779b97f4a7c15;

    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

static int below(uint64_t *dice, int limit)
{
    return (int)(roll(dice) % (uint64_t)limit);
}

static bool one_in(uint64_t *dice, int odds)
{
    return odds > 0 && below(dice, odds) == 0;
}

#define ONE_OF(dice, ...) ((const int[]){__VA_ARGS__}[below(dice, COUNT_OF(((const int[]){__VA_ARGS__})))])

/* Favors the ends of the range, and the small numbers of a real game. */
static int64_t between(uint64_t *dice, int64_t low, int64_t high)
{
    int64_t any = low + (int64_t)(roll(dice) % (uint64_t)(high - low + 1)), small = below(dice, 30);

    switch (below(dice, 6)) {
    case 0:
        return low;
    case 1:
        return high;
    case 2:
        return any;
    default:
        return CLAMP(small, low, high);
    }
}

static void make_text(uint64_t *dice, char *text, int size)
{
    int length = (int)between(dice, 0, size - 1), space_odds = ONE_OF(dice, 0, 1, 5, 5);

    for (int i = 0; i < length; i++)
        text[i] = (char)(one_in(dice, space_odds) ? ' ' : ' ' + below(dice, '~' - ' ' + 1));
    text[length] = '\0';
}

static struct point make_point(uint64_t *dice)
{
    int8_t y = (int8_t)between(dice, 0, SCREEN_ROWS - 1);

    return (struct point){y, (int8_t)between(dice, 0, SCREEN_COLUMNS - 1)};
}

static void make_entries(uint64_t *dice, struct entries *entries)
{
    int longest = ONE_OF(dice, 1, 20, ENTRY_TEXT_SIZE);

    entries->used = 0;
    for (int count = ONE_OF(dice, 0, 0, 0, 1, 3, 3, 26, 100, 100 + ENTRIES_SIZE / 2 / longest); count > 0; count--) {
        char text[ENTRY_TEXT_SIZE];

        make_text(dice, text, longest);
        entries_add(entries, ONE_OF(dice, ENTRY_ART, 'a', 'a', UINT8_MAX) - below(dice, ENTRY_ART + 1), text);
    }
}

/* Open floor gives line mode somewhere to walk, and the rest gives it the most to tell. */
static void make_rows(uint64_t *dice, struct screen *screen, uint32_t rows)
{
    static const char features[] = "-|+#%^@*!?:)]=/,$ABZ ";
    int feature_odds = ONE_OF(dice, 0, 1, 3, 40), noise_odds = ONE_OF(dice, 0, 0, 0, 1, 20);

    for (int y = 0; y < SCREEN_ROWS; y++) {
        if (!(rows >> y & 1))
            continue;
        for (int x = 0; x < SCREEN_COLUMNS; x++) {
            char glyph = (char)(one_in(dice, feature_odds) ? features[below(dice, sizeof features - 1)] : GLYPH_FLOOR);
            struct cell cell = {glyph, glyph_role(glyph)};

            if (one_in(dice, noise_odds)) {
                cell.glyph = (char)(' ' + below(dice, '~' - ' ' + 1));
                cell.style = (uint8_t)below(dice, (STYLE_ROLE | STYLE_STANDOUT) + 1);
            }
            screen->cells[y][x] = cell;
        }
        screen_print(screen, y, 0, ROLE_TEXT, MARK);
    }
    screen->cursor = make_point(dice);
    screen->changed_rows = rows;
}

static void make_status(uint64_t *dice, struct status *status)
{
    status->depth = (int)between(dice, 0, INT16_MAX);
    status->gold = (int)between(dice, 0, INT_MAX);
    status->hit_points = (int)between(dice, INT_MIN, INT_MAX);
    status->max_hit_points = (int)between(dice, INT_MIN, INT_MAX);
    status->strength = (int)between(dice, 0, INT8_MAX);
    status->max_strength = (int)between(dice, 0, INT8_MAX);
    status->armor = (int)between(dice, INT_MIN, INT_MAX);
    status->level = (int)between(dice, 0, INT8_MAX);
    status->experience = (int)between(dice, 0, INT_MAX);
    status->hunger = below(dice, HUNGER_FAINT + 1);
}

static struct wire begin_reply(uint8_t buffer[static CHANNEL_MAX_SIZE], int type)
{
    buffer[0] = (uint8_t)type;
    return (struct wire){.out = buffer, .size = CHANNEL_MAX_SIZE, .used = 1};
}

static void send_reply(struct mock *mock, struct wire wire)
{
    if (one_in(&mock->dice, mock->pause_odds))
        usleep((useconds_t)below(&mock->dice, 20000));
    if (one_in(&mock->dice, 30 * mock->mischief_odds))
        wire.used = (size_t)between(&mock->dice, 0, (int64_t)wire.used);
    if (write(CHANNEL_FD, wire.out, wire.used) < 0)
        _exit(EXIT_FAILURE);
}

static void send_frame(struct mock *mock, enum wait wait, uint32_t rows)
{
    uint8_t buffer[CHANNEL_MAX_SIZE];
    struct wire wire = begin_reply(buffer, REPLY_FRAME);
    struct view *view = &mock->view;
    uint64_t *dice = &mock->dice;

    view->wait = wait;
    view->prompt = wait == WAIT_ANSWER || one_in(dice, 10) ? below(dice, PROMPT_TEXT + 1) : PROMPT_NONE;
    view->layout = one_in(dice, 4) ? below(dice, LAYOUT_HELP + 1) : LAYOUT_MAP;
    view->events = below(dice, EVENT_ALL + 1) & ~EVENT_FLUSH;
    view->events |= one_in(dice, mock->flush_odds) ? EVENT_FLUSH : 0;
    view->turns = one_in(dice, mock->mischief_odds) ? between(dice, 0, UINT32_MAX) : mock->story.inputs / 2;
    view->wizard = one_in(dice, 20);
    view->hero = make_point(dice);
    make_status(dice, &view->status);
    text_copy(view->message, sizeof view->message, MARK);
    make_text(dice, view->message + strlen(MARK), (int)(sizeof view->message - strlen(MARK)));
    make_text(dice, view->typed, sizeof view->typed);
    make_entries(dice, &view->entries);
    make_rows(dice, &view->screen, rows);
    view_transfer(&wire, view);
    send_reply(mock, wire);
}

static void send_any_frame(struct mock *mock, enum wait wait)
{
    int some = below(&mock->dice, SCREEN_ALL_ROWS);

    send_frame(mock, wait, ONE_OF(&mock->dice, 0, 0, 1, 1, some & -some, some, SCREEN_ALL_ROWS));
}

static void send_flight(struct mock *mock, int frames)
{
    for (; frames > 0; frames--)
        send_any_frame(mock, WAIT_NOTHING);
}

static void send_options(struct mock *mock)
{
    uint8_t buffer[CHANNEL_MAX_SIZE];
    struct wire wire = begin_reply(buffer, REPLY_OPTIONS);

    options_transfer(&wire, &mock->options);
    send_reply(mock, wire);
}

static void send_other_options(struct mock *mock)
{
    mock->options.on[below(&mock->dice, OPTION_SWITCH_COUNT)] ^= true;
    make_text(&mock->dice, mock->options.name, OPTION_TEXT_SIZE);
    make_text(&mock->dice, mock->options.fruit, OPTION_TEXT_SIZE);
    send_options(mock);
}

static void send_ready(struct mock *mock, uint32_t latest_mark)
{
    uint8_t buffer[CHANNEL_MAX_SIZE];
    struct wire wire = begin_reply(buffer, REPLY_READY);

    for (int marks = ONE_OF(&mock->dice, 0, 1, 5, 1000); marks > 0; marks--) {
        wire_number(&wire, between(&mock->dice, 0, latest_mark), 0, UINT16_MAX);
        wire_number(&wire, between(&mock->dice, 0, INT16_MAX), 0, INT16_MAX);
    }
    send_reply(mock, wire);
}

static void send_snapshot(struct mock *mock)
{
    uint8_t buffer[CHANNEL_MAX_SIZE] = {0};
    struct wire wire = begin_reply(buffer, REPLY_SNAPSHOT);
    int whole = sizeof mock->story;

    wire_put(&wire, &mock->story, sizeof mock->story);
    wire.used = 1 + (size_t)ONE_OF(&mock->dice, 0, 3, whole, whole, whole, CHANNEL_MAX_SIZE - 1);
    send_reply(mock, wire);
}

/* The same seed gives the same outcome. */
static void send_outcome(struct mock *mock, uint64_t seed)
{
    uint8_t buffer[CHANNEL_MAX_SIZE];
    struct wire wire = begin_reply(buffer, REPLY_OUTCOME);
    struct outcome outcome = {0};
    uint64_t *dice = &seed;

    outcome.result.ending = below(dice, ENDING_COUNT);
    outcome.result.killer = (uint8_t)below(dice, '~' + 1);
    outcome.result.gold = (int)between(dice, 0, INT_MAX);
    outcome.result.depth = (int)between(dice, 1, INT16_MAX);
    outcome.deepest = (int)between(dice, 1, INT16_MAX);
    outcome.turns = between(dice, 0, UINT32_MAX);
    outcome.wizard = one_in(dice, 8);
    outcome.history.interval = between(dice, 1, UINT32_MAX);
    outcome.history.count = (int)between(dice, 0, HISTORY_LENGTH);
    for (int i = 0; i < outcome.history.count; i++) {
        outcome.history.samples[i].depth = (int16_t)between(dice, 0, INT16_MAX);
        outcome.history.samples[i].hit_points = (int16_t)between(dice, 0, INT16_MAX);
        outcome.history.samples[i].max_hit_points = (int16_t)between(dice, 0, INT16_MAX);
    }
    make_rows(dice, &outcome.last_screen, SCREEN_ALL_ROWS);
    make_entries(dice, &outcome.pack);
    outcome_transfer(&wire, &outcome);
    send_reply(mock, wire);
}

/* A reply of any type, known or not, with no body. */
static void send_bare_type(struct mock *mock)
{
    uint8_t buffer[CHANNEL_MAX_SIZE];

    send_reply(mock, begin_reply(buffer, (int)between(&mock->dice, 0, UINT8_MAX)));
}

static void send_unknown_rules(struct mock *mock)
{
    uint8_t buffer[CHANNEL_MAX_SIZE];
    struct wire wire = begin_reply(buffer, REPLY_UNKNOWN_RULES);

    wire_number(&wire, between(&mock->dice, 0, INT_MAX), 0, INT_MAX);
    send_reply(mock, wire);
}

static void misbehave(struct mock *mock)
{
    switch (below(&mock->dice, 15)) {
    case 0:
        _exit(EXIT_SUCCESS);
    case 1: /* A silence that ends by itself, since the server would wait a minute. */
        usleep((useconds_t)ONE_OF(&mock->dice, 50000, 200000, 1200000));
        break;
    case 2:
        send_bare_type(mock);
        break;
    case 3:
        send_ready(mock, ONE_OF(&mock->dice, 0, UINT16_MAX));
        break;
    case 4:
        send_snapshot(mock);
        break;
    case 5:
        send_outcome(mock, roll(&mock->dice));
        break;
    case 6:
        send_flight(mock, ONE_OF(&mock->dice, 10, 10, 100));
        break;
    case 7:
        send_unknown_rules(mock);
        break;
    case 8:
    case 9:
    case 10:
        send_other_options(mock);
        break;
    default:
        send_any_frame(mock, below(&mock->dice, WAIT_NOTHING + 1));
        break;
    }
}

static void perhaps_misbehave(struct mock *mock)
{
    if (!one_in(&mock->dice, mock->mischief_odds))
        return;
    do
        misbehave(mock);
    while (one_in(&mock->dice, 2));
}

static void send_frames(struct mock *mock, enum request request)
{
    enum wait wait = one_in(&mock->dice, 3) ? below(&mock->dice, WAIT_NOTHING) : WAIT_COMMAND;

    if (request == REQUEST_SHOW)
        send_options(mock);
    if (one_in(&mock->dice, mock->flight_odds))
        send_flight(mock, 1 + below(&mock->dice, 4));
    while (mock->story.script == SCRIPT_ENDLESS && mock->process > 0 && request == REQUEST_INPUT)
        send_frame(mock, WAIT_NOTHING, SCREEN_ALL_ROWS);
    perhaps_misbehave(mock);
    if (request == REQUEST_SHOW)
        send_frame(mock, wait, SCREEN_ALL_ROWS);
    else
        send_any_frame(mock, wait);
    if (mock->story.script == SCRIPT_FRAGILE)
        _exit(EXIT_SUCCESS);
}

static void answer(struct mock *mock, enum request request)
{
    shared()->requests[request]++;
    perhaps_misbehave(mock);
    if (mock->story.inputs >= mock->story.length) {
        send_frame(mock, WAIT_NOTHING, SCREEN_ALL_ROWS);
        send_outcome(mock, mock->story.seed);
        _exit(EXIT_SUCCESS);
    }
    if (request == REQUEST_SHOW || request == REQUEST_INPUT)
        send_frames(mock, request);
    else if (request == REQUEST_SNAPSHOT)
        send_snapshot(mock);
    else
        send_ready(mock, mock->request_inputs);
    perhaps_misbehave(mock); /* Now unasked, or taken for the next answer. */
}

static enum request receive_request(struct mock *mock)
{
    uint8_t buffer[CHANNEL_MAX_SIZE];
    ssize_t size = read(CHANNEL_FD, buffer, sizeof buffer);
    struct wire body;

    if (size <= 0)
        _exit(EXIT_SUCCESS);
    body = wire_reader(buffer + 1, (size_t)size - 1);
    for (mock->request_inputs = 0; body.used < body.size && !body.failed; mock->request_inputs++) {
        struct input input = {0};

        input_transfer(&body, &input);
        mock->story.inputs++;
        if (input.kind == INPUT_OPTIONS)
            mock->options = input.options;
        if (input.kind == INPUT_RESIGN && !mock->story.ignores_resignation)
            mock->story.length = mock->story.inputs;
    }
    return buffer[0];
}

static _Noreturn void play(struct story story, struct options options, enum request request)
{
    struct mock mock = {.process = shared()->processes++, .story = story, .options = options};

    mock.dice = (shared()->seed << 32) + mock.process;
    if (story.script == SCRIPT_FLUSH) {
        mock.flush_odds = 1;
    } else if (story.script == SCRIPT_NONE) {
        mock.mischief_odds = ONE_OF(&mock.dice, 0, 0, 1000, 100, 20, 4);
        mock.flush_odds = ONE_OF(&mock.dice, 0, 0, 50, 2, 1);
        mock.flight_odds = ONE_OF(&mock.dice, 0, 50, 3);
        mock.pause_odds = ONE_OF(&mock.dice, 0, 0, 50, 2);
    }
    view_clear(&mock.view);
    for (;;) {
        if (story.script == SCRIPT_LONG)
            mock.mischief_odds = request == REQUEST_INPUT ? 0 : 20;
        answer(&mock, request);
        request = receive_request(&mock);
    }
}

static struct story begin_story(const struct origin *origin)
{
    struct story story = {.magic = SNAPSHOT_MAGIC};
    uint64_t dice;

    memcpy(&dice, origin->seed, sizeof dice);
    dice = shared()->seed + (origin->kind == DUNGEON_NUMBERED ? origin->dungeon : dice);
    story.seed = roll(&dice);
    for (enum script script = 0; script < SCRIPT_COUNT; script++)
        if (strcmp(origin->options.fruit, script_fruits[script]) == 0)
            story.script = script;
    if (story.script == SCRIPT_NONE) {
        story.length = (uint32_t)ONE_OF(&dice, 3, 10, 40, 200, INT_MAX);
        story.ignores_resignation = one_in(&dice, 2);
    } else {
        story.length = story.script == SCRIPT_DEAF ? INT_MAX : LONG_GAME_INPUTS;
        story.ignores_resignation = story.script == SCRIPT_DEAF;
    }
    return story;
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names. */
__typeof__(game_init) __real_game_init, __wrap_game_init;
__typeof__(snapshot_load) __real_snapshot_load, __wrap_snapshot_load;
__typeof__(sandbox_enter) __wrap_sandbox_enter;

void __wrap_game_init(struct game *game, const struct origin *origin)
{
    if (strcmp(origin->options.fruit, "honest") != 0)
        play(begin_story(origin), origin->options, REQUEST_START);
    __real_game_init(game, origin);
}

bool __wrap_snapshot_load(struct game *game, const void *bytes, size_t size)
{
    struct story story;

    if (size < sizeof story || memcmp(bytes, SNAPSHOT_MAGIC, sizeof story.magic) != 0)
        return __real_snapshot_load(game, bytes, size);
    memcpy(&story, bytes, sizeof story);
    play(story, default_options, REQUEST_RESTORE);
}

/* Inside the sandbox it could pause only by spinning. */
const char *__wrap_sandbox_enter(struct sandbox *sandbox)
{
    (void)sandbox;
    return close_range(CHANNEL_FD + 1, ~0U, 0) == 0 ? NULL : "close_range";
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

int main(void)
{
    return shared() ? spawner_serve(channel_host_play) : EXIT_FAILURE;
}
