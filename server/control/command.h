/*
 * One request from roguectl, and its answer. A request is its words, each ended by a NUL, an empty word, and then any
 * file, up to the end of the stream. An answer is a series of pieces: a kind, a length in two bytes, and the text.
 */
#ifndef SERVER_CONTROL_COMMAND_H
#define SERVER_CONTROL_COMMAND_H

#include "protocol/common.h"
#include "server/control/control.h"

enum { COMMAND_MOST_WORDS = 64, COMMAND_MOST_BYTES = 1024 * 1024, PIECE_HEAD_SIZE = 3 };

enum piece_kind { PIECE_OUTPUT = 'o', PIECE_ERROR = 'e', PIECE_PROGRESS = 'p', PIECE_END = 'x' };

struct command {
    struct control *control;
    int word_count;
    const char *words[COMMAND_MOST_WORDS]; /* The first names the command. */
    struct blob file;
    void *data;                                 /* The command's own; freed with it, however it ends. */
    void (*release)(void *data);                /* Optional: frees what that holds. */
    void (*on_damage)(struct command *command); /* Optional: follows the next job instead, if that meets damage. */
    bool failed;

    struct bufferevent *stream; /* NULL once roguectl has gone. */
    struct evbuffer *request, *unsent;
    struct job job;

    void (*run)(struct job *job, struct database *database);
    void (*next)(struct command *command);
    bool failed_before_job, started, awaits_reader, finished;
};

/* Calls `start` once the request is in. */
void command_accept(struct control *control, int socket, void (*start)(struct command *));

/* These may be called from a job too. What they say is sent at the next step, unless that job failed. */
void command_write(struct command *command, const char *bytes, size_t size);
void command_print(struct command *command, const char *format, ...) PRINTF_LIKE(2, 3);
void command_fail(struct command *command, const char *format, ...) PRINTF_LIKE(2, 3);
void command_progress(struct command *command, const char *format, ...) PRINTF_LIKE(2, 3);

/*
 * Returns the command's job, to submit to the database or a worker. `next` follows it, once roguectl has read most of
 * what was said. If the job does not succeed, or there is no `next`, the command finishes instead.
 */
struct job *command_job(struct command *command, void (*run)(struct job *, struct database *),
                        void (*next)(struct command *));
struct command *command_of(struct job *job);

/* Whether a long command should cut its work short. */
bool command_is_abandoned(const struct command *command);

/* Sends what has been said, for a command that waits on something other than storage. */
void command_send(struct command *command);

/* Tells the rest of the server what the command has changed, unless it has failed. */
void command_publish(const struct command *command, struct server_event event);

void command_finish(struct command *command);
#define command_refuse(command, ...) (command_fail(command, __VA_ARGS__), command_finish(command))

#endif
