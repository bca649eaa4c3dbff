#include "server/games/replay_survey.h"

#include "server/base/memory.h"
#include "server/games/games.h"
#include <stdlib.h>
#include <string.h>

enum { LEAST_WAYPOINT_INTERVAL = 2048 };

static struct replay_survey *survey_of(struct fast_forward *forward)
{
    return CONTAINER_OF(forward, struct replay_survey, forward);
}

static struct blob copy_blob(const uint8_t *bytes, size_t size)
{
    return (struct blob){size > 0 ? memcpy(allocate(size), bytes, size) : NULL, size};
}

static void note_level(struct fast_forward *forward, uint32_t position, int depth)
{
    struct replay_survey *survey = survey_of(forward);

    if (survey->level_count < SURVEY_MOST_LEVELS)
        survey->levels[survey->level_count++] = (struct level_mark){position, depth};
}

/* Makes room, by dropping every other one. */
static void thin_waypoints(struct replay_survey *survey)
{
    for (int i = 0; i < survey->waypoint_count; i++)
        if (i % 2 == 0)
            survey->waypoints[i / 2] = survey->waypoints[i];
        else
            free(survey->waypoints[i].snapshot.bytes);
    survey->waypoint_count /= 2;
    survey->waypoint_interval *= 2;
}

static void note_waypoint(struct fast_forward *forward, const uint8_t *bytes, size_t size)
{
    struct replay_survey *survey = survey_of(forward);

    if (survey->waypoint_count == SURVEY_MOST_WAYPOINTS)
        thin_waypoints(survey);
    survey->waypoints[survey->waypoint_count++] = (struct waypoint){forward->reached, copy_blob(bytes, size)};
    forward->snapshot_due = forward->reached.inputs + survey->waypoint_interval;
}

static void on_advanced(struct fast_forward *forward)
{
    survey_of(forward)->advanced(survey_of(forward));
}

static void on_forwarded(struct fast_forward *forward, enum fast_forward_end end, struct wire *outcome)
{
    struct replay_survey *survey = survey_of(forward);

    (void)outcome;
    fast_forward_cancel(forward);
    if (end != FORWARD_READY) {
        survey->failed(survey);
        return;
    }
    survey->length = forward->reached.inputs + 1; /* It has stopped short of the input that ends the game. */
    survey->advanced(survey);
}

bool replay_survey_start(struct replay_survey *survey, struct games *games, struct address *payer,
                         const struct recording *recording)
{
    survey->recording = (struct recording){.origin = copy_blob(recording->origin.bytes, recording->origin.size),
                                           .game = recording->game,
                                           .has_more = true};
    survey->waypoint_count = 1;
    survey->waypoint_interval = LEAST_WAYPOINT_INTERVAL;
    survey->forward = (struct fast_forward){.done = on_forwarded,
                                            .level = note_level,
                                            .advanced = on_advanced,
                                            .snapshot = note_waypoint,
                                            .snapshot_due = survey->waypoint_interval,
                                            .recording = &survey->recording,
                                            .reader = games->storage->bulk_reader,
                                            .payer = payer,
                                            .stops_short = true,
                                            .stop_after = UINT32_MAX};
    return fast_forward_start(&survey->forward, games->processes);
}

void replay_survey_stop(struct replay_survey *survey)
{
    fast_forward_cancel(&survey->forward);
}

void replay_survey_free(struct replay_survey *survey)
{
    replay_survey_stop(survey);
    recording_free(&survey->recording);
    for (int i = 0; i < survey->waypoint_count; i++)
        free(survey->waypoints[i].snapshot.bytes);
}

bool replay_survey_covers(const struct replay_survey *survey, uint32_t position)
{
    return survey->length > 0 || position <= survey->forward.reached.inputs;
}

void replay_survey_set_start(const struct replay_survey *survey, uint32_t position, struct recording *recording)
{
    const struct waypoint *from = survey->waypoints;

    while (from + 1 < survey->waypoints + survey->waypoint_count && from[1].mark.inputs <= position)
        from++;
    free(recording->snapshot.bytes);
    recording->snapshot = copy_blob(from->snapshot.bytes, from->snapshot.size);
    recording->start = from->mark;
}
