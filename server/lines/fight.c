#include "server/lines/fight.h"

enum { MOST_BLOWS = 30 };

/* Below half, every wound is a time to think again; below a quarter, every turn is. */
static bool is_in_danger(const struct fight *fight, const struct status *before, const struct status *status)
{
    int64_t left = status->hit_points, share = left < before->hit_points ? 2 : 4;

    return 2 * left <= 3 * fight->worst_loss || share * left <= status->max_hit_points;
}

/* NULL if there is none. */
static const char *reason_to_stop(const struct fight *fight, const struct walk *walk, const struct known_map *map,
                                  const struct status *status)
{
    const struct status *before = &walk->status;

    if (!point_equal(map->hero, walk->from))
        return "you have stumbled away from it";
    if (!seen_monsters_at(&map->monsters, point_add(walk->from, walk->way->step)))
        return "it is no longer where it was";
    if (is_in_danger(fight, before, status))
        return "your hit points are low";
    if (status->strength < before->strength || status->armor < before->armor || status->level < before->level ||
        status->max_hit_points < before->max_hit_points)
        return "you have been weakened";
    if (status->hunger > before->hunger)
        return "you need food";
    if (map->news != walk->news)
        return "something else has stirred";
    if (!walk->had_message)
        return "you cannot reach it from here";
    return walk->keys == MOST_BLOWS ? "this is taking a long time" : NULL;
}

bool fight_goes_on(struct fight *fight, const struct walk *walk, const struct known_map *map,
                   const struct status *status, struct transcript *out)
{
    const char *reason;

    if (status->experience > walk->status.experience) /* It is slain. */
        return false;
    fight->worst_loss = MAX(fight->worst_loss, (int64_t)walk->status.hit_points - status->hit_points);
    reason = reason_to_stop(fight, walk, map, status);
    if (reason)
        transcript_add(out, "You stop fighting the %s: %s.", glyph_name(fight->glyph), reason);
    return !reason;
}
