#include "game/actors/combat.h"

#include "game/items/gear.h"
#include "game/state.h"

bool combat_swing(struct game *game, int level, int armor_class, int bonus)
{
    return random_below(game, 20) + bonus >= 20 - level - armor_class;
}

bool combat_saving_throw(struct game *game, int difficulty, int level)
{
    return random_roll(game, 1, 20) >= 14 + difficulty - level / 2;
}

int combat_roll(struct game *game, const struct blow *blow, int level, int armor_class, bool defender_alert)
{
    int total = -1;

    for (int i = 0; i < blow->swings; i++)
        if (combat_swing(game, level, armor_class, blow->hit_bonus + (defender_alert ? 0 : 4))) {
            int damage = blow->damage_bonus + random_roll(game, blow->damage[i].count, blow->damage[i].sides);

            total = MAX(total, 0) + MAX(damage, 0);
        }
    return total;
}

void combat_describe(struct game *game, const char *attacker, const char *defender, bool hit)
{
    enum { PHRASINGS = 4 };
    static const char *const verbs[2][PHRASINGS][2] = {
        {{"miss", "misses"},
         {"lunge past", "lunges past"},
         {"just miss", "just misses"},
         {"fail to hit", "fails to hit"}},
        {{"hit", "hits"}, {"strike", "strikes"}, {"wound", "wounds"}, {"land a blow on", "lands a blow on"}},
    };
    bool terse = game->options.on[OPTION_TERSE];

    if (game->command.fighting)
        return;
    message_add(game, attacker ? attacker : "you");
    message_add(game, " ");
    message_add(game, verbs[hit][terse ? 0 : random_below(game, PHRASINGS)][attacker != NULL]);
    if (!terse) {
        message_add(game, " ");
        message_add(game, defender);
    }
}

static struct blow blow_with(struct game *game, const struct item *item)
{
    struct blow blow = {.swings = item->has_dice, .hit_bonus = item->hit_bonus, .damage_bonus = item->damage_bonus};

    if (item->class == ITEM_WEAPON)
        blow.damage[0] = item_kind(item)->wielded;
    else if (item->class == ITEM_WAND)
        blow.damage[0] = lore_is_staff(game, item) ? (struct dice){2, 3} : (struct dice){1, 1};
    return blow;
}

struct blow combat_thrown_blow(struct game *game, const struct item *missile)
{
    const struct item *held = pack_in_slot(game, SLOT_WEAPON);
    struct blow blow = blow_with(game, missile);

    if (missile->class != ITEM_WEAPON) {
        blow.missile = missile->class == ITEM_AMULET ? "Amulet" : glyph_name(item_glyph(missile));
        return blow;
    }
    blow.missile = item_kind(missile)->name;
    if (missile->kind == WEAPON_ARROW) {
        if (!held || held->kind != WEAPON_BOW) /* Quirk: any item with the bow's number serves as a bow. */
            return blow;
        blow.hit_bonus += held->hit_bonus;
        blow.damage_bonus += held->damage_bonus;
    }
    blow.damage[0] = item_kind(missile)->thrown;
    return blow;
}

static void add_strength(struct blow *blow, int strength)
{
    static const int damage_from_16[] = {1, 1, 2, 3, 3, 4, 5, 5, 5, 5, 5, 5, 5, 5, 5, 6};
    int feeble = MIN(strength - 7, 0);

    blow->hit_bonus += feeble + (strength >= 17) + (strength >= 21) + (strength >= 31);
    blow->damage_bonus += strength >= 16 ? damage_from_16[strength - 16] : feeble;
}

bool combat_unmask(struct game *game, struct monster *monster)
{
    if (!monster_is_disguised(monster) || game->hero.blind)
        return false;
    monster->disguise = monster->species;
    if (game->hero.hallucinating)
        display_draw(game, monster->at, monster_random_letter(game));
    return true;
}

/* When terse, the account stays open so that the monster's reply can join it. */
static void report(struct game *game, const struct blow *blow, const char *name, bool hit)
{
    bool terse = game->options.on[OPTION_TERSE];

    game->message.blow_pending = terse && !game->command.fighting;
    if (game->command.fighting)
        return;
    if (blow->missile) {
        message_add(game, "the ");
        message_add(game, blow->missile);
        message_add(game, hit ? " hits " : " misses ");
        message_add(game, name);
    } else {
        combat_describe(game, NULL, name, hit);
    }
    if (!terse)
        message_end(game);
}

static void confuse_by_touch(struct game *game, struct monster *monster, const char *name)
{
    monster->confused = true;
    game->hero.confusing_touch = false;
    message_end(game); /* Quirk: even if that makes an empty message. */
    game->message.blow_pending = false;
    say(game, "the %s light leaves your palms", lore_seeming_color(game, "red"));
    if (monster->hit_points > 0 && !game->hero.blind)
        say(game, "%s reels in confusion", name);
}

bool combat_strike(struct game *game, struct monster *monster, const struct blow *blow)
{
    struct blow full = *blow;
    char buffer[MONSTER_NAME_SIZE];
    const char *name;
    int damage;

    game->command.count = 0;
    game->hero.quiet_turns = 0;
    monster_provoke(game, monster);
    if (combat_unmask(game, monster)) {
        say(game, "%s", by_mood(game, "whoa, that thing has teeth!", "it moves! It was a xeroc all along"));
        if (!blow->missile)
            return false;
    }
    name = monster_name(game, monster, buffer);
    add_strength(&full, game->hero.strength);
    damage = combat_roll(game, &full, game->hero.level, monster->armor_class, monster->awake);
    report(game, blow, name, damage >= 0);
    if (damage < 0)
        return false;
    display_event(game, EVENT_HIT);
    monster->hit_points -= damage;
    if (game->hero.confusing_touch)
        confuse_by_touch(game, monster, name);
    if (monster->hit_points <= 0)
        combat_slay(game, monster, true);
    return true;
}

void combat_melee(struct game *game, struct monster *monster)
{
    const struct item *weapon = pack_in_slot(game, SLOT_WEAPON);
    struct blow blow = {.swings = 1, .damage = {{1, 4}}};

    if (weapon) { /* Quirk: rings do nothing for bare fists. */
        blow = blow_with(game, weapon);
        blow.hit_bonus += gear_ring_bonus(game, RING_DEXTERITY);
        blow.damage_bonus += gear_ring_bonus(game, RING_DAMAGE);
    }
    combat_strike(game, monster, &blow);
}

static void give_up_gold(struct game *game, const struct monster *leprechaun)
{
    struct item gold;
    int pieces;

    /* Quirk: this also moves the spot that orcs think of as the room's gold. */
    if (!floor_landing_place(game, leprechaun->at, &game->level.rooms[leprechaun->room].gold_at) ||
        game->depth < game->deepest)
        return;
    pieces = item_random_gold(game);
    for (int more = hero_saves(game, SAVE_MAGIC) ? 4 : 0; more > 0; more--)
        pieces += item_random_gold(game);
    gold = item_gold(pieces);
    floor_give(game, &gold, leprechaun);
}

void combat_slay(struct game *game, struct monster *monster, bool announce)
{
    char buffer[MONSTER_NAME_SIZE];
    const char *name;

    hero_gain_experience(game, monster->experience);
    if (monster->species == FLYTRAP) {
        game->hero.held = false;
        game->hero.flytrap_grip = 0;
    } else if (monster->species == LEPRECHAUN) {
        give_up_gold(game, monster);
    }
    name = monster_name(game, monster, buffer);
    for (struct thing *thing; (thing = floor_next(game, monster->id, NULL));) {
        struct item item = floor_take(game, thing);

        floor_let_fall(game, &item, monster->at);
    }
    monster_remove(game, monster);
    if (announce) {
        message_follow_blow(game);
        say(game, "%s %s", by_length(game, "you slay", "you have slain"), name);
    }
    hero_review_level(game);
    command_flush_for_fight(game);
}
