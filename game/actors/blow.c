#include "game/actors/blow.h"

#include "game/items/gear.h"
#include "game/state.h"
#include <string.h>

bool blow_swing_hits(struct game *game, int level, int armor_class, int bonus)
{
    return random_below(game, 20) + bonus >= 20 - level - armor_class;
}

int blow_roll(struct game *game, const struct blow *blow, int level, int armor_class, bool defender_alert)
{
    int total = -1;

    for (int i = 0; i < blow->swings; i++)
        if (blow_swing_hits(game, level, armor_class, blow->hit_bonus + (defender_alert ? 0 : 4))) {
            int damage = blow->damage_bonus + random_roll(game, blow->damage[i].count, blow->damage[i].sides);

            total = MAX(total, 0) + MAX(damage, 0);
        }
    return total;
}

static struct blow blow_with(struct game *game, const struct item *item)
{
    struct blow blow = {.swings = item->has_dice, .hit_bonus = item->hit_bonus, .damage_bonus = item->damage_bonus};

    if (item->class == ITEM_WEAPON)
        blow.damage[0] = item_kind(item)->wielded;
    else if (item->class == ITEM_WAND)
        blow.damage[0] = appearance_is_staff(game, item) ? (struct dice){2, 3} : (struct dice){1, 1};
    return blow;
}

struct blow blow_by_hand(struct game *game)
{
    const struct item *weapon = pack_in_slot(game, SLOT_WEAPON);
    struct blow blow = {.swings = 1, .damage = {{1, 4}}};

    if (weapon) { /* Quirk: rings do nothing for bare fists. */
        blow = blow_with(game, weapon);
        blow.hit_bonus += gear_ring_bonus(game, RING_DEXTERITY);
        blow.damage_bonus += gear_ring_bonus(game, RING_DAMAGE);
    }
    return blow;
}

struct blow blow_by_missile(struct game *game, const struct item *missile)
{
    const struct item *held = pack_in_slot(game, SLOT_WEAPON);
    struct blow blow = blow_with(game, missile);

    if (missile->class != ITEM_WEAPON) {
        blow.missile = missile->class == ITEM_AMULET ? "Amulet" : glyph_name(item_glyph(missile));
        return blow;
    }
    blow.missile = item_kind(missile)->name;
    if (missile->kind == WEAPON_ARROW) {
        if (!held || held->kind != WEAPON_BOW) /* Quirk: any item whose kind number equals the bow's serves as a bow. */
            return blow;
        blow.hit_bonus += held->hit_bonus;
        blow.damage_bonus += held->damage_bonus;
    }
    blow.damage[0] = item_kind(missile)->thrown;
    return blow;
}

struct blow blow_by_monster(const struct monster *monster)
{
    const struct species *species = species_of(monster->species);
    struct blow blow = {.swings = species->attack_count};

    memcpy(blow.damage, species->attacks, sizeof blow.damage);
    blow.damage[0].count += monster->grip;
    return blow;
}

void blow_add_strength(struct blow *blow, int strength)
{
    static const int damage_from_16[] = {1, 1, 2, 3, 3, 4, 5, 5, 5, 5, 5, 5, 5, 5, 5, 6};
    int feeble = MIN(strength - 7, 0);

    blow->hit_bonus += feeble + (strength >= 17) + (strength >= 21) + (strength >= 31);
    blow->damage_bonus += strength >= 16 ? damage_from_16[strength - 16] : feeble;
}
