#include "server/session/talk_queue.h"

#include "protocol/text.h"
#include "server/base/clock.h"
#include "server/base/memory.h"
#include <stdlib.h>
#include <string.h>

/* A tick is half a second. */
enum { TICKS_WHILE_MORE_WAITS = 6, TICKS_FOR_THE_LAST = 14 };

void talk_queue_drop_first(struct talk_queue *queue)
{
    queue->count--;
    memmove(queue->lines[0], queue->lines[1], (size_t)queue->count * sizeof queue->lines[0]);
    queue->shown = queue->ticks = 0;
    queue->first_at = 0;
}

void talk_queue_add(struct talk_queue *queue, const char *line)
{
    if (!queue->lines)
        queue->lines = allocate(TALK_QUEUE_LENGTH * sizeof queue->lines[0]);
    if (queue->count == TALK_QUEUE_LENGTH)
        talk_queue_drop_first(queue);
    text_copy(queue->lines[queue->count], sizeof queue->lines[0], line);
    queue->count++;
}

void talk_queue_clear(struct talk_queue *queue)
{
    free(queue->lines);
    *queue = (struct talk_queue){0};
}

bool talk_queue_tick(struct talk_queue *queue, int64_t present_at)
{
    char *line;
    bool is_last;
    int rest;

    if (queue->shown == 0)
        return false;
    line = queue->lines[0];
    rest = (int)strlen(line) - queue->shown;
    is_last = queue->count == 1 && rest == 0;
    if (queue->ticks == 0)
        queue->first_at = clock_ms();
    queue->ticks++;
    if (is_last ? queue->ticks <= TICKS_FOR_THE_LAST || present_at < queue->first_at
                : queue->ticks <= TICKS_WHILE_MORE_WAITS)
        return false;
    if (rest > 0) {
        memmove(line, line + queue->shown, (size_t)rest + 1);
        queue->shown = queue->ticks = 0;
    } else {
        talk_queue_drop_first(queue);
    }
    return true;
}
