#include "server/lines/sights.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

void sights_add(struct sights *sights, struct point at, char glyph)
{
    int place = sights->count;

    while (place > 0 &&
           known_map_distance(sights->from, sights->list[place - 1].at) > known_map_distance(sights->from, at))
        place--;
    if (sights->count == MOST_SIGHTS)
        sights->left_out++;
    else
        sights->count++;
    if (place == MOST_SIGHTS)
        return;
    memmove(sights->list + place + 1, sights->list + place, (size_t)(sights->count - 1 - place) * sizeof *sights->list);
    sights->list[place] = (struct sight){at, glyph};
}

const struct direction *sights_line(struct point from, struct point to)
{
    struct point offset = {to.y - from.y, to.x - from.x};

    return offset.y == 0 || offset.x == 0 || abs(offset.y) == abs(offset.x) ? direction_of_step(offset) : NULL;
}

void sights_tell_offset(struct point from, struct point to, struct transcript *said)
{
    const struct direction *line = sights_line(from, to);

    if (!line)
        transcript_add(said, "%d %s, %d %s", abs(to.y - from.y), to.y < from.y ? "north" : "south", abs(to.x - from.x),
                       to.x < from.x ? "west" : "east");
    else if (known_map_distance(from, to) > 1)
        transcript_add(said, "%d %s", known_map_distance(from, to), line->name);
    else
        transcript_add(said, "%s", line->name);
}

void sights_tell(const struct sights *sights, const struct known_map *known_map, struct transcript *said)
{
    for (const struct sight *sight = sights->list; sight < sights->list + sights->count; sight++) {
        const char *name = glyph_name(sight->glyph) ? glyph_name(sight->glyph) : "something";
        int distance = known_map_distance(sights->from, sight->at);

        transcript_add(said, "%c%s", toupper(name[0]), name + 1);
        if (sight->glyph == GLYPH_DOOR && known_map)
            transcript_add(said, " %d%s", known_map_door_number(known_map, sight->at),
                           known_map_is_unexplored(known_map, sight->at) ? ", unexplored" : "");
        transcript_add(said, distance == 0 ? ": here" : distance == 1 ? ": next to you, " : ": ");
        if (distance > 0)
            sights_tell_offset(sights->from, sight->at, said);
        transcript_add(said, ".\n");
    }
    if (sights->left_out > 0)
        transcript_add(said, "And %d more, farther off.\n", sights->left_out);
}
