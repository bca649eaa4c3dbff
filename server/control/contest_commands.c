#include "server/control/contest_commands.h"

#include "protocol/text.h"
#include "scores/entrants.h"
#include "scores/reports/contest_text.h"
#include "scores/reports/formats.h"
#include "server/base/memory.h"
#include "server/control/command.h"
#include "server/control/contest_options.h"
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* Each step holds the reader's thread, so it is kept to a few milliseconds. */
enum { LINES_PER_STEP = 200, FIRST_INVITED_WORD = 3 };

struct contest_work {
    struct contest contest;
    struct entrant *table; /* Read at one moment, so that no line moves while they are printed. */
    int count, printed;
};

static bool find_contest(struct command *command, struct database *database)
{
    struct contest_work *work = command->data;
    bool found = contests_find_by_name(database, command->words[2], &work->contest);

    if (!found)
        command_fail(command, "there is no contest \"%s\"; `contest list` shows them", command->words[2]);
    return found;
}

static bool is_over(struct command *command, const struct contest *contest)
{
    bool over = contests_state_at(contest, time(NULL)) >= CONTEST_CLOSING;

    if (over)
        command_fail(command, "%s is over: %s", contest->name, CONTEST_STATUS(contest, time(NULL)));
    return over;
}

static void on_edited(struct command *command)
{
    const struct contest_work *work = command->data;

    command_publish(command, (struct server_event){ON_CONTEST_EDITED, .contest = work->contest.id});
    command_finish(command);
}

static void create(struct job *job, struct database *database)
{
    struct command *command = command_of(job);
    struct contest *contest = &((struct contest_work *)command->data)->contest;
    const char *fault = contests_create(database, contest);

    if (fault) {
        command_fail(command, "%s", fault);
        return;
    }
    command_print(command, "%s runs from %s to %s.", contest->name, CONTEST_TIME(contest->starts),
                  CONTEST_TIME(contest->ends));
    command_print(command, "%s Its table is at /contests/%s.", CONTEST_RULES(contest), contest->name);
    if (contest->invited)
        command_print(command, "Let players in with: roguectl contest invite %s NAME...", contest->name);
    if (contest->same_dungeon)
        command_print(command, "Its games never enter the top ten, because a second account could scout the dungeon.%s",
                      contest->invited ? "" : " To keep such accounts out of the contest too, use --invited.");
}

static void start_create(struct command *command)
{
    struct contest_work *work = command->data;

    if (contest_options_parse(command, time(NULL), &work->contest))
        db_writer_submit(command->control->storage->writer, command_job(command, create, on_edited));
    else
        command_finish(command);
}

/* All of them, or none. */
static void invite(struct job *job, struct database *database)
{
    struct command *command = command_of(job);
    const struct contest *contest = &((struct contest_work *)command->data)->contest;
    int count = command->word_count - FIRST_INVITED_WORD;
    int64_t players[COMMAND_MOST_WORDS] = {0};
    struct account account;

    if (!find_contest(command, database) || is_over(command, contest))
        return;
    for (int i = 0; i < count; i++)
        if (accounts_find_by_name(database, command->words[FIRST_INVITED_WORD + i], &account))
            players[i] = account.id;
        else
            command_fail(command, "there is no player \"%s\", so no one was invited%s",
                         command->words[FIRST_INVITED_WORD + i],
                         contest->invited ? "" : ". An open contest needs no invitations, but for bots");
    if (command->failed)
        return;
    for (int i = 0; i < count; i++)
        entrants_invite(database, contest->id, players[i]);
    command_print(command, "Invited %d player%s to %s.", count, text_plural(count), contest->name);
    if (!contest->invited)
        command_print(command, "It is open to every named player: only bots need invitations.");
}

static void start_invite(struct command *command)
{
    db_writer_submit(command->control->storage->writer, command_job(command, invite, on_edited));
}

static void cancel(struct job *job, struct database *database)
{
    struct command *command = command_of(job);
    const struct contest *contest = &((struct contest_work *)command->data)->contest;
    int64_t now = time(NULL);

    if (!find_contest(command, database) || is_over(command, contest))
        return;
    contests_cancel(database, contest, now);
    if (contests_state_at(contest, now) == CONTEST_SCHEDULED)
        command_print(command, "%s is cancelled, and its name is free again.", contest->name);
    else
        command_print(command, "%s is cancelled. Its games end as quits, and it has no winner.", contest->name);
}

static void start_cancel(struct command *command)
{
    db_writer_submit(command->control->storage->writer, command_job(command, cancel, on_edited));
}

#define LIST_FORMAT "%-20s %-9s %-23s %-23s %-7s %-9s %-7s %8s"

static void print_contests(struct command *command, const struct contest *contests, int count)
{
    for (const struct contest *contest = contests; contest < contests + count; contest++) {
        char tries[24] = "unlimited", entrants[24];

        if (contest->tries != UNLIMITED_TRIES)
            snprintf(tries, sizeof tries, "%d", contest->tries);
        snprintf(entrants, sizeof entrants, "%" PRId64, contest->entrants);
        command_print(command, LIST_FORMAT, contest->name, contests_state_name(contest, time(NULL)),
                      CONTEST_TIME(contest->starts), CONTEST_TIME(contest->ends),
                      contest->same_dungeon ? "same" : "own", tries, contest->invited ? "invited" : "open", entrants);
    }
}

static void list(struct job *job, struct database *database)
{
    struct command *command = command_of(job);
    struct contest contests[MOST_UNFINISHED_CONTESTS + 1];
    int from = 0;

    command_print(command, LIST_FORMAT, "NAME", "STATE", "FROM", "TO", "DUNGEON", "TRIES", "ENTRY", "ENTRANTS");
    print_contests(command, contests, contests_list_unfinished(database, contests, COUNT_OF(contests)));
    do {
        int count = contests_list_closed(database, from, contests, COUNT_OF(contests));

        from = count == COUNT_OF(contests) ? contests[count - 1].id : 0;
        print_contests(command, contests, from ? count - 1 : count);
    } while (from);
}

static void start_list(struct command *command)
{
    db_reader_submit(command->control->storage->bulk_reader, command_job(command, list, NULL));
}

static void read_table(struct job *job, struct database *database)
{
    struct command *command = command_of(job);
    struct contest_work *work = command->data;
    char line[CSV_LINE_SIZE];

    if (!find_contest(command, database))
        return;
    work->table = allocate((size_t)(work->contest.entrants + 1) * sizeof *work->table);
    work->count = entrants_list(database, &work->contest, 1, work->table, (int)work->contest.entrants);
    formats_entrant_csv_head(line);
    command_write(command, line, strlen(line));
}

static void print_lines(struct job *job, struct database *database)
{
    struct command *command = command_of(job);
    struct contest_work *work = command->data;
    char line[CSV_LINE_SIZE];

    for (int end = MIN(work->count, work->printed + LINES_PER_STEP); work->printed < end; work->printed++) {
        formats_entrant_csv(database, &work->table[work->printed], line);
        command_write(command, line, strlen(line));
    }
}

static void print_more(struct command *command)
{
    const struct contest_work *work = command->data;

    if (work->printed == work->count)
        command_finish(command);
    else if (command_is_abandoned(command))
        command_refuse(command, "stopped before the last line");
    else
        db_reader_submit(command->control->storage->bulk_reader, command_job(command, print_lines, print_more));
}

static void start_results(struct command *command)
{
    db_reader_submit(command->control->storage->bulk_reader, command_job(command, read_table, print_more));
}

static void release(void *work)
{
    free(((struct contest_work *)work)->table);
}

void contest_commands_start(struct command *command)
{
    static const struct {
        const char *name, *arguments;
        int fewest, most;
        void (*start)(struct command *command);
    } verbs[] = {
        {"create", CONTEST_CREATE_ARGUMENTS, 1, COMMAND_MOST_WORDS, start_create},
        {"list", "", 0, 0, start_list},
        {"invite", "NAME PLAYER...", 2, COMMAND_MOST_WORDS, start_invite},
        {"cancel", "NAME", 1, 1, start_cancel},
        {"results", "NAME", 1, 1, start_results},
    };
    int count = command->word_count - 2;

    command->data = allocate(sizeof(struct contest_work));
    command->release = release;
    for (int i = 0; i < COUNT_OF(verbs); i++) {
        if (strcmp(command->words[1], verbs[i].name) != 0)
            continue;
        if (count >= verbs[i].fewest && count <= verbs[i].most)
            verbs[i].start(command);
        else
            command_refuse(command, "usage: roguectl contest %s %s", verbs[i].name, verbs[i].arguments);
        return;
    }
    command_refuse(command, "contest takes create, list, invite, cancel or results, not \"%s\"", command->words[1]);
}
