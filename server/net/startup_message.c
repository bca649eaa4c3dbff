#include "server/net/startup_message.h"

#include "protocol/locations.h"
#include "server/base/files.h"
#include "server/base/memory.h"
#include "server/net/tls.h"
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Its bare name only if a shell would find this very program: it may not be installed, and Debian has another. */
static const char *rogue_command(char path[static PATH_MAX])
{
    char found[PATH_MAX];
    bool is_on_path = files_find_command("rogue", found);

    files_installed("rogue", path);
    return is_on_path && strcmp(found, path) == 0 ? "rogue" : path;
}

/* An instruction that works on this machine, as it is. For want of the client that it names, that is the address. */
static char *local_instruction(const char *instruction, const char *host, int port)
{
    const char *arguments = strchr(instruction, ' ');
    char client[INSTRUCTION_SIZE], path[PATH_MAX];

    if (!arguments)
        return format_text("%s", instruction);
    snprintf(client, sizeof client, "%.*s", (int)(arguments - instruction), instruction);
    if (strcmp(client, "rogue") == 0)
        return format_text("%s%s", rogue_command(path), arguments);
    if (files_find_command(client, path))
        return format_text("%s", instruction);
    return format_text(strchr(host, ':') ? "[%s]:%d" : "%s:%d", host, port);
}

void startup_message_print_route(FILE *out, const struct route *route, const char *host, int port, bool loopback)
{
    char machine[HOST_NAME_MAX + 1] = "localhost", instruction[INSTRUCTION_SIZE];

    if (strcmp(host, "0.0.0.0") == 0 || strcmp(host, "::") == 0) {
        gethostname(machine, sizeof machine - 1);
        host = machine;
    }
    route_instruction(route, host, port, instruction);

    char *line = loopback ? local_instruction(instruction, host, port) : format_text("%s", instruction);

    fprintf(out, "  %-36s # --%s: %s\n", line, route->name, route->help);
    free(line);
}

/* The rogue command looks for the installed server, and then in the default data folder. */
void startup_message_print_local(FILE *out, const struct settings *settings)
{
    const char *named = settings->local_socket;
    bool usual = named[0] ? strcmp(named, INSTALLED_SOCKET) == 0
                          : strcmp(settings->data, locations_data((char[PATH_MAX]){0})) == 0;
    const char *rogue = rogue_command((char[PATH_MAX]){0});
    char *line =
        format_text("%s --socket %s%s", rogue, named[0] ? named : settings->data, named[0] ? "" : "/" SOCKET_IN_DATA);

    fprintf(out, "  %-36s # on this machine, as your Unix user\n", usual ? rogue : line);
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
