#include "server/control/remote.h"

#include "server/base/file_names.h"
#include "server/base/log.h"
#include "server/control/command.h"
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

int remote_connect(void)
{
    struct sockaddr_un address = {AF_UNIX, CONTROL_SOCKET};
    int control = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);

    if (control < 0 || connect(control, (struct sockaddr *)&address, sizeof address) == 0)
        return control;
    close(control);
    return -1;
}

static bool receive(int socket, void *bytes, size_t size)
{
    return size == 0 || recv(socket, bytes, size, MSG_WAITALL) == (ssize_t)size;
}

void remote_show_progress(const char *text)
{
    if (isatty(STDERR_FILENO))
        fprintf(stderr, "\r%-60s\r", text);
}

static bool print_answer(int socket)
{
    uint8_t head[PIECE_HEAD_SIZE];
    char text[UINT16_MAX + 1];
    bool succeeded = true, progress_shown = false;

    while (receive(socket, head, sizeof head)) {
        size_t size = (size_t)head[1] << 8 | head[2];

        if (!receive(socket, text, size))
            break;
        text[size] = '\0';
        if (head[0] == PIECE_PROGRESS || progress_shown)
            remote_show_progress(head[0] == PIECE_PROGRESS ? text : "");
        progress_shown = head[0] == PIECE_PROGRESS;
        if (head[0] == PIECE_END)
            return fflush(stdout) == 0 ? succeeded : log_failure("cannot write the output: %s", strerror(errno));
        if (head[0] == PIECE_OUTPUT && fwrite(text, 1, size, stdout) != size)
            return log_failure("cannot write the output: %s", strerror(errno));
        if (head[0] == PIECE_ERROR)
            succeeded = log_failure("%s", text);
    }
    return log_failure("the server stopped before it had answered");
}

bool remote_ask(int socket, char *const *words, const struct blob *file)
{
    for (; *words; words++)
        send(socket, *words, strlen(*words) + 1, MSG_NOSIGNAL);
    send(socket, "", 1, MSG_NOSIGNAL);
    if (file->size > 0)
        send(socket, file->bytes, file->size, MSG_NOSIGNAL);
    shutdown(socket, SHUT_WR);
    return print_answer(socket);
}
