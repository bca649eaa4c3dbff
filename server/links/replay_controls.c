#include "server/links/replay_controls.h"

#include "server/base/memory.h"
#include "server/games/replay_player.h"
#include <jansson.h>

static json_t *levels_of(const struct replay_survey *survey)
{
    json_t *levels = json_array();

    for (const struct level_mark *mark = survey->levels; mark < survey->levels + survey->level_count; mark++)
        json_array_append_new(levels, json_pack("{s:i, s:i}", "position", (int)mark->position, "depth", mark->depth));
    return levels;
}

char *replay_controls_report(struct replay_controls *controls, const struct replay_player *replay)
{
    json_t *report;
    char *text;

    if (replay->survey.length == 0)
        return NULL;
    report = json_pack("{s:i, s:i, s:i, s:i, s:I, s:o*}", "position", (int)replay->position, "length",
                       (int)replay->survey.length, "speed", replay->speed, "goal", (int)replay_player_goal(replay),
                       "controls", (json_int_t)controls->obeyed, "levels",
                       controls->told_levels ? NULL : levels_of(&replay->survey));
    text = require(json_dumps(report, JSON_COMPACT));
    json_decref(report);
    controls->told_levels = true;
    return text;
}

bool replay_controls_obey(struct replay_controls *controls, struct replay_player *replay, const char *text, size_t size)
{
    json_t *control = json_loadb(text, size, 0, NULL);
    json_int_t seek = -1, speed = -1;
    bool understood = json_unpack(control, "{s?I, s?I !}", "seek", &seek, "speed", &speed) == 0;

    json_decref(control);
    if (!understood)
        return false;
    if (speed >= 0)
        replay_player_set_speed(replay, (int)MIN(speed, REPLAY_FASTEST));
    if (seek >= 0)
        replay_player_seek(replay, (uint32_t)MIN(seek, INT32_MAX));
    controls->obeyed++;
    return true;
}
