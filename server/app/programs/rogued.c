/* The server. */
#include "server/app/accept.h"
#include "server/app/command_line.h"
#include "server/app/server.h"
#include "server/base/folder.h"
#include "server/base/log.h"
#include "server/base/operator_texts.h"
#include "server/database/data_files.h"
#include "server/games/capacity.h"
#include "server/games/process.h"
#include "server/net/tls.h"
#include <event2/event.h>
#include <stdlib.h>
#include <systemd/sd-daemon.h>
#include <unistd.h>

static void print_help(void)
{
    puts("usage: rogued [--data DIR] [--config FILE] [--set SECTION.KEY=VALUE]... [--public] [--LISTENER "
         "ADDRESS:PORT]...\n"
         "       rogued [--config FILE] --check | --sample-config | --version\n\n"
         "With no listener named, each opens on its usual port: on loopback, or with --public on every address.");
    for (const struct route *route = routes; route < routes + ROUTE_COUNT; route++)
        printf("  --%-12s%5d  %s\n", route->name, route->port, route->help);
    puts("\nSettings, with their defaults. Where a limit may be 0, that means no limit.");
    settings_print_help(stdout);
}

static bool check(struct settings *settings)
{
    if (!capacity_resolve_settings(settings) || !tls_check(settings) || !folder_knows_user(settings->user))
        return false;
    if (settings->game_program[0] && access(settings->game_program, X_OK) != 0)
        return log_failure("games.program: cannot run %s", settings->game_program);
    puts("The settings are good.");
    return true;
}

/* From the loop, since only there is a signal to stop or reload caught. */
static void announce(evutil_socket_t unused, short what, void *argument)
{
    struct server *server = argument;

    (void)unused, (void)what;
    listeners_describe(server->listeners, stdout);
    log_line("ready, with its data in %s", server->runtime.settings.data);
    sd_notify(0, "READY=1");
}

/* Ports and the certificate may need root. Nothing that a player can reach runs until that is given up. */
static bool start(struct server *server)
{
    struct settings *settings = &server->runtime.settings;

    if (!capacity_resolve_settings(settings))
        return false;
    if (!server_prepare(server))
        return false;
    mega65_load(&server->web.mega65);
    server->listeners = listeners_new(&server->runtime, &accept_events, server);
    if (!folder_enter(settings->data, true))
        return false;
    if (!folder_lock(settings->data))
        return false;
    if (!data_files_prepare(settings->data))
        return false;
    if (!listeners_open(server->listeners))
        return false;
    if (!server_give_up_root(server, settings))
        return false;
    if (!server_open(server))
        return false;
    if (!processes_check(server->processes))
        return false;
    server_start_background(server);
    return event_base_once(server->runtime.loop, -1, EV_TIMEOUT, announce, server, NULL) == 0;
}

static bool serve(struct server *server)
{
    if (!start(server)) {
        server_free(server);
        return false;
    }
    server_run(server);
    return true;
}

static bool load_settings(const struct command_line *command_line, struct settings *settings)
{
    return command_line_load(command_line, settings) ? operator_texts_load(settings) : false;
}

int main(int count, char **arguments)
{
    struct command_line command_line;
    struct server server = {.command_line = &command_line};
    bool succeeded = command_line_parse(&command_line, count, arguments);

    if (!succeeded)
        return EXIT_FAILURE;
    if (command_line.first_word < count)
        succeeded =
            log_failure("\"%.*s\" is not a flag; --help lists them",
                        log_safe_length(arguments[command_line.first_word]), arguments[command_line.first_word]);
    else if (command_line.help)
        print_help();
    else if (command_line.version)
        puts("rogued " ROGUED_VERSION);
    else if (command_line.sample)
        settings_print_sample(stdout);
    else if (!load_settings(&command_line, &server.runtime.settings))
        succeeded = false;
    else
        succeeded = command_line.check ? check(&server.runtime.settings) : serve(&server);
    settings_free(&server.runtime.settings);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
