#include "server/control/export_commands.h"

#include "scores/reports/formats.h"
#include "scores/reports/xlog.h"
#include "server/base/memory.h"
#include "server/control/command.h"
#include <inttypes.h>
#include <string.h>

/* Each step holds the reader's thread, so it is kept to a few milliseconds. */
enum { STEP_SIZE = 64 * 1024, STEPS_PER_PROGRESS = 100 };

struct export_progress {
    void (*step)(struct command *command, struct database *database);
    int64_t position, steps; /* The position is a byte of the xlogfile, or else a game. */
    bool finished;
    size_t used;
    char text[STEP_SIZE];
};

static int add_text(const char *text, size_t size, void *argument)
{
    struct command *command = argument;
    struct export_progress *progress = command->data;

    if (progress->used + size > sizeof progress->text) {
        command_write(command, progress->text, progress->used);
        progress->used = 0;
    }
    memcpy(progress->text + progress->used, text, size);
    progress->used += size;
    return 0;
}

static void add_string(struct command *command, const char *text)
{
    add_text(text, strlen(text), command);
}

static void step_xlogfile(struct command *command, struct database *database)
{
    struct export_progress *progress = command->data;

    progress->used = xlog_read(database, progress->position, progress->text, sizeof progress->text);
    progress->position += (int64_t)progress->used;
    progress->finished = progress->used < sizeof progress->text;
}

static void list_next_games(struct export_progress *progress, struct database *database, struct listing *listing)
{
    listing->from = progress->position;
    listing->length = LISTING_MOST_LINES;
    catalog_list(database, CATALOG_OLDEST_FIRST, 0, listing);
    progress->position = listing->next;
    progress->finished = listing->next == 0;
}

static void step_csv(struct command *command, struct database *database)
{
    struct export_progress *progress = command->data;
    char line[CSV_LINE_SIZE];
    struct listing listing;

    if (progress->steps == 0)
        add_string(command, formats_csv_head(line));
    list_next_games(progress, database, &listing);
    for (int i = 0; i < listing.count; i++)
        add_string(command, formats_csv(&listing.lines[i], line));
}

static void step_json(struct command *command, struct database *database)
{
    struct export_progress *progress = command->data;
    struct listing listing;

    if (progress->steps == 0)
        add_string(command, "[");
    list_next_games(progress, database, &listing);
    for (int i = 0; i < listing.count; i++) {
        json_t *game = require(formats_json(&listing.lines[i]));

        add_string(command, progress->steps == 0 && i == 0 ? "\n" : ",\n");
        json_dump_callback(game, add_text, command, JSON_COMPACT);
        json_decref(game);
    }
    if (progress->finished)
        add_string(command, "\n]\n");
}

static void take_step(struct job *job, struct database *database)
{
    struct command *command = command_of(job);
    struct export_progress *progress = command->data;

    progress->step(command, database);
    command_write(command, progress->text, progress->used);
    progress->used = 0;
    progress->steps++;
    if (progress->steps % STEPS_PER_PROGRESS == 0 && !progress->finished)
        command_progress(command, "exported up to %s %" PRId64, progress->step == step_xlogfile ? "byte" : "game",
                         progress->position);
}

static void go_on(struct command *command)
{
    const struct export_progress *progress = command->data;

    if (!progress->finished && !command_is_abandoned(command)) {
        db_reader_submit(command->control->storage->bulk_reader, command_job(command, take_step, go_on));
        return;
    }
    if (!progress->finished)
        command_fail(command, "stopped before the last game");
    command_finish(command);
}

void export_commands_start(struct command *command)
{
    static const struct {
        const char *name;
        void (*step)(struct command *, struct database *);
    } formats[] = {{"xlogfile", step_xlogfile}, {"csv", step_csv}, {"json", step_json}};
    struct export_progress *progress = command->data = allocate(sizeof *progress);

    for (int i = 0; i < COUNT_OF(formats); i++)
        if (strcmp(command->words[1], formats[i].name) == 0)
            progress->step = formats[i].step;
    progress->finished = !progress->step;
    if (!progress->step)
        command_fail(command, "the formats are xlogfile, csv and json, not \"%s\"", command->words[1]);
    go_on(command);
}
