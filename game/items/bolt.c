#include "game/items/bolt.h"

#include "game/actors/combat.h"
#include "game/state.h"

struct bolt {
    enum bolt_kind kind;
    const char *name;
    const struct monster *dragon;
    struct point step;
    /* A bolt can hit either the hero or monsters. That flips when it passes one of them, or rebounds. */
    bool threatens_hero, passed_someone;
};

/* This and the next return whether the bolt stops. */
static bool reach_monster(struct game *game, const struct bolt *bolt, struct monster *monster)
{
    monster->covers = level_tile(&game->level, monster->at)->glyph;
    if (monster_saves(game, monster)) {
        /* Quirk: the original means to keep a disguised xeroc secret here, but tests for the wrong letter. */
        if (!bolt->dragon)
            monster_provoke(game, monster);
        if (game->options.on[OPTION_TERSE])
            say(game, "the %s misses", bolt->name);
        else
            say(game, "the %s misses %s", bolt->name, MONSTER_NAME(game, monster));
        return false;
    }
    if (monster->species == DRAGON && bolt->kind == BOLT_FLAME)
        say(game, "the dragon shrugs off the flame");
    else /* Quirk: even a dragon's flame counts as the hero's blow. */
        combat_strike(game, monster,
                      (struct blow){.missile = bolt->name, .swings = 1, .damage = {{6, 6}}, .hit_bonus = SURE_HIT});
    return true;
}

static bool reach_hero(struct game *game, const struct bolt *bolt)
{
    if (hero_saves(game, SAVE_MAGIC)) {
        say(game, "the %s misses you", bolt->name);
        return false;
    }
    hero_hurt(game, random_roll(game, 6, 6), bolt->dragon ? DRAGON : KILLER_BOLT);
    say(game, "the %s hits you squarely", bolt->name);
    return true;
}

static bool pass_through(struct game *game, struct bolt *bolt, struct point at)
{
    struct monster *monster = monster_at(game, at);

    if (bolt->threatens_hero ? !point_equal(at, game->hero.at) : !monster)
        return false;
    bolt->threatens_hero = !bolt->threatens_hero;
    bolt->passed_someone = !bolt->passed_someone;
    return bolt->threatens_hero ? reach_monster(game, bolt, monster) : reach_hero(game, bolt);
}

static bool is_obstacle(struct game *game, struct point at)
{
    char glyph = level_glyph_at(game, at);

    return glyph == GLYPH_ROCK || glyph_is_wall(glyph) || (glyph == GLYPH_DOOR && !point_equal(at, game->hero.at));
}

static void rebound(struct game *game, struct bolt *bolt)
{
    if (!bolt->passed_someone)
        bolt->threatens_hero = !bolt->threatens_hero;
    bolt->passed_someone = false;
    bolt->step = (struct point){-bolt->step.y, -bolt->step.x};
    say(game, "the %s rebounds", bolt->name);
}

static char glyph_along(struct point step)
{
    if (step.y == 0 || step.x == 0)
        return step.y == 0 ? '-' : '|';
    return step.y == step.x ? '\\' : '/';
}

void bolt_cast(struct game *game, const struct monster *dragon, struct point step, enum bolt_kind kind)
{
    enum { MOST_REBOUNDS = 2 * BOLT_REACH }; /* Or one that started inside rock would never stop. */
    static const char *const names[] = {[BOLT_LIGHTNING] = "bolt", [BOLT_FLAME] = "flame", [BOLT_ICE] = "ice"};
    struct bolt bolt = {kind, names[kind], dragon, step, .threatens_hero = dragon != NULL};
    struct point at = dragon ? dragon->at : game->hero.at, trail[BOLT_REACH];
    int length = 0, rebounds = 0;
    bool spent = false;

    while (!spent && length < BOLT_REACH && rebounds <= MOST_REBOUNDS) {
        at = point_add(at, bolt.step);
        if (is_obstacle(game, at)) {
            rebound(game, &bolt);
            rebounds++;
        } else {
            trail[length++] = at;
            spent = pass_through(game, &bolt, at);
            display_draw_bolt(game, at, glyph_along(bolt.step));
            display_flight(game);
        }
    }
    /* Quirk: the trail is wiped with the bare map, even over monsters. */
    for (int i = 0; i < length; i++)
        display_draw(game, trail[i], level_tile(&game->level, trail[i])->glyph);
}
