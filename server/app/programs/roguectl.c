/* The operator's tool. If no server is running, it starts one of its own, without listeners, for the one command. */
#include "scores/upkeep.h"
#include "server/app/command_line.h"
#include "server/app/server.h"
#include "server/base/file_names.h"
#include "server/base/files.h"
#include "server/base/folder.h"
#include "server/base/log.h"
#include "server/base/memory.h"
#include "server/control/backup_command.h"
#include "server/control/check_command.h"
#include "server/control/command.h"
#include "server/control/mega65_copy.h"
#include "server/control/operations.h"
#include "server/control/remote.h"
#include "server/control/restore.h"
#include "server/database/data_files.h"
#include <event2/util.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

static void on_answered(struct control *control)
{
    server_stop(CONTAINER_OF(control, struct server, control));
}

static bool serve_alone(struct server *server, int socket)
{
    if (!server_prepare(server))
        return false;
    if (!folder_become_owner())
        return false;
    if (!server_open(server))
        return false;
    server->control.idle = on_answered;
    evutil_make_socket_nonblocking(socket);
    operations_accept(&server->control, socket);
    server_run(server);
    return true;
}

/* If the child cannot serve, it logs why and exits. */
static bool ask_own_server(struct server *server, char **words, const struct blob *file)
{
    int pair[2], status;
    bool succeeded;
    pid_t child;

    child = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, pair) == 0 ? fork() : -1;
    if (child < 0)
        return log_failure("cannot start a process");
    if (child == 0) {
        close(pair[0]);
        _Exit(serve_alone(server, pair[1]) ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    close(pair[1]);
    succeeded = remote_ask(pair[0], words, file);
    close(pair[0]);
    return waitpid(child, &status, 0) == child && status == 0 && succeeded;
}

static bool enter_data_folder(const struct server *server, bool create)
{
    const char *data = server->runtime.settings.data;

    if (!server->command_line->names_data && geteuid() != 0 && !create && access(data, X_OK) != 0)
        return log_failure("there is no data of yours in %s: for the system's server, use sudo", data);
    return folder_enter(data, create);
}

/* For when no server is running. */
static bool take_data_folder(const struct server *server, bool create)
{
    const char *data = server->runtime.settings.data;

    if (!folder_lock(data))
        return false;
    if (!data_files_prepare(data))
        return false;
    if (!create && access(DATABASE_FILE, F_OK) != 0)
        return log_failure("there is no rogue.db in %s: give the server's data folder with --data", data);
    return true;
}

static bool ask(struct server *server, const struct operation *operation, char **words, const struct blob *file)
{
    int socket;

    if (!enter_data_folder(server, operation->needs == NEEDS_FILE))
        return false;
    socket = remote_connect();
    if (socket >= 0)
        return remote_ask(socket, words, file);
    if (operation->needs == NEEDS_SERVER)
        return log_failure("no server is running on the data folder %s", server->runtime.settings.data);
    if (!take_data_folder(server, operation->needs == NEEDS_FILE))
        return false;
    return ask_own_server(server, words, file);
}

static bool run_backup(struct server *server, int count, char **words)
{
    char *path = format_text("%s/%s", words[1][0] == '/' ? "" : server->command_line->folder, words[1]);
    bool succeeded = ask(server, operations_find("commit"), (char *[]){"commit", NULL}, &(struct blob){0});

    (void)count;
    if (succeeded)
        succeeded = backup_command_copy(path, words[1]);
    free(path);
    return succeeded;
}

static bool run_restore(struct server *server, int count, char **words)
{
    (void)count;
    return restore_backup(words[1], server->runtime.settings.data);
}

/* For a command that needs the server stopped. */
static bool work_alone(const struct server *server)
{
    if (!enter_data_folder(server, false))
        return false;
    if (!take_data_folder(server, false))
        return false;
    return folder_become_owner();
}

static bool run_shrink(struct server *server, int count, char **words)
{
    char error[DATABASE_ERROR_SIZE];

    (void)count, (void)words;
    if (!work_alone(server))
        return false;
    if (!upkeep_make_shrinkable(DATABASE_FILE, INT64_MAX, error))
        return log_failure("cannot rewrite rogue.db, which is as it was: %s", error);
    puts("From now on, rogue.db shrinks by itself.");
    return true;
}

static bool run_check(struct server *server, int count, char **words)
{
    int socket;

    (void)count, (void)words;
    if (!enter_data_folder(server, false))
        return false;
    socket = remote_connect();
    if (socket >= 0)
        close(socket);
    else if (!take_data_folder(server, false))
        return false;
    return folder_become_owner() ? check_command_check() : false;
}

static bool run_salvage(struct server *server, int count, char **words)
{
    (void)count, (void)words;
    return work_alone(server) ? check_command_salvage() : false;
}

static bool run_mega65(struct server *server, int count, char **words)
{
    (void)server;
    return mega65_copy(count, words);
}

/* The commands that roguectl carries out itself. */
static const struct tool {
    const char *name, *arguments, *help;
    int count; /* Of arguments, or -1 if it checks them. */
    bool (*run)(struct server *server, int count, char **words);
} tools[] = {
    {"backup", "FILE", "Copy all the data to one file, while play goes on.", 1, run_backup},
    {"restore", "FILE", "Replace the data with a backup. The server must be stopped.", 1, run_restore},
    {"shrink", "", "Let a large database from 0.1 give space back. The server must be stopped.", 0, run_shrink},
    {"check", "", "Look for damage in the data, while play goes on.", 0, run_check},
    {"salvage", "", "Keep all that can be read of damaged data. The server must be stopped.", 0, run_salvage},
    {"mega65", MEGA65_COPY_ARGUMENTS, "Write the MEGA65 client with that server, and perhaps a play key, built in.", -1,
     run_mega65},
};

static void print_help(void)
{
    puts("usage: roguectl [--data DIR] [--config FILE] [--set SECTION.KEY=VALUE]... COMMAND\n");
    for (const struct operation *operation = operations; operation->name; operation++)
        if (operation->help)
            printf("  %s %s\n      %s\n", operation->name, operation->arguments, operation->help);
    for (const struct tool *tool = tools; tool < tools + COUNT_OF(tools); tool++)
        printf("  %s %s\n      %s\n", tool->name, tool->arguments, tool->help);
}

static bool has_empty_word(char **words)
{
    while (*words && (*words)[0])
        words++;
    return *words != NULL;
}

static bool run_tool(struct server *server, const struct tool *tool, int count, char **words)
{
    if (tool->count >= 0 && (count - 1 != tool->count || has_empty_word(words)))
        return log_failure("usage: roguectl %s %s", tool->name, tool->arguments);
    signal(SIGXFSZ, SIG_IGN); /* A file size limit is one more way for the disk to be full. */
    return tool->run(server, count, words);
}

static bool run_operation(struct server *server, const struct operation *operation, int count, char **words)
{
    struct blob file = {0};
    bool succeeded;

    if (count - 1 < operation->fewest || count - 1 > operation->most || has_empty_word(words))
        return log_failure("usage: roguectl %s %s", operation->name, operation->arguments);
    succeeded = operation->needs == NEEDS_FILE ? files_read(words[1], COMMAND_MOST_BYTES / 2, &file) : true;
    if (succeeded)
        succeeded = ask(server, operation, words, &file);
    free(file.bytes);
    return succeeded;
}

static bool run(struct server *server, int count, char **words)
{
    const struct operation *operation;

    if (count == 0)
        return log_failure("give a command; --help lists them");
    for (const struct tool *tool = tools; tool < tools + COUNT_OF(tools); tool++)
        if (strcmp(tool->name, words[0]) == 0)
            return run_tool(server, tool, count, words);
    operation = operations_find(words[0]);
    if (!operation || !operation->help)
        return log_failure("there is no command \"%s\"; --help lists them", words[0]);
    return run_operation(server, operation, count, words);
}

int main(int count, char **arguments)
{
    struct command_line command_line;
    struct server server = {.command_line = &command_line};
    bool succeeded = command_line_parse(&command_line, count, arguments);

    if (succeeded && command_line.help)
        print_help();
    else if (succeeded && command_line.version)
        puts("roguectl " ROGUED_VERSION);
    else if (succeeded && !command_line_load(&command_line, &server.runtime.settings))
        succeeded = false;
    else if (succeeded)
        succeeded = run(&server, count - command_line.first_word, arguments + command_line.first_word);
    settings_free(&server.runtime.settings);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
