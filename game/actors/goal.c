#include "game/actors/goal.h"

#include "game/actors/sight.h"
#include "game/state.h"

static bool wants(const struct monster *monster, const struct floor_item *thing)
{
    return monster->goal.kind == GOAL_ITEM && monster->goal.which == thing->serial;
}

static const struct monster *monster_wanting(struct game *game, const struct floor_item *thing)
{
    FOR_EACH_MONSTER (monster, game)
        if (wants(monster, thing))
            return monster;
    return NULL;
}

/* A monster that collects loot, if away from the hero, may go for an item in its room that is no monster's goal yet. */
void goal_choose(struct game *game, struct monster *monster)
{
    int greed = species_of(monster->species)->loot_percent, room = monster->room;

    if (greed > 0 && room != game->hero.room && !sight_sees_monster(game, monster))
        FOR_EACH_FLOOR_ITEM (thing, game) {
            const struct monster *rival;

            if (item_is(&thing->item, ITEM_SCROLL, SCROLL_SCARE_MONSTER) ||
                level_room_at(&game->level, thing->at) != room || !random_own_percent(game, greed))
                continue;
            rival = monster_wanting(game, thing);
            if (!rival) {
                monster->goal = (struct goal){GOAL_ITEM, thing->serial};
                return;
            }
            room = rival->room; /* Quirk: the search goes on in the rival's room. */
        }
    monster->goal = HERO_GOAL;
}

void goal_forget_item(struct game *game, const struct floor_item *thing)
{
    FOR_EACH_MONSTER (monster, game)
        if (wants(monster, thing))
            monster->goal = HERO_GOAL;
}

struct floor_item *goal_item(struct game *game, const struct monster *monster)
{
    if (monster->goal.kind == GOAL_ITEM)
        FOR_EACH_FLOOR_ITEM (thing, game)
            if (wants(monster, thing))
                return thing;
    return NULL;
}

struct point goal_place(struct game *game, const struct monster *monster)
{
    const struct floor_item *thing = goal_item(game, monster);

    if (monster->goal.kind == GOAL_GOLD)
        return game->level.rooms[monster->goal.which].gold_at;
    return thing ? thing->at : game->hero.at;
}
