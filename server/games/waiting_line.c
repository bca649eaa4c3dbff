#include "server/games/waiting_line.h"

#include "server/games/capacity.h"
#include "server/games/games.h"

void waiting_line_init(struct waiting_line *line, const struct games *games)
{
    *line = (struct waiting_line){.games = games};
    TAILQ_INIT(&line->waiters);
}

bool waiting_line_is_closed(const struct waiting_line *line)
{
    return line->length > 0 || !capacity_has_room(line->games) ||
           capacity_is_overloaded(&line->games->runtime->settings);
}

void waiting_line_join(struct waiting_line *line, struct waiter *waiter)
{
    line->length++;
    waiter->place = line->length;
    TAILQ_INSERT_TAIL(&line->waiters, waiter, link);
}

void waiting_line_leave(struct waiting_line *line, struct waiter *waiter)
{
    if (waiter->place == 0)
        return;
    TAILQ_REMOVE(&line->waiters, waiter, link);
    waiter->place = 0;
    line->length--;
}

static void renumber(struct waiting_line *line)
{
    struct waiter *waiter;
    int place = 0;

    TAILQ_FOREACH (waiter, &line->waiters, link) {
        place++;
        if (waiter->place != place) {
            waiter->place = place;
            waiter->events->moved_up(waiter);
        }
    }
}

void waiting_line_admit(struct waiting_line *line)
{
    bool open = line->length > 0 && !capacity_is_overloaded(&line->games->runtime->settings);

    while (open && line->length > 0 && capacity_has_room(line->games)) {
        struct waiter *first = TAILQ_FIRST(&line->waiters);

        if (!first->events->is_ready(first))
            break;
        waiting_line_leave(line, first);
        first->events->admitted(first);
    }
    renumber(line);
}
