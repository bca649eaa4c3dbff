#include "server/control/export_commands.h"

#include "scores/reports/formats.h"
#include "scores/reports/xlog.h"
#include "server/base/memory.h"
#include "server/control/command.h"
#include <inttypes.h>
#include <string.h>

/* Each step holds the storage thread, so it is kept to a few milliseconds. */
enum { STEP_SIZE = 64 * 1024, STEPS_PER_PROGRESS = 100 };

struct transfer {
    void (*step)(struct command *command, struct database *database);
    int64_t position, steps; /* The position is a byte of the xlogfile, or else a game. */
    bool finished;
    size_t used;
    char text[STEP_SIZE];
};

static int add_text(const char *text, size_t size, void *argument)
{
    struct command *command = argument;
    struct transfer *transfer = command->data;

    if (transfer->used + size > sizeof transfer->text) {
        command_write(command, transfer->text, transfer->used);
        transfer->used = 0;
    }
    memcpy(transfer->text + transfer->used, text, size);
    transfer->used += size;
    return 0;
}

static void add_string(struct command *command, const char *text)
{
    add_text(text, strlen(text), command);
}

static void step_xlogfile(struct command *command, struct database *database)
{
    struct transfer *transfer = command->data;

    transfer->used = xlog_read(database, transfer->position, transfer->text, sizeof transfer->text);
    transfer->position += (int64_t)transfer->used;
    transfer->finished = transfer->used < sizeof transfer->text;
}

static void list_next_games(struct transfer *transfer, struct database *database, struct listing *listing)
{
    listing->from = transfer->position;
    listing->length = LISTING_MOST_LINES;
    catalog_list(database, CATALOG_OLDEST_FIRST, 0, listing);
    transfer->position = listing->next;
    transfer->finished = listing->next == 0;
}

static void step_csv(struct command *command, struct database *database)
{
    struct transfer *transfer = command->data;
    char line[CSV_LINE_SIZE];
    struct listing listing;

    if (transfer->steps == 0)
        add_string(command, formats_csv_head(line));
    list_next_games(transfer, database, &listing);
    for (int i = 0; i < listing.count; i++)
        add_string(command, formats_csv(&listing.lines[i], line));
}

static void step_json(struct command *command, struct database *database)
{
    struct transfer *transfer = command->data;
    struct listing listing;

    if (transfer->steps == 0)
        add_string(command, "[");
    list_next_games(transfer, database, &listing);
    for (int i = 0; i < listing.count; i++) {
        json_t *game = require(formats_json(&listing.lines[i]));

        add_string(command, transfer->steps == 0 && i == 0 ? "\n" : ",\n");
        json_dump_callback(game, add_text, command, JSON_COMPACT);
        json_decref(game);
    }
    if (transfer->finished)
        add_string(command, "\n]\n");
}

static void take_step(struct command *command, struct database *database)
{
    struct transfer *transfer = command->data;

    transfer->step(command, database);
    command_write(command, transfer->text, transfer->used);
    transfer->used = 0;
    if (++transfer->steps % STEPS_PER_PROGRESS == 0 && !transfer->finished)
        command_progress(command, "exported up to %s %" PRId64, transfer->step == step_xlogfile ? "byte" : "game",
                         transfer->position);
}

static void go_on(struct command *command)
{
    const struct transfer *transfer = command->data;

    if (!transfer->finished && !command_is_abandoned(command)) {
        command_store(command, TASK_READ, take_step, go_on);
        return;
    }
    if (!transfer->finished)
        command_fail(command, "stopped before the last game");
    command_finish(command);
}

void export_commands_start(struct command *command)
{
    static const struct {
        const char *name;
        void (*step)(struct command *, struct database *);
    } formats[] = {{"xlogfile", step_xlogfile}, {"csv", step_csv}, {"json", step_json}};
    struct transfer *transfer = command->data = allocate(sizeof *transfer);

    for (int i = 0; i < COUNT_OF(formats); i++)
        if (strcmp(command->words[1], formats[i].name) == 0)
            transfer->step = formats[i].step;
    if ((transfer->finished = !transfer->step))
        command_fail(command, "the formats are xlogfile, csv and json, not \"%s\"", command->words[1]);
    go_on(command);
}
