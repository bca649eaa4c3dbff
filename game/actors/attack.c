#include "game/actors/attack.h"

#include "game/actors/combat.h"
#include "game/ending.h"
#include "game/items/gear.h"
#include "game/items/naming.h"
#include "game/state.h"

enum { LETHAL_CHILL_TURNS = 50 };

static void freeze(struct game *game, const char *name)
{
    if (game->hero.helpless_turns == 0)
        say(game, "%s freezes you solid", name);
    hero_knock_out(game, 2 + random_below(game, 2));
    if (game->hero.helpless_turns > LETHAL_CHILL_TURNS)
        ending_die(game, KILLER_COLD);
}

static void poison(struct game *game)
{
    if (hero_saves(game, SAVE_POISON))
        return;
    if (!gear_wears_ring(game, RING_SUSTAIN_STRENGTH)) {
        hero_change_strength(game, -1);
        say(game, "venom saps your strength");
    } else if (!game->command.fighting) {
        say(game, "the venom burns, but does no harm");
    }
}

static void drain_max_hit_points(struct game *game, char species, int sides)
{
    struct hero *hero = &game->hero;
    int loss = random_roll(game, 1, sides);

    hero->hit_points = MAX(hero->hit_points - loss, 1);
    hero->max_hit_points -= loss;
    if (hero->max_hit_points <= 0)
        ending_die(game, species);
    say(game, "some of your life is drawn out of you");
}

static void drain_level(struct game *game)
{
    if (game->hero.experience == 0)
        ending_die(game, WRAITH);
    hero_lose_level(game);
    drain_max_hit_points(game, WRAITH, 10);
}

static void seize(struct game *game)
{
    game->hero.held = true;
    game->hero.flytrap_grip = MIN(game->hero.flytrap_grip + 1, INT16_MAX);
    hero_hurt(game, 1, FLYTRAP);
}

static void steal_gold(struct game *game, struct monster *thief)
{
    int loss = combat_leprechaun_gold(game, false);

    loss = MIN(loss, game->hero.gold);
    game->hero.gold -= loss;
    monster_remove(game, thief);
    if (loss > 0)
        say(game, "some of your gold has been stolen");
}

static void steal_magic(struct game *game, struct monster *thief)
{
    struct item *chosen = NULL, stolen;
    int candidates = 0;

    FOR_EACH_PACK_ITEM (item, game)
        if (pack_slot_of(game, item) == SLOT_NONE && item_is_magic(item) && random_replaces_pick(game, &candidates))
            chosen = item;
    if (!chosen)
        return;
    monster_remove(game, thief);
    stolen = pack_take_one(game, chosen);
    say(game, "she steals %s, and vanishes", SPOKEN_NAME(game, &stolen));
}

static void use_power(struct game *game, struct monster *monster, const char *name)
{
    switch (monster->species) {
    case AQUATOR:
        gear_rust(game);
        break;
    case ICE_MONSTER:
        freeze(game, name);
        break;
    case RATTLESNAKE:
        poison(game);
        break;
    case WRAITH:
        if (random_percent(game, 15))
            drain_level(game);
        break;
    case VAMPIRE:
        if (random_percent(game, 30))
            drain_max_hit_points(game, VAMPIRE, 3);
        break;
    case FLYTRAP:
        seize(game);
        break;
    case LEPRECHAUN:
        steal_gold(game, monster);
        break;
    case NYMPH:
        steal_magic(game, monster);
        break;
    default:
        break;
    }
}

static void report(struct game *game, const char *name, bool hit)
{
    message_follow_blow(game);
    if (!game->command.fighting) {
        combat_describe(game, name, "you", hit);
        message_end(game);
    }
}

static void apply_hit(struct game *game, struct monster *monster, const char *name, int damage)
{
    struct command *command = &game->command;

    if (monster->species == ICE_MONSTER) /* Its hit has no message; only the freezing has. */
        message_finish_blow(game);
    else
        report(game, name, true);
    hero_hurt(game, damage, monster->species);
    if (!command->to_the_finish) { /* Break off once another blow like the worst so far could kill. */
        command->worst_blow = MAX(command->worst_blow, damage);
        if (game->hero.hit_points <= command->worst_blow)
            command->fighting = false;
    }
    if (!monster->cancelled)
        use_power(game, monster, name);
}

void attack_disturb(struct game *game, const struct monster *attacker)
{
    command_interrupt(game);
    game->hero.quiet_turns = 0;
    if (game->command.fighting && !attacker->targeted)
        command_end_fight(game);
}

void attack_hero(struct game *game, struct monster *monster)
{
    struct blow blow = blow_by_monster(monster);
    int armor_class = gear_armor_class(game) - gear_ring_bonus(game, RING_PROTECTION), damage;
    char buffer[MONSTER_NAME_SIZE];
    const char *name;

    attack_disturb(game, monster);
    combat_unmask(game, monster);
    name = monster_name(game, monster, buffer);
    damage = blow_roll(game, &blow, monster->level, armor_class, game->hero.alert);
    if (damage >= 0) {
        apply_hit(game, monster, name, damage);
    } else if (monster->species != ICE_MONSTER) {
        if (monster->species == FLYTRAP) /* It squeezes even when it misses. */
            hero_hurt(game, game->hero.flytrap_grip, FLYTRAP);
        report(game, name, false);
    }
    if (!game->command.fighting)
        command_flush_for_fight(game);
    display_status(game);
}
