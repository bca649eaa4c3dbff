#include "server/net/startup_message.h"

#include "protocol/locations.h"
#include "server/base/memory.h"
#include "server/net/tls.h"
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void startup_message_print_route(FILE *out, const struct route *route, const char *host, int port)
{
    char machine[HOST_NAME_MAX + 1] = "localhost", line[INSTRUCTION_SIZE];

    if (strcmp(host, "0.0.0.0") == 0 || strcmp(host, "::") == 0) {
        gethostname(machine, sizeof machine - 1);
        host = machine;
    }
    fprintf(out, "  %-36s # --%s: %s\n", route_instruction(route, host, port, line), route->name, route->help);
}

/* The rogue command looks for the installed server, and then in the default data folder. */
void startup_message_print_local(FILE *out, const struct settings *settings)
{
    const char *named = settings->local_socket;
    bool usual = named[0] ? strcmp(named, INSTALLED_SOCKET) == 0
                          : strcmp(settings->data, locations_data((char[PATH_MAX]){0})) == 0;
    char *line =
        format_text("rogue --socket %s%s", named[0] ? named : settings->data, named[0] ? "" : "/" SOCKET_IN_DATA);

    fprintf(out, "  %-36s # on this machine, as your Unix user\n", usual ? "rogue" : line);
    free(line);
}

void startup_message_print_notes(FILE *out, const struct tls *tls, bool public)
{
    if (tls)
        tls_print_fingerprints(tls, out);
    if (!public)
        fputs("Only this machine can connect. For other machines, start it with --public, or set listen.public.\n",
              out);
}
