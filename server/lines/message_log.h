/* The game's last messages, for a player who has missed one. */
#ifndef SERVER_LINES_MESSAGE_LOG_H
#define SERVER_LINES_MESSAGE_LOG_H

#include "protocol/view/view.h"
#include "server/lines/transcript.h"

enum { MESSAGE_LOG_LENGTH = 10 };

struct message_log {
    unsigned count; /* Ever added. */
    char ring[MESSAGE_LOG_LENGTH][VIEW_MESSAGE_SIZE];
};

/* The text must not be empty. */
void message_log_add(struct message_log *log, const char *text);

/* The last `most` of them, oldest first, each as a sentence on a line. */
void message_log_tell(const struct message_log *log, unsigned most, struct transcript *out);

#endif
