#include "server/lines/message_log.h"

#include <string.h>

void message_log_add(struct message_log *log, const char *text)
{
    text_copy(log->ring[log->count % MESSAGE_LOG_LENGTH], VIEW_MESSAGE_SIZE, text);
    log->count++;
}

/* Speech pauses at a full stop, but not always at the end of a line. */
static void tell_sentence(const char *text, struct transcript *out)
{
    int length = (int)strlen(text);

    while (length > 1 && text[length - 1] == ' ')
        length--;
    transcript_add(out, "%.*s%s\n", length, text, strchr(".!?", text[length - 1]) ? "" : ".");
}

void message_log_tell(const struct message_log *log, unsigned most, struct transcript *out)
{
    unsigned kept = MIN(log->count, MESSAGE_LOG_LENGTH);

    if (kept == 0)
        transcript_add(out, "There have been no messages yet.\n");
    for (unsigned i = log->count - MIN(most, kept); i != log->count; i++)
        tell_sentence(log->ring[i % MESSAGE_LOG_LENGTH], out);
}
