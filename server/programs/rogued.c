/* The server. */
#include "server/base/command_line.h"
#include "server/base/folder.h"
#include "server/base/log.h"
#include "server/games/lockout.h"
#include "server/games/verifier.h"
#include "server/net/listener.h"
#include "server/net/tls.h"
#include "server/server.h"
#include "server/web/web.h"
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
    puts("\nSettings, with their defaults. A limit of 0 is no limit.");
    settings_print_help(stdout);
}

static bool check(struct settings *settings)
{
    if (!lockout_resolve_settings(settings) || !tls_check(settings) || !folder_knows_user(settings->user))
        return false;
    if (settings->game_program[0] && access(settings->game_program, X_OK) != 0)
        return log_failure("games.program: cannot run %s", settings->game_program);
    puts("The settings are good.");
    return true;
}

static bool give_up_root(const struct server *server)
{
    const char *user = server->settings.user;

    if (!user[0] && geteuid() == 0 && listeners_are_public(server->listeners))
        user = "nobody";
    return !user[0] || folder_hand_over(user);
}

/* Ports and the certificate may need root. Nothing that a player can reach runs until that is given up. */
static bool start(struct server *server)
{
    const char *data = server->settings.data;

    if (!lockout_resolve_settings(&server->settings) || !server_prepare(server))
        return false;
    server->listeners = listeners_new(server);
    server->web = web_new(server);
    if (!folder_enter(data, true) || !folder_lock(data) || !listeners_open(server->listeners) ||
        !give_up_root(server) || !server_open(server))
        return false;
    server->lockout = lockout_new(server);
    verifier_wake(server->verifier);
    listeners_describe(server->listeners, stdout);
    log_line("ready, with its data in %s", data);
    sd_notify(0, "READY=1");
    return true;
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

int main(int count, char **arguments)
{
    struct command_line command_line;
    struct server server = {.command_line = &command_line};
    bool succeeded = command_line_parse(&command_line, count, arguments);

    if (!succeeded)
        return EXIT_FAILURE;
    if (command_line.first_word < count)
        succeeded = log_failure("\"%s\" is not a flag; --help lists them", arguments[command_line.first_word]);
    else if (command_line.help)
        print_help();
    else if (command_line.version)
        puts("rogued " ROGUED_VERSION);
    else if (command_line.sample)
        settings_print_sample(stdout);
    else
        succeeded = command_line_load(&command_line, &server.settings) &&
                    (command_line.check ? check(&server.settings) : serve(&server));
    settings_free(&server.settings);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
