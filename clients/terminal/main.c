/* The rogue command. */
#include "clients/terminal/command_line.h"
#include "clients/terminal/play.h"
#include "clients/terminal/report_error.h"
#include "clients/terminal/scores.h"
#include "clients/terminal/tombstone.h"
#include <event2/event.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

static bool run_on_server(struct command_line *args)
{
    struct event_base *base = event_base_new();
    bool succeeded;

    if (!base)
        return report_error("cannot set up the event loop");
    signal(SIGPIPE, SIG_IGN);
    succeeded = args->action == ACTION_SCORES ? scores_print(base, &args->server) : play(base, args);
    event_base_free(base);
    return succeeded;
}

static bool run_action(struct command_line *args)
{
    switch (args->action) {
    case ACTION_HELP:
        command_line_print_help();
        return true;
    case ACTION_VERSION:
        puts("rogue " ROGUED_VERSION);
        return true;
    case ACTION_TOMBSTONE:
        tombstone_print(args->options);
        return true;
    default:
        return run_on_server(args);
    }
}

int main(int count, char **arguments)
{
    struct command_line args;

    if (!command_line_parse(&args, count, arguments))
        return EXIT_FAILURE;
    if (!run_action(&args))
        return EXIT_FAILURE;
    if (args.left_out[0]) /* Any sooner, the lobby would clear it from the screen. */
        warnx("ROGUEOPTS must be plain ASCII, and no longer than %d characters. Left out:%s", CELLS_OPTIONS_MAX,
              args.left_out);
    if (fflush(stdout) != 0 || ferror(stdout))
        errx(EXIT_FAILURE, "cannot write the output");
    return EXIT_SUCCESS;
}
