/* The rogue command. */
#include "clients/terminal/complain.h"
#include "clients/terminal/play.h"
#include "clients/terminal/request.h"
#include "clients/terminal/scores.h"
#include "clients/terminal/tombstone.h"
#include <event2/event.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

static bool visit_server(struct request *request)
{
    struct event_base *base = event_base_new();
    bool succeeded;

    if (!base)
        return complain("cannot set up the event loop");
    signal(SIGPIPE, SIG_IGN);
    succeeded = request->action == ASK_SCORES ? scores_print(base, &request->server) : play(base, request);
    event_base_free(base);
    return succeeded;
}

static bool carry_out(struct request *request)
{
    switch (request->action) {
    case ASK_HELP:
        request_print_help();
        return true;
    case ASK_VERSION:
        puts("rogue " ROGUED_VERSION);
        return true;
    case ASK_TOMBSTONE:
        return tombstone_print(request->options);
    default:
        return visit_server(request);
    }
}

int main(int count, char **arguments)
{
    struct request request;

    if (!request_read(&request, count, arguments) || !carry_out(&request))
        return EXIT_FAILURE;
    if (fflush(stdout) != 0 || ferror(stdout))
        errx(EXIT_FAILURE, "cannot write the output");
    return EXIT_SUCCESS;
}
