/* The operator's tool. If no server is running, it starts one of its own, without listeners, for the one command. */
#include "protocol/text.h"
#include "server/app/command_line.h"
#include "server/app/server.h"
#include "server/base/files.h"
#include "server/base/folder.h"
#include "server/base/log.h"
#include "server/base/memory.h"
#include "server/control/command.h"
#include "server/control/mega65_copy.h"
#include "server/control/operations.h"
#include "server/control/remote.h"
#include "server/control/restore.h"
#include <errno.h>
#include <event2/util.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static void print_help(void)
{
    puts("usage: roguectl [--data DIR] [--config FILE] [--set SECTION.KEY=VALUE]... COMMAND\n");
    for (const struct operation *operation = operations; operation->name; operation++)
        printf("  %s %s\n      %s\n", operation->name, operation->arguments, operation->help);
    puts("  restore FILE\n      Replace the data with a backup. The server must be stopped.");
    puts("  mega65 " MEGA65_COPY_ARGUMENTS
         "\n      Write the MEGA65 client with that server, and perhaps a play key, built in.");
}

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
static bool ask_own_server(struct server *server, char **words, const struct blob *file, FILE *out)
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
    succeeded = remote_ask(pair[0], words, file, out);
    close(pair[0]);
    return waitpid(child, &status, 0) == child && status == 0 && succeeded;
}

static bool ask(struct server *server, const struct operation *operation, char **words, const struct blob *file,
                FILE *out)
{
    int socket;

    if (!server->command_line->names_data && geteuid() != 0 && operation->needs != NEEDS_FILE &&
        access(server->runtime.settings.data, X_OK) != 0)
        return log_failure("there is no data of yours in %s: for the system's server, use sudo",
                           server->runtime.settings.data);
    if (!folder_enter(server->runtime.settings.data, operation->needs == NEEDS_FILE))
        return false;
    socket = remote_connect();
    if (socket >= 0)
        return remote_ask(socket, words, file, out);
    if (operation->needs == NEEDS_SERVER)
        return log_failure("no server is running on the data folder %s", server->runtime.settings.data);
    if (operation->needs != NEEDS_FILE && access("rogue.db", F_OK) != 0)
        return log_failure("there is no rogue.db in %s: give the server's data folder with --data",
                           server->runtime.settings.data);
    if (!folder_lock(server->runtime.settings.data))
        return false;
    return ask_own_server(server, words, file, out);
}

static bool is_in_data_folder(const char *path)
{
    char copy[PATH_MAX];
    struct stat folder, data;

    text_copy(copy, sizeof copy, path);
    return stat(dirname(copy), &folder) == 0 && stat(".", &data) == 0 && folder.st_dev == data.st_dev &&
           folder.st_ino == data.st_ino;
}

/* The file takes its name only once it is whole, so a failure leaves any older one as it was. */
static bool ask_into_file(struct server *server, const struct operation *operation, char **words)
{
    char *path = format_text("%s/%s", words[1][0] == '/' ? "" : server->command_line->folder, words[1]),
         *partial = format_text("%s.XXXXXX", path);
    int file = mkostemp(partial, O_CLOEXEC);
    FILE *out = file < 0 ? NULL : fdopen(file, "wb");
    bool succeeded = out ? ask(server, operation, words, &(struct blob){0}, out)
                         : log_failure("cannot write %s: %s", words[1], strerror(errno));

    if (succeeded && is_in_data_folder(path))
        succeeded = log_failure("%s is in the data folder, which is no place for a backup", words[1]);
    if (succeeded && (fsync(file) != 0 || rename(partial, path) != 0))
        succeeded = log_failure("cannot write %s: %s", words[1], strerror(errno));
    if (out && (fclose(out) != 0 || !succeeded))
        unlink(partial);
    free(path);
    free(partial);
    return succeeded;
}

static bool has_empty_word(char **words)
{
    while (*words && (*words)[0])
        words++;
    return *words != NULL;
}

static bool run(struct server *server, int count, char **words)
{
    const struct operation *operation = count > 0 ? operations_find(words[0]) : NULL;
    struct blob file = {0};
    bool succeeded;

    if (count > 0 && strcmp(words[0], "mega65") == 0)
        return mega65_copy(count, words);
    if (count > 0 && strcmp(words[0], "restore") == 0)
        return count == 2 ? restore_backup(words[1], server->runtime.settings.data)
                          : log_failure("usage: roguectl restore FILE");
    if (!operation)
        return count > 0 ? log_failure("there is no command \"%s\"; --help lists them", words[0])
                         : log_failure("give a command; --help lists them");
    if (count - 1 < operation->fewest || count - 1 > operation->most || has_empty_word(words))
        return log_failure("usage: roguectl %s %s", operation->name, operation->arguments);
    if (operation->needs == NEEDS_OUTPUT_FILE)
        return ask_into_file(server, operation, words);
    succeeded = operation->needs == NEEDS_FILE ? files_read(words[1], COMMAND_MOST_BYTES / 2, &file) : true;
    if (succeeded)
        succeeded = ask(server, operation, words, &file, stdout);
    free(file.bytes);
    return succeeded;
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
