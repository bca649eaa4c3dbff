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

    if (!prompt_direction(game, &step) || !(chosen = prompt_item(game, "throw", CLASS_SET(ITEM_WEAPON))) ||
        !(chosen = gear_release(game, chosen)))
        return;
    missile = pack_take_one(game, chosen);
    end = flight_fly(game, item_glyph(&missile), step);
    monster = monster_at(game, end);
    if (monster && combat_strike(game, monster, blow_by_missile(game, &missile)))
        return;
    if (!floor_let_fall(game, &missile, end)) {
        message_finish_blow(game);
        say(game, "%s is lost among the clutter", SPOKEN_NAME(game, &missile));
    }
}

struct bolt_state {
    enum bolt kind;
    const char *name;
    const struct monster *dragon;
    /* It threatens the hero and monsters by turns, changing over when it passes one or bounces. */
    bool threatens_hero, passed_someone;
};

/* Both return whether the bolt is spent. */
static bool reach_monster(struct game *game, const struct bolt_state *bolt, struct monster *monster)
{
    monster->covers = level_tile(&game->level, monster->at)->glyph;
    if (monster_saves(game, monster)) {
        /* Quirk: the original means to keep a disguised xeroc secret here, but tests for the wrong letter. */
        if (!bolt->dragon)
            monster_provoke(game, monster);
        if (game->options.on[OPTION_TERSE])
            say(game, "the %s misses", bolt->name);
        else
            say(game, "the %s streaks past %s", bolt->name, MONSTER_NAME(game, monster));
        return false;
    }
    if (monster->species == DRAGON && bolt->kind == BOLT_FLAME)
        say(game, "the dragon shrugs off the flame");
    else /* Quirk: even a dragon's flame counts as the hero's blow. */
        combat_strike(game, monster,
                      (struct blow){.missile = bolt->name, .swings = 1, .damage = {{6, 6}}, .hit_bonus = SURE_HIT});
    return true;
}

static bool reach_hero(struct game *game, const struct bolt_state *bolt)
{
    if (hero_saves(game, SAVE_MAGIC)) {
        say(game, "the %s streaks past you", bolt->name);
        return false;
    }
    hero_hurt(game, random_roll(game, 6, 6), bolt->dragon ? DRAGON : KILLER_BOLT);
    say(game, "the %s catches you squarely", bolt->name);
    return true;
}

static bool pass_through(struct game *game, struct bolt_state *bolt, struct point at)
{
    struct monster *monster = monster_at(game, at);

    if (bolt->threatens_hero ? !point_equal(at, game->hero.at) : !monster)
        return false;
    bolt->threatens_hero = !bolt->threatens_hero;
    bolt->passed_someone = !bolt->passed_someone;
    return bolt->threatens_hero ? reach_monster(game, bolt, monster) : reach_hero(game, bolt);
}

void flight_bolt(struct game *game, const struct monster *dragon, struct point step, enum bolt kind)
{
    static const char *const names[] = {[BOLT_LIGHTNING] = "bolt", [BOLT_FLAME] = "flame", [BOLT_ICE] = "ice"};
    struct bolt_state bolt = {kind, names[kind], dragon, .threatens_hero = dragon != NULL};
    char glyph = step.y == -step.x ? '/' : step.y == step.x ? '\\' : step.y == 0 ? '-' : '|';
    struct point at = dragon ? dragon->at : game->hero.at, trail[BOLT_REACH];
    int length = 0, bounces = 0;

    for (bool spent = false; !spent && length < BOLT_REACH && bounces <= 2 * BOLT_REACH;) {
        char ahead;

        at = point_add(at, step);
        ahead = level_glyph_at(game, at);
        if (ahead == GLYPH_ROCK || glyph_is_wall(ahead) || (ahead == GLYPH_DOOR && !point_equal(at, game->hero.at))) {
            bolt.threatens_hero ^= !bolt.passed_someone;
            bolt.passed_someone = false;
            step = (struct point){-step.y, -step.x};
            bounces++;
            say(game, "the %s rebounds", bolt.name);
            continue;
        }
        trail[length++] = at;
        spent = pass_through(game, &bolt, at);
        display_draw_styled(game, at, glyph, ROLE_BOLT);
        display_flight(game);
    }
    /* Quirk: the trail is wiped with the bare map, even over monsters. */
    for (int i = 0; i < length; i++)
        display_draw(game, trail[i], level_tile(&game->level, trail[i])->glyph);
}
