#include "game/actors/hero.h"

#include "game/actors/hunger.h"
#include "game/capped_sum.h"
#include "game/ending.h"
#include "game/items/gear.h"
#include "game/state.h"

/* The experience needed to rise from each level to the next. */
static const int level_ends[TOP_LEVEL - 1] = {10,     20,     40,     80,      160,     320,    640,
                                              1300,   2600,   5200,   13000,   26000,   50000,  100000,
                                              200000, 400000, 800000, 2000000, 4000000, 8000000};

static char give_starting_gear(struct game *game, struct item item, int hit_bonus, int damage_bonus)
{
    item.identified = true;
    item.hit_bonus = hit_bonus;
    item.damage_bonus = damage_bonus;
    return pack_add(game, &item)->letter;
}

void hero_create(struct game *game)
{
    struct hero *hero = &game->hero;
    struct item arrows;

    hero->hit_points = hero->max_hit_points = 12;
    hero->strength = hero->max_strength = 16;
    hero->level = 1;
    hero->food = STOMACH_AT_START;
    give_starting_gear(game, (struct item){.class = ITEM_FOOD, .count = 1}, 0, 0);
    game->pack.in_use[SLOT_ARMOR] = give_starting_gear(game, item_armor(ARMOR_RING_MAIL, 1), 0, 0);
    game->pack.in_use[SLOT_WEAPON] = give_starting_gear(game, item_weapon(game, WEAPON_MACE), 1, 1);
    give_starting_gear(game, item_weapon(game, WEAPON_BOW), 1, 0);
    arrows = item_weapon(game, WEAPON_ARROW);
    arrows.count = 25 + random_below(game, 15);
    give_starting_gear(game, arrows, 0, 0);
}

void hero_hurt(struct game *game, int damage, int killer)
{
    if (damage > 0)
        display_event(game, EVENT_HURT);
    game->hero.hit_points -= damage;
    if (game->hero.hit_points <= 0)
        ending_die(game, killer);
}

void hero_knock_out(struct game *game, int turns)
{
    game->hero.helpless_turns += turns;
    game->hero.alert = false;
}

bool hero_saves(struct game *game, enum save against)
{
    int protection = against == SAVE_MAGIC ? gear_ring_bonus(game, RING_PROTECTION) : 0;

    return random_saving_throw(game, (int)against - protection, game->hero.level);
}

bool hero_reaches_floor(struct game *game)
{
    if (game->hero.levitating)
        say(game, "you are floating, and the floor is out of reach");
    return !game->hero.levitating;
}

/* Quirk: a negative strength, which only a wizard's ring can cause, wraps round to the maximum. */
static int limit_strength(int strength)
{
    return strength < 0 ? STRONGEST : CLAMP(strength, WEAKEST, STRONGEST);
}

/* Adds (sign 1) or subtracts (-1) the bonuses of strength rings, clamping after each ring. */
static int apply_rings(struct game *game, int strength, int sign)
{
    for (enum slot hand = SLOT_LEFT_HAND; hand <= SLOT_RIGHT_HAND; hand++) {
        const struct item *ring = pack_in_slot(game, hand);

        if (item_is(ring, ITEM_RING, RING_STRENGTH))
            strength = limit_strength(strength + sign * ring->bonus);
    }
    return strength;
}

void hero_change_strength(struct game *game, int change)
{
    struct hero *hero = &game->hero;
    int unaided;

    hero->strength = limit_strength(hero->strength + change);
    unaided = apply_rings(game, hero->strength, -1);
    hero->max_strength = MAX(hero->max_strength, unaided);
}

void hero_restore_strength(struct game *game)
{
    int unaided = apply_rings(game, game->hero.strength, -1);

    game->hero.strength = apply_rings(game, MAX(unaided, game->hero.max_strength), 1);
}

void hero_gain_experience(struct game *game, int points)
{
    game->hero.experience = capped_sum(game->hero.experience, points);
}

static int level_for(int experience)
{
    int level = 1;

    while (level < TOP_LEVEL && experience >= level_ends[level - 1])
        level++;
    return level;
}

/* Just enough to be past `level`. */
static int experience_beyond(int level)
{
    return level_ends[level - 1] + 1;
}

void hero_review_level(struct game *game)
{
    struct hero *hero = &game->hero;
    int before = hero->level, gain;

    hero->level = level_for(hero->experience);
    if (hero->level <= before)
        return;
    gain = random_roll(game, hero->level - before, 10);
    hero->max_hit_points += gain;
    hero->hit_points += gain;
    say(game, "you rise to experience level %d", hero->level);
}

void hero_raise_level(struct game *game)
{
    if (game->hero.level == TOP_LEVEL)
        return;
    game->hero.experience = experience_beyond(game->hero.level);
    hero_review_level(game);
}

/* Quirk: this leaves enough experience to regain the level at the next hero_review_level(). */
void hero_lose_level(struct game *game)
{
    struct hero *hero = &game->hero;

    if (hero->level > 1) {
        hero->level--;
        hero->experience = experience_beyond(hero->level);
    } else {
        hero->experience = 0;
    }
}

void hero_recover(struct game *game)
{
    struct hero *hero = &game->hero;
    int gain = gear_count_rings(game, RING_REGENERATION);

    hero->quiet_turns++;
    if (hero->level < 8)
        gain += hero->quiet_turns + 2 * hero->level > 20;
    else if (hero->quiet_turns >= 3)
        gain += random_roll(game, 1, hero->level - 7);
    if (gain > 0) {
        hero->hit_points = MIN(hero->hit_points + gain, hero->max_hit_points);
        hero->quiet_turns = 0;
    }
}
