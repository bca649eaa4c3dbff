#include "tests/game/harness.h"

#include "game/snapshot.h"
#include "protocol/text.h"
#include "tests/fuzz/fuzz.h"
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A limit, so that a game which never stops talking fails a test instead of hanging it. */
enum { MOST_DISMISSALS = 100000 };

static void take_frame(struct harness *harness)
{
    struct view *view = &harness->host.view;

    if (harness->on_frame)
        harness->on_frame(harness);
    if (view->events & EVENT_MESSAGE && strlen(harness->messages) + 1 < sizeof harness->messages)
        text_append(harness->messages, sizeof harness->messages, "%s\n", view->message);
    harness->events |= view->events;
    view->events = view->screen.changed_rows = 0;
}

static void show_flight(struct game_host *host)
{
    struct harness *harness = CONTAINER_OF(host, struct harness, host);

    harness->flights++;
    take_frame(harness);
}

static bool next_input(struct game_host *host, struct input *input)
{
    struct harness *harness = CONTAINER_OF(host, struct harness, host);

    take_frame(harness);
    input->kind = INPUT_KEY;
    harness->waits++;
    if (harness->auto_dismiss && (host->view.wait == WAIT_MORE || host->view.wait == WAIT_PAGE)) {
        REQUIRE(++harness->dismissals <= MOST_DISMISSALS);
        input->key = ' ';
        return true;
    }
    harness->dismissals = 0;
    if (harness->keys == harness->keys_end)
        return harness->generate_input && harness->generate_input(harness, input);
    input->key = *harness->keys++;
    return true;
}

struct origin numbered_origin(uint32_t dungeon, bool wizard)
{
    return (struct origin){.rules = RULES_VERSION,
                           .kind = DUNGEON_NUMBERED,
                           .dungeon = dungeon,
                           .wizard = wizard,
                           .options = default_options};
}

void harness_init(struct harness *harness, struct origin origin)
{
    memset(harness, 0, sizeof *harness);
    harness->host.next_input = next_input;
    harness->host.show_flight = show_flight;
    harness->auto_dismiss = true;
    game_init(&harness->game, &origin);
}

bool harness_play_bytes(struct harness *harness, const void *keys, size_t count)
{
    bool over;

    harness->keys = keys;
    harness->keys_end = harness->keys + count;
    harness->events = harness->waits = harness->flights = 0;
    harness->messages[0] = '\0';
    over = game_run(&harness->game, &harness->host);
    if (over)
        take_frame(harness);
    harness->keys = harness->keys_end = NULL;
    return over;
}

bool harness_play(struct harness *harness, const char *format, ...)
{
    char keys[256];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(keys, sizeof keys, format, arguments);
    va_end(arguments);
    return harness_play_bytes(harness, keys, strlen(keys));
}

size_t harness_save(struct harness *harness, uint8_t snapshot[static SNAPSHOT_ROOM])
{
    struct wire wire = wire_writer(snapshot, SNAPSHOT_ROOM);

    snapshot_save(&harness->game, &wire);
    return wire.failed ? 0 : wire.used;
}

bool full_size(void)
{
    const char *full = getenv("ROGUED_TEST_FULL");

    return full && strcmp(full, "1") == 0;
}
