#include "game/items/wands.h"

#include "game/actors/chase.h"
#include "game/actors/combat.h"
#include "game/actors/sight.h"
#include "game/items/bolt.h"
#include "game/items/flight.h"
#include "game/state.h"
#include "game/ui/prompt.h"

struct zap {
    struct point step;
    struct monster *target; /* For wands that need one. */
};

/* Each effect returns whether it identifies the wand. */

static bool light_room(struct game *game, struct zap zap)
{
    struct room *room = &game->level.rooms[game->hero.room];

    (void)zap;
    if (room->gone) {
        say(game, "light runs down the passage and is lost");
        return true;
    }
    room->dark = false;
    sight_enter_room(game, game->hero.at);
    if (game->options.on[OPTION_TERSE])
        say(game, "light fills the room");
    else
        say(game, "%s light fills the room", appearance_apparent_color(game, "blue"));
    return true;
}

static bool make_invisible(struct game *game, struct zap zap)
{
    zap.target->invisible = true;
    if (sight_sees_cell(game, zap.target->at))
        display_draw(game, zap.target->at, zap.target->covers);
    return false;
}

static bool cast_lightning(struct game *game, struct zap zap)
{
    bolt_cast(game, NULL, zap.step, BOLT_LIGHTNING);
    return true;
}

static bool cast_fire(struct game *game, struct zap zap)
{
    bolt_cast(game, NULL, zap.step, BOLT_FLAME);
    return true;
}

static bool cast_cold(struct game *game, struct zap zap)
{
    bolt_cast(game, NULL, zap.step, BOLT_ICE);
    return true;
}

static bool polymorph(struct game *game, struct zap zap)
{
    struct monster *monster = zap.target;

    if (sight_sees_monster(game, monster))
        display_draw(game, monster->at, level_tile(&game->level, monster->at)->glyph);
    monster_transform(game, monster, species_random(game));
    if (!sight_sees_monster(game, monster))
        return false;
    display_draw(game, monster->at, monster->species);
    return true;
}

static bool cast_missile(struct game *game, struct zap zap)
{
    struct monster *monster = monster_at(game, flight_fly(game, GLYPH_GOLD, zap.step));
    const struct item *held = pack_in_slot(game, SLOT_WEAPON);
    struct blow blow = {.missile = "missile", .damage = {{1, 4}}};

    if (!monster || monster_saves(game, monster)) {
        say(game, "the missile fizzles out");
        return true;
    }
    /* Quirk: whatever is in hand launches the missile and lends it its bonuses. From empty hands it always misses. */
    if (held) {
        blow.swings = 1;
        blow.hit_bonus = SURE_HIT + held->hit_bonus;
        blow.damage_bonus = 1 + held->damage_bonus;
    }
    combat_strike(game, monster, blow);
    return true;
}

static bool hasten(struct game *game, struct zap zap)
{
    zap.target->hasted |= !zap.target->slowed;
    zap.target->slowed = false;
    monster_provoke(game, zap.target);
    return false;
}

static bool slow(struct game *game, struct zap zap)
{
    zap.target->slowed |= !zap.target->hasted;
    zap.target->hasted = false;
    zap.target->rested = true;
    monster_provoke(game, zap.target);
    return false;
}

/* A doorway belongs to its passage as well as its room. */
static bool shares_room(struct game *game, const struct monster *monster)
{
    struct level *level = &game->level;
    const struct hero *hero = &game->hero;

    return monster->room == hero->room ||
           (level_tile(level, hero->at)->glyph == GLYPH_DOOR && monster->room == level_passage_at(level, hero->at)) ||
           (level_tile(level, monster->at)->glyph == GLYPH_DOOR && level_passage_at(level, monster->at) == hero->room);
}

static bool drain_life(struct game *game, struct zap zap)
{
    struct monster *victims[MONSTER_CAPACITY];
    int count = 0;

    (void)zap;
    FOR_EACH_MONSTER (monster, game)
        if (shares_room(game, monster))
            victims[count++] = monster;
    if (count == 0) {
        say(game, "your skin prickles");
        return false;
    }
    game->hero.hit_points /= 2;
    for (int i = 0, share = game->hero.hit_points / count; i < count; i++) {
        victims[i]->hit_points -= share;
        if (victims[i]->hit_points <= 0)
            combat_slay(game, victims[i], sight_sees_monster(game, victims[i]));
        else
            monster_provoke(game, victims[i]);
    }
    return false;
}

/* Quirk: a monster on the hero's own cell can be summoned into a wall. */
static void displace(struct game *game, struct monster *monster, struct point to)
{
    monster->goal = HERO_GOAL;
    monster->awake = true;
    chase_relocate(game, monster, level_tile(&game->level, to)->glyph == GLYPH_ROCK ? monster->at : to);
}

static bool teleport_away(struct game *game, struct zap zap)
{
    struct point to;

    for (int tries = 0; tries < ENDLESS_TRIES; tries++)
        if (level_random_spot(game, ANY_ROOM, SPOT_UNOCCUPIED, 1, &to) && !point_equal(to, game->hero.at)) {
            displace(game, zap.target, to);
            break;
        }
    return false;
}

static bool teleport_to(struct game *game, struct zap zap)
{
    displace(game, zap.target, point_add(game->hero.at, zap.step));
    return false;
}

static bool cancel(struct game *game, struct zap zap)
{
    zap.target->cancelled = true;
    zap.target->invisible = false;
    zap.target->disguise = zap.target->species;
    if (sight_sees_monster(game, zap.target))
        display_draw(game, zap.target->at, zap.target->disguise);
    return false;
}

static const struct {
    bool (*effect)(struct game *game, struct zap zap);
    enum { AIM_FREE, AIM_MONSTER, AIM_MONSTER_AND_LOOSEN } aim; /* Loosens a flytrap's grip. */
} wands[WAND_COUNT] = {
    [WAND_LIGHT] = {light_room, AIM_FREE},
    [WAND_INVISIBILITY] = {make_invisible, AIM_MONSTER_AND_LOOSEN},
    [WAND_LIGHTNING] = {cast_lightning, AIM_FREE},
    [WAND_FIRE] = {cast_fire, AIM_FREE},
    [WAND_COLD] = {cast_cold, AIM_FREE},
    [WAND_POLYMORPH] = {polymorph, AIM_MONSTER_AND_LOOSEN},
    [WAND_MAGIC_MISSILE] = {cast_missile, AIM_FREE},
    [WAND_HASTE] = {hasten, AIM_MONSTER},
    [WAND_SLOW] = {slow, AIM_MONSTER},
    [WAND_DRAIN_LIFE] = {drain_life, AIM_FREE},
    [WAND_NOTHING] = {NULL, AIM_FREE},
    [WAND_TELEPORT_AWAY] = {teleport_away, AIM_MONSTER_AND_LOOSEN},
    [WAND_TELEPORT_TO] = {teleport_to, AIM_MONSTER_AND_LOOSEN},
    [WAND_CANCELLATION] = {cancel, AIM_MONSTER_AND_LOOSEN},
};

static void discharge(struct game *game, const struct item *wand, struct zap zap)
{
    if (wands[wand->kind].aim != AIM_FREE) {
        struct point at = game->hero.at;

        while (glyph_is_open(level_glyph_at(game, at)))
            at = point_add(at, zap.step);
        zap.target = monster_at(game, at);
        if (!zap.target)
            return;
        if (zap.target->species == FLYTRAP && wands[wand->kind].aim == AIM_MONSTER_AND_LOOSEN)
            game->hero.held = false;
    }
    if (wands[wand->kind].effect && wands[wand->kind].effect(game, zap))
        knowledge_of(game, wand)->known = true;
}

void wands_zap(struct game *game)
{
    struct zap zap = {.target = NULL};
    struct item *wand;

    if (!prompt_direction(game, &zap.step))
        return;
    wand = prompt_item(game, "zap", CLASS_SET(ITEM_WAND));
    if (!wand)
        return;
    if (wand->class != ITEM_WAND) {
        game->command.takes_turn = false;
        say(game, "that is no wand or staff");
    } else if (wand->charges == 0) {
        say(game, "you zap it, with no effect");
    } else if (wand->kind == WAND_DRAIN_LIFE && game->hero.hit_points < 2) {
        say(game, "you have too little life left to use it");
    } else {
        discharge(game, wand, zap);
        wand->charges--;
    }
}
