#include "tests/game/table.h"

#include "game/snapshot.h"
#include "protocol/text.h"
#include "tests/fuzz/fuzz.h"
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Patience has an end, so that a game which never stops talking fails a test instead of hanging it. */
enum { MOST_DISMISSALS = 100000 };

static void take_frame(struct table *table)
{
    struct view *view = &table->host.view;

    if (table->watch)
        table->watch(table);
    if (view->events & EVENT_MESSAGE && strlen(table->messages) + 1 < sizeof table->messages)
        text_append(table->messages, sizeof table->messages, "%s\n", view->message);
    table->events |= view->events;
    view->events = view->screen.changed_rows = 0;
}

static void show_flight(struct game_host *host)
{
    struct table *table = CONTAINER_OF(host, struct table, host);

    table->flights++;
    take_frame(table);
}

static bool next_input(struct game_host *host, struct input *input)
{
    struct table *table = CONTAINER_OF(host, struct table, host);

    take_frame(table);
    input->kind = INPUT_KEY;
    table->waits++;
    if (table->patient && (host->view.wait == WAIT_MORE || host->view.wait == WAIT_PAGE)) {
        REQUIRE(++table->dismissals <= MOST_DISMISSALS);
        input->key = ' ';
        return true;
    }
    table->dismissals = 0;
    if (table->keys == table->keys_end)
        return table->improvise && table->improvise(table, input);
    input->key = *table->keys++;
    return true;
}

struct origin numbered_origin(uint32_t dungeon, bool wizard)
{
    return (struct origin){
        .rules = RULES_VERSION, .numbered = true, .dungeon = dungeon, .wizard = wizard, .options = default_options};
}

void table_set(struct table *table, struct origin origin)
{
    memset(table, 0, sizeof *table);
    table->host.next_input = next_input;
    table->host.show_flight = show_flight;
    table->patient = true;
    game_init(&table->game, &origin);
}

bool table_play_bytes(struct table *table, const void *keys, size_t count)
{
    bool over;

    table->keys = keys;
    table->keys_end = table->keys + count;
    table->events = table->waits = table->flights = 0;
    table->messages[0] = '\0';
    if ((over = game_run(&table->game, &table->host)))
        take_frame(table);
    table->keys = table->keys_end = NULL;
    return over;
}

bool table_play(struct table *table, const char *format, ...)
{
    char keys[256];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(keys, sizeof keys, format, arguments);
    va_end(arguments);
    return table_play_bytes(table, keys, strlen(keys));
}

size_t table_save(struct table *table, uint8_t snapshot[static SNAPSHOT_ROOM])
{
    struct wire wire = wire_writer(snapshot, SNAPSHOT_ROOM);

    snapshot_save(&table->game, &wire);
    return wire.failed ? 0 : wire.used;
}

bool full_size(void)
{
    const char *full = getenv("ROGUED_TEST_FULL");

    return full && strcmp(full, "1") == 0;
}
