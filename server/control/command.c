#include "server/control/command.h"

#include "server/base/memory.h"
#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/event.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_UNREAD = 256 * 1024, LINE_SIZE = 1024 };

static void add_piece(struct command *command, enum piece_kind kind, const char *text, size_t size)
{
    evbuffer_add(command->unsent, (uint8_t[PIECE_HEAD_SIZE]){kind, size >> 8, size & 0xff}, PIECE_HEAD_SIZE);
    evbuffer_add(command->unsent, text, size);
}

void command_write(struct command *command, const char *bytes, size_t size)
{
    for (size_t done = 0; done < size; done += UINT16_MAX)
        add_piece(command, PIECE_OUTPUT, bytes + done, MIN(size - done, UINT16_MAX));
}

static PRINTF_LIKE(3, 0) void add_line(struct command *command, enum piece_kind kind, const char *format,
                                       va_list arguments)
{
    char line[LINE_SIZE];
    size_t length;

    vsnprintf(line, sizeof line - 1, format, arguments);
    length = strlen(line);
    line[length] = '\n';
    add_piece(command, kind, line, length + (kind == PIECE_OUTPUT));
}

#define ADD_LINE(kind) \
    va_list arguments; \
    va_start(arguments, format); \
    add_line(command, kind, format, arguments); \
    va_end(arguments)

void command_print(struct command *command, const char *format, ...)
{
    ADD_LINE(PIECE_OUTPUT);
}

void command_progress(struct command *command, const char *format, ...)
{
    ADD_LINE(PIECE_PROGRESS);
}

void command_fail(struct command *command, const char *format, ...)
{
    ADD_LINE(PIECE_ERROR);
    command->failed = true;
}

void command_send(struct command *command)
{
    if (command->stream)
        bufferevent_write_buffer(command->stream, command->unsent);
    evbuffer_drain(command->unsent, SIZE_MAX);
}

static void destroy(struct command *command)
{
    struct control *control = command->control;

    if (command->stream)
        bufferevent_free(command->stream);
    evbuffer_free(command->request);
    evbuffer_free(command->unsent);
    if (command->release)
        command->release(command->data);
    free(command->data);
    free(command);
    control->commands--;
    if (control->commands == 0 && control->idle)
        control->idle(control);
}

void command_publish(const struct command *command, struct server_event event)
{
    if (!command->failed)
        events_publish(&command->control->runtime->events, event);
}

void command_finish(struct command *command)
{
    command->finished = true;
    add_piece(command, PIECE_END, "", 0);
    command_send(command);
    if (!command->stream)
        destroy(command);
}

bool command_is_abandoned(const struct command *command)
{
    return !command->stream || command->control->stopping;
}

static void go_on(struct command *command)
{
    command->awaits_reader =
        command->stream && evbuffer_get_length(bufferevent_get_output(command->stream)) > MOST_UNREAD;
    if (!command->awaits_reader)
        command->next(command);
}

struct command *command_of(struct job *job)
{
    return CONTAINER_OF(job, struct command, job);
}

/* The writer may run it more than once. */
static void run_job(struct job *job, struct database *database)
{
    struct command *command = command_of(job);

    evbuffer_drain(command->unsent, SIZE_MAX);
    command->failed = command->failed_before_job;
    command->run(job, database);
}

static void finish_job(struct job *job)
{
    struct command *command = command_of(job);
    void (*on_damage)(struct command *) = command->on_damage;

    command->on_damage = NULL;
    if (!job->succeeded) {
        evbuffer_drain(command->unsent, SIZE_MAX);
        if (job->damaged && on_damage) {
            command->failed = command->failed_before_job;
            on_damage(command);
            return;
        }
        command_fail(command, "%s",
                     job->damaged
                         ? "that part of the database is damaged, and nothing was changed; see roguectl check"
                         : "the database cannot be used just now, and nothing was changed; see the server's log");
    }
    command_send(command);
    if (job->succeeded && command->next)
        go_on(command);
    else
        command_finish(command);
}

struct job *command_job(struct command *command, void (*run)(struct job *, struct database *),
                        void (*next)(struct command *))
{
    command_send(command);
    command->next = next;
    command->run = run;
    command->failed_before_job = command->failed;
    command->job = (struct job){.run = run_job, .done = finish_job};
    return &command->job;
}

static bool parse_request(struct command *command)
{
    size_t left = evbuffer_get_length(command->request);
    char *word = (char *)evbuffer_pullup(command->request, -1);

    while (left > 0 && word[0] != '\0') {
        size_t size = strnlen(word, left) + 1;

        if (size > left || command->word_count == COMMAND_MOST_WORDS)
            return false;
        command->words[command->word_count++] = word;
        word += size;
        left -= size;
    }
    if (left == 0)
        return false;
    command->file = (struct blob){(uint8_t *)word + 1, left - 1};
    return command->word_count > 0;
}

static void on_readable(struct bufferevent *stream, void *argument)
{
    struct command *command = argument;

    bufferevent_read_buffer(stream, command->request);
    if (evbuffer_get_length(command->request) > COMMAND_MOST_BYTES)
        destroy(command);
}

static void on_drained(struct bufferevent *stream, void *argument)
{
    struct command *command = argument;

    (void)stream;
    if (command->finished)
        destroy(command);
    else if (command->awaits_reader)
        go_on(command);
}

static void on_event(struct bufferevent *stream, short what, void *argument)
{
    struct command *command = argument;

    if (!command->started && what == (BEV_EVENT_READING | BEV_EVENT_EOF) && parse_request(command)) {
        command->started = true;
        command->next(command);
        return;
    }
    bufferevent_free(stream);
    command->stream = NULL;
    command->finished |= !command->started;
    on_drained(NULL, command);
}

void command_accept(struct control *control, int socket, void (*start)(struct command *))
{
    struct command *command = allocate(sizeof *command);

    *command = (struct command){
        .control = control,
        .stream = require(bufferevent_socket_new(control->runtime->loop, socket, BEV_OPT_CLOSE_ON_FREE)),
        .request = require(evbuffer_new()),
        .unsent = require(evbuffer_new()),
        .next = start,
    };
    control->commands++;
    bufferevent_setcb(command->stream, on_readable, on_drained, on_event, command);
    bufferevent_enable(command->stream, EV_READ);
}
