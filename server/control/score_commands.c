#include "server/control/score_commands.h"

#include "protocol/text.h"
#include "scores/classic.h"
#include "scores/rankings.h"
#include "server/base/memory.h"
#include "server/base/table_rules.h"
#include "server/control/command.h"
#include <inttypes.h>
#include <string.h>

struct table_request {
    struct table_rules rules;
    bool with_numbers;
};

static void print_table(struct job *job, struct database *database)
{
    struct command *command = command_of(job);
    const struct table_request *request = command->data;
    char text[SCORE_LINE_SIZE];
    struct table table;

    rankings_top(database, request->rules, &table);
    rankings_title(request->rules, text);
    command_print(command, "%s\n%s", text, SCORE_COLUMN_HEADS);
    for (int i = 0; i < table.count; i++) {
        rankings_format(&table, i, text);
        if (request->with_numbers)
            text_append(text, sizeof text, " [game %" PRId64 "]", table.lines[i].game);
        command_print(command, "%s", text);
    }
}

void score_commands_print(struct command *command)
{
    struct table_request *request = command->data = allocate(sizeof *request);

    request->rules = table_rules_of(&command->control->runtime->settings);
    for (int i = 1; i < command->word_count; i++) {
        request->with_numbers |= strcmp(command->words[i], "--numbers") == 0;
        request->rules.of_bots |= strcmp(command->words[i], "--bots") == 0;
    }
    if (request->with_numbers + request->rules.of_bots != command->word_count - 1)
        command_refuse(command, "usage: roguectl scores [--bots] [--numbers]");
    else
        db_reader_submit(command->control->storage->bulk_reader, command_job(command, print_table, NULL));
}

static void import(struct job *job, struct database *database)
{
    struct command *command = command_of(job);
    const struct classic_file *file = command->data;
    int added = classic_import(database, file);

    command_print(command, "Imported %d score%s; %d already here.", added, text_plural(added), file->count - added);
}

void score_commands_import(struct command *command)
{
    struct classic_file *file = command->data = allocate(sizeof *file);
    const char *fault = classic_parse(command->file.bytes, command->file.size, file);

    if (fault)
        command_refuse(command, "%s: %s", command->words[1], fault);
    else
        db_writer_submit(command->control->storage->writer, command_job(command, import, NULL));
}

static void remove_game(struct job *job, struct database *database)
{
    struct command *command = command_of(job);
    long long game = 0; /* No game has that number. */

    text_to_number(command->words[1], 1, INT64_MAX, &game);
    if (results_remove(database, game))
        command_print(command, "Game %lld is removed.", game);
    else
        command_fail(command, "there is no game \"%s\"; `scores --numbers` shows the numbers", command->words[1]);
}

static void on_removed(struct command *command)
{
    command_publish(command, (struct server_event){.type = ON_SCORES_EDITED});
    command_finish(command);
}

void score_commands_remove(struct command *command)
{
    db_writer_submit(command->control->storage->writer, command_job(command, remove_game, on_removed));
}
