#include "game/actors/combat.h"

#include "game/state.h"

void combat_describe(struct game *game, const char *attacker, const char *defender, bool hit)
{
    enum { PHRASINGS = 4 };
    static const char *const verbs[2][PHRASINGS][2] = {
        {{"miss", "misses"},
         {"completely miss", "completely misses"},
         {"narrowly miss", "narrowly misses"},
         {"fail to hit", "fails to hit"}},
        {{"hit", "hits"}, {"strike", "strikes"}, {"wound", "wounds"}, {"land a blow on", "lands a blow on"}},
    };
    bool terse = game->options.on[OPTION_TERSE];

    message_add(game, attacker ? attacker : "you");
    message_add(game, " ");
    message_add(game, verbs[hit][terse ? 0 : random_below(game, PHRASINGS)][attacker != NULL]);
    if (!terse) {
        message_add(game, " ");
        message_add(game, defender);
    }
}

bool combat_unmask(struct game *game, struct monster *monster)
{
    if (!monster_is_disguised(monster) || game->hero.blind)
        return false;
    monster->disguise = monster->species;
    if (game->hero.hallucinating)
        display_draw(game, monster->at, species_random(game));
    return true;
}

/* With the terse option the message is not ended, so that the monster's blow can be added to it. */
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
    say(game, "the %s light leaves your palms", appearance_apparent_color(game, "red"));
    if (monster->hit_points > 0 && !game->hero.blind)
        say(game, "%s reels in confusion", name);
}

bool combat_strike(struct game *game, struct monster *monster, struct blow blow)
{
    char buffer[MONSTER_NAME_SIZE];
    const char *name;
    int damage;

    game->command.count = 0;
    game->hero.quiet_turns = 0;
    monster_provoke(game, monster);
    if (combat_unmask(game, monster)) {
        say(game, "%s", by_hallucination(game, "whoa, that thing has teeth!", "it moves! It was a xeroc all along"));
        if (!blow.missile)
            return false;
    }
    name = monster_name(game, monster, buffer);
    blow_add_strength(&blow, game->hero.strength);
    damage = blow_roll(game, &blow, game->hero.level, monster->armor_class, monster->awake);
    report(game, &blow, name, damage >= 0);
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

int combat_leprechaun_gold(struct game *game, bool for_hero)
{
    int pieces = item_random_gold(game);

    if (hero_saves(game, SAVE_MAGIC) == for_hero)
        for (int more = 0; more < 4; more++)
            pieces += item_random_gold(game);
    return pieces;
}

static void give_up_gold(struct game *game, const struct monster *leprechaun)
{
    struct item gold;

    /* Quirk: this also moves the spot that orcs think of as the room's gold. */
    if (!floor_landing_place(game, leprechaun->at, &game->level.rooms[leprechaun->room].gold_at) ||
        game->depth < game->deepest)
        return;
    gold = item_gold(combat_leprechaun_gold(game, true));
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
    while (floor_next(game, monster->id, NULL)) {
        struct item item = floor_take(game, floor_next(game, monster->id, NULL));

        floor_let_fall(game, &item, monster->at);
    }
    monster_remove(game, monster);
    if (announce) {
        message_follow_blow(game);
        say(game, "%s %s", by_terseness(game, "you slay", "you have slain"), name);
    }
    hero_review_level(game);
    command_flush_for_fight(game);
}
