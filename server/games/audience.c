#include "server/games/audience.h"

#include "server/core/clock.h"
#include "server/core/memory.h"
#include "server/games/play.h"
#include "server/players/player.h"
#include "server/server.h"
#include <event2/event.h>
#include <stdlib.h>

/* A round shows everyone the latest frame. The rest after it grows with the crowd, which bounds their share of time. */
enum { SERVED_AT_ONCE = 2, SHORTEST_REST_MS = 1, ONLOOKERS_PER_MS_OF_REST = 10 };

struct changes {
    uint32_t rows;
    unsigned events;
    bool any;
};

struct audience {
    struct event *timer;
    LIST_HEAD(, onlooker) onlookers;
    int size;
    struct onlooker *next; /* In this round; NULL between rounds. */
    struct changes this_round, since;
};

bool audience_may_watch(const struct play *play)
{
    return play->seat && play->has_view && play->state != PLAY_ENDING && !play->keeper.player->preferences.no_watchers;
}

int audience_size(const struct play *play)
{
    return play->audience ? play->audience->size : 0;
}

static void rest(struct audience *audience)
{
    if (audience->since.any && !evtimer_pending(audience->timer, NULL))
        clock_set_timer(audience->timer, SHORTEST_REST_MS + audience->size / ONLOOKERS_PER_MS_OF_REST);
}

static void serve(evutil_socket_t unused, short what, void *argument)
{
    struct play *play = argument;
    struct audience *audience = play->audience;

    (void)unused, (void)what;
    if (play->keeper.player->preferences.no_watchers) {
        audience_dismiss(play, "The player would rather not be watched.");
        return;
    }
    if (!audience->next) {
        audience->next = LIST_FIRST(&audience->onlookers);
        audience->this_round = audience->since;
        audience->since = (struct changes){0};
    }
    for (int i = 0; i < SERVED_AT_ONCE && audience->next; i++) {
        struct onlooker *onlooker = audience->next;

        audience->next = LIST_NEXT(onlooker, link);
        onlooker->frame(onlooker, audience->this_round.rows | audience->since.rows, audience->this_round.events);
    }
    if (audience->next)
        clock_set_timer(audience->timer, 0);
    else
        rest(audience);
}

void audience_note_frame(struct play *play)
{
    struct audience *audience = play->audience;

    if (!audience)
        return;
    audience->since = (struct changes){audience->since.rows | play->view.screen.changed_rows,
                                       audience->since.events | play->view.events, true};
    rest(audience);
}

static void resize(struct play *play, int change)
{
    play->audience->size += change;
    play->keeper.server->tally.watching += change;
    if (play->seat)
        play->seat->events->watched(play->seat);
}

void audience_join(struct play *play, struct onlooker *onlooker)
{
    if (!play->audience) {
        play->audience = allocate(sizeof *play->audience);
        play->audience->timer = require(evtimer_new(play->keeper.server->base, serve, play));
    }
    onlooker->play = play;
    LIST_INSERT_HEAD(&play->audience->onlookers, onlooker, link);
    resize(play, 1);
}

void audience_leave(struct onlooker *onlooker)
{
    struct play *play = onlooker->play;

    if (!play)
        return;
    if (play->audience->next == onlooker)
        play->audience->next = LIST_NEXT(onlooker, link);
    LIST_REMOVE(onlooker, link);
    onlooker->play = NULL;
    resize(play, -1);
}

void audience_dismiss(struct play *play, const char *text)
{
    struct onlooker *onlooker;

    if (!play->audience)
        return;
    while ((onlooker = LIST_FIRST(&play->audience->onlookers))) {
        audience_leave(onlooker);
        onlooker->dismissed(onlooker, text);
    }
    event_free(play->audience->timer);
    free(play->audience);
    play->audience = NULL;
}
