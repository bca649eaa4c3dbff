#include "server/links/replay_controls.h"

#include "server/base/memory.h"
#include "server/games/replay_player.h"
#include <jansson.h>

static json_t *levels_of(const struct replay_player *replay)
{
    json_t *levels = json_array();

    for (const struct level_mark *mark = replay->levels; mark < replay->levels + replay->level_count; mark++)
        json_array_append_new(levels, json_pack("{s:i, s:i}", "position", (int)mark->position, "depth", mark->depth));
    return levels;
}

char *replay_controls_report(const struct replay_player *replay, bool with_levels)
{
    json_t *report =
        json_pack("{s:i, s:i, s:i, s:o*}", "position", (int)replay->position, "length", (int)replay->length, "speed",
                  replay->speed, "levels", with_levels ? levels_of(replay) : NULL);
    char *text = require(json_dumps(report, JSON_COMPACT));

    json_decref(report);
    return text;
}

bool replay_controls_obey(struct replay_player *replay, const char *text, size_t size)
{
    json_t *control = json_loadb(text, size, 0, NULL);
    json_int_t seek = -1, speed = -1;
    bool understood = json_unpack(control, "{s?I, s?I !}", "seek", &seek, "speed", &speed) == 0;

    json_decref(control);
    if (understood && speed >= 0)
        replay_player_set_speed(replay, (int)MIN(speed, REPLAY_FASTEST));
    if (understood && seek >= 0)
        replay_player_seek(replay, (uint32_t)MIN(seek, UINT32_MAX));
    return understood;
}
