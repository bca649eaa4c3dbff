#include "game/items/flight.h"

#include "game/actors/combat.h"
#include "game/actors/sight.h"
#include "game/items/gear.h"
#include "game/items/naming.h"
#include "game/state.h"
#include "game/ui/prompt.h"

struct point flight_fly(struct game *game, char glyph, struct point step)
{
    for (struct point at = point_add(game->hero.at, step);; at = point_add(at, step)) {
        char ahead = level_glyph_at(game, at), ground = level_tile(&game->level, at)->glyph;

        if (!glyph_is_open(ahead) || ahead == GLYPH_DOOR)
            return at;
        if (game->options.on[OPTION_TERSE] || !sight_sees_cell(game, at))
            continue;
        display_draw(game, at, glyph);
        display_flight(game);
        display_draw(game, at, ground == GLYPH_FLOOR && !sight_shows_floor(game) ? GLYPH_ROCK : ground);
    }
}

void flight_throw(struct game *game)
{
    struct item *chosen, missile;
    struct point step, end;
    struct monster *monster;
    bool hit = false;

    if (!prompt_direction(game, &step))
        return;
    chosen = prompt_item(game, "throw", CLASS_SET(ITEM_WEAPON));
    if (!chosen)
        return;
    chosen = gear_release(game, chosen);
    if (!chosen)
        return;
    missile = pack_take_one(game, chosen);
    end = flight_fly(game, item_glyph(&missile), step);
    monster = monster_at(game, end);
    if (monster)
        hit = combat_strike(game, monster, blow_by_missile(game, &missile));
    if (hit)
        return;
    if (!floor_let_fall(game, &missile, end)) {
        message_finish_blow(game);
        say(game, "%s falls, and is lost among the clutter", SPOKEN_NAME(game, &missile));
    }
}
