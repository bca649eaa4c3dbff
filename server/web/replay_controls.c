#include "server/web/replay_controls.h"

#include "server/core/memory.h"
#include "server/games/playback.h"
#include <jansson.h>

static json_t *levels_of(const struct playback *playback)
{
    json_t *levels = json_array();

    for (const struct level_mark *mark = playback->levels; mark < playback->levels + playback->level_count; mark++)
        json_array_append_new(levels, json_pack("{s:i, s:i}", "position", (int)mark->position, "depth", mark->depth));
    return levels;
}

char *replay_controls_report(const struct playback *playback, bool with_levels)
{
    json_t *report =
        json_pack("{s:i, s:i, s:i, s:o*}", "position", (int)playback->position, "length", (int)playback->length,
                  "speed", playback->speed, "levels", with_levels ? levels_of(playback) : NULL);
    char *text = require(json_dumps(report, JSON_COMPACT));

    json_decref(report);
    return text;
}

bool replay_controls_obey(struct playback *playback, const char *text, size_t size)
{
    json_t *control = json_loadb(text, size, 0, NULL);
    json_int_t seek = -1, speed = -1;
    bool understood = json_unpack(control, "{s?I, s?I !}", "seek", &seek, "speed", &speed) == 0;

    json_decref(control);
    if (understood && speed >= 0)
        playback_set_speed(playback, (int)MIN(speed, PLAYBACK_FASTEST));
    if (understood && seek >= 0)
        playback_seek(playback, (uint32_t)MIN(seek, UINT32_MAX));
    return understood;
}
