#include "server/lines/object_list.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

void object_list_add(struct object_list *objects, struct point at, char glyph)
{
    int place = objects->count;

    while (place > 0 &&
           known_map_distance(objects->from, objects->list[place - 1].at) > known_map_distance(objects->from, at))
        place--;
    if (objects->count == MOST_OBJECTS)
        objects->left_out++;
    else
        objects->count++;
    if (place == MOST_OBJECTS)
        return;
    memmove(objects->list + place + 1, objects->list + place,
            (size_t)(objects->count - 1 - place) * sizeof *objects->list);
    objects->list[place] = (struct object){at, glyph};
}

const struct direction *object_direction(struct point from, struct point to)
{
    struct point offset = {to.y - from.y, to.x - from.x};

    return offset.y == 0 || offset.x == 0 || abs(offset.y) == abs(offset.x) ? direction_of_step(offset) : NULL;
}

void object_tell_offset(struct point from, struct point to, struct transcript *out)
{
    const struct direction *line = object_direction(from, to);

    if (!line)
        transcript_add(out, "%d %s, %d %s", abs(to.y - from.y), to.y < from.y ? "north" : "south", abs(to.x - from.x),
                       to.x < from.x ? "west" : "east");
    else if (known_map_distance(from, to) > 1)
        transcript_add(out, "%d %s", known_map_distance(from, to), line->name);
    else
        transcript_add(out, "%s", line->name);
}

void object_tell(struct object object, struct point from, const struct known_map *map, struct transcript *out)
{
    const char *name = glyph_name(object.glyph) ? glyph_name(object.glyph) : "something";
    int distance = known_map_distance(from, object.at);

    transcript_add(out, "%c%s", toupper(name[0]), name + 1);
    if (object.glyph == GLYPH_DOOR && map)
        transcript_add(out, " %d%s", known_map_door_number(map, object.at),
                       known_map_is_unexplored(map, object.at) ? ", unexplored" : "");
    transcript_add(out, distance == 0 ? ": here" : distance == 1 ? ": next to you, " : ": ");
    if (distance > 0)
        object_tell_offset(from, object.at, out);
}

void object_list_tell(const struct object_list *objects, const struct known_map *map, struct transcript *out)
{
    for (int i = 0; i < objects->count; i++) {
        object_tell(objects->list[i], objects->from, map, out);
        transcript_add(out, ".\n");
    }
    if (objects->left_out > 0)
        transcript_add(out, "And %d more, farther off.\n", objects->left_out);
}
