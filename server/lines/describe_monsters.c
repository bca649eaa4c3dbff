#include "server/lines/describe_monsters.h"

#include "server/lines/object_list.h"

enum { NEAREST_FEW = 3 };

static struct object_list nearest_first(const struct known_map *map)
{
    struct object_list objects = {.from = map->hero};

    for (int i = 0; i < map->monsters.count; i++)
        object_list_add(&objects, map->monsters.list[i].at, map->monsters.list[i].glyph);
    return objects;
}

void describe_monsters(const struct known_map *map, bool say_awake, struct transcript *out)
{
    struct object_list objects = nearest_first(map);

    for (const struct object *each = objects.list; each < objects.list + objects.count; each++) {
        object_tell(*each, map->hero, map, out);
        transcript_add(out, say_awake && seen_monsters_at(&map->monsters, each->at)->awake ? ", awake.\n" : ".\n");
    }
}

/* "Opening: a bat, 2 orcs.", or nothing if there are none. */
static void tell_tally(const char *opening, const struct monster_tally *tally, struct transcript *out)
{
    size_t start = out->length;

    for (int i = 0; i < COUNT_OF(tally->of); i++) {
        const char *name = glyph_name('A' + i), *separator = out->length == start ? opening : ",";

        if (tally->of[i] == 1)
            transcript_add(out, "%s %s %s", separator, text_article(name), name);
        else if (tally->of[i] > 1)
            transcript_add(out, "%s %d %ss", separator, tally->of[i], name);
    }
    if (out->length > start)
        transcript_add(out, ".\n");
}

void describe_monster_changes(const struct known_map *map, bool hero_moved, struct transcript *out)
{
    struct object_list objects = nearest_first(map);
    struct monster_tally others = {0};
    int told = 0;

    for (const struct object *each = objects.list; each < objects.list + objects.count; each++) {
        enum monster_news news = seen_monsters_at(&map->monsters, each->at)->unreported;
        bool beside = known_map_distance(each->at, map->hero) == 1;

        if (news == MONSTER_AS_BEFORE && !hero_moved)
            continue;
        if (news == MONSTER_APPEARED || beside || told < NEAREST_FEW) {
            object_tell(*each, map->hero, map, out);
            transcript_add(out, news == MONSTER_BEGAN_TO_MOVE && !beside ? ", and moving.\n" : ".\n");
            told++;
        } else if (news != MONSTER_AS_BEFORE) {
            others.of[each->glyph - 'A']++;
        }
    }
    tell_tally("Farther off:", &others, out);
}

struct monster_tally describe_tally_monsters(const struct known_map *map)
{
    struct monster_tally tally = {0};

    for (int i = 0; i < map->monsters.count; i++)
        tally.of[map->monsters.list[i].glyph - 'A']++;
    return tally;
}

void describe_lost_monsters(const struct monster_tally *before, const struct known_map *map, struct transcript *out)
{
    struct monster_tally now = describe_tally_monsters(map), lost = {0};
    int count = -map->monsters.count;

    for (int i = 0; i < COUNT_OF(lost.of); i++)
        count += before->of[i];
    /* Hallucination changes every letter, so name no more than have gone. */
    for (int i = 0; i < COUNT_OF(lost.of) && count > 0; i++) {
        lost.of[i] = (uint8_t)CLAMP(before->of[i] - now.of[i], 0, count);
        count -= lost.of[i];
    }
    tell_tally("Out of sight:", &lost, out);
}
