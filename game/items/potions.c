#include "game/items/potions.h"

#include "game/actors/effects.h"
#include "game/actors/senses.h"
#include "game/items/gear.h"
#include "game/state.h"
#include "game/ui/prompt.h"

/* Each effect returns whether it identifies the potion. */

static bool confuse(struct game *game)
{
    effect_begin(game, &game->hero.confused, TIMER_CONFUSION, CONFUSION_TURNS);
    say(game, "%s",
        by_hallucination(game, "whoa, the floor is doing waves", "the room spins, and your feet forget the way"));
    return !game->hero.hallucinating;
}

static bool hallucinate(struct game *game)
{
    if (!game->hero.hallucinating) {
        if (game->hero.detects_monsters)
            senses_detect_monsters(game);
        timer_start(game, TIMER_REDRAW_HALLUCINATION, PHASE_BEFORE, EVERY_TURN);
        game->level.stairs_seen = senses_know_stairs(game);
    }
    effect_begin(game, &game->hero.hallucinating, TIMER_HALLUCINATION, LONG_EFFECT_TURNS);
    say(game, "the colors! Have there always been so many?");
    return true;
}

static bool poison(struct game *game)
{
    if (gear_wears_ring(game, RING_SUSTAIN_STRENGTH)) {
        say(game, "a wave of nausea comes and goes");
    } else {
        hero_change_strength(game, -random_roll(game, 1, 3));
        say(game, "you retch, and your strength ebbs");
        effect_end_hallucination(game);
    }
    return true;
}

static bool strengthen(struct game *game)
{
    hero_change_strength(game, 1);
    say(game, "your sleeves grow tight with new muscle");
    return true;
}

static bool see_invisible(struct game *game)
{
    bool already = game->hero.sees_invisible;

    effect_begin(game, &game->hero.sees_invisible, TIMER_SEE_INVISIBLE, LONG_EFFECT_TURNS);
    say(game, "it has a distinct flavor of %s", game->options.fruit);
    if (!already)
        senses_see_invisible(game);
    effect_end_blindness(game);
    return false;
}

/* Healing past the maximum raises it. Returns by how much it went past. */
static int restore_hit_points(struct game *game, int sides)
{
    struct hero *hero = &game->hero;
    int excess = hero->hit_points + random_roll(game, hero->level, sides) - hero->max_hit_points;

    hero->hit_points = excess > 0 ? ++hero->max_hit_points : hero->max_hit_points + excess;
    return excess;
}

static bool heal(struct game *game)
{
    restore_hit_points(game, 4);
    effect_end_blindness(game);
    say(game, "your wounds ease");
    return true;
}

static bool heal_greatly(struct game *game)
{
    if (restore_hit_points(game, 8) > game->hero.level + 1)
        game->hero.hit_points = ++game->hero.max_hit_points;
    effect_end_blindness(game);
    effect_end_hallucination(game);
    say(game, "your wounds close before your eyes");
    return true;
}

static void sense_nothing(struct game *game)
{
    say(game, "for an instant you feel %s",
        by_hallucination(game, "perfectly ordinary", "you are about to notice something"));
}

static bool detect_monsters(struct game *game)
{
    timer_start(game, TIMER_DETECTION, PHASE_AFTER, 20);
    if (!senses_detect_monsters(game))
        sense_nothing(game);
    return false;
}

static bool detect_magic(struct game *game)
{
    struct chart chart = {.caption = "Magic glimmers in your mind's eye."};

    /* Quirk: what monsters carry is sensed only while something lies on the floor. */
    for (int i = floor_is_bare(game) ? -1 : game->floor.count - 1; i >= 0; i--) {
        const struct floor_item *thing = &game->floor.items[i];
        const struct monster *carrier = monster_by_id(game, thing->carrier);

        if (item_is_magic(&thing->item))
            display_mark(game, &chart, carrier ? carrier->at : thing->at, GLYPH_MAGIC, false);
    }
    if (display_show_chart(game, &chart))
        return true;
    sense_nothing(game);
    return false;
}

static bool raise_level(struct game *game)
{
    say(game, "in one gulp you gain years of practice");
    hero_raise_level(game);
    return true;
}

static bool hasten(struct game *game)
{
    struct hero *hero = &game->hero;

    game->command.takes_turn = false;
    hero->hasted = !hero->hasted;
    if (hero->hasted) {
        timer_start(game, TIMER_HASTE, PHASE_AFTER, 4 + random_below(game, 4));
        say(game, "you speed up, until the world seems to crawl");
    } else {
        hero_knock_out(game, random_below(game, 8));
        timer_cancel(game, TIMER_HASTE);
        say(game, "your heart races, and you pass out");
    }
    return true;
}

static bool restore_strength(struct game *game)
{
    hero_restore_strength(game);
    say(game, "delicious. A glow spreads to your fingertips");
    return false;
}

static bool blind(struct game *game)
{
    effect_begin(game, &game->hero.blind, TIMER_BLINDNESS, LONG_EFFECT_TURNS);
    say(game, "%s", by_hallucination(game, "hey, who turned out the lights?", "your sight goes out like a candle"));
    return true;
}

static bool levitate(struct game *game)
{
    effect_begin(game, &game->hero.levitating, TIMER_LEVITATION, 30);
    say(game, "%s", by_hallucination(game, "you are floating like a cloud, man", "you float up off the floor"));
    return true;
}

static bool (*const effects[POTION_COUNT])(struct game *game) = {
    [POTION_CONFUSION] = confuse,
    [POTION_HALLUCINATION] = hallucinate,
    [POTION_POISON] = poison,
    [POTION_STRENGTH] = strengthen,
    [POTION_SEE_INVISIBLE] = see_invisible,
    [POTION_HEALING] = heal,
    [POTION_DETECT_MONSTERS] = detect_monsters,
    [POTION_DETECT_MAGIC] = detect_magic,
    [POTION_RAISE_LEVEL] = raise_level,
    [POTION_EXTRA_HEALING] = heal_greatly,
    [POTION_HASTE] = hasten,
    [POTION_RESTORE_STRENGTH] = restore_strength,
    [POTION_BLINDNESS] = blind,
    [POTION_LEVITATION] = levitate,
};

void potions_quaff(struct game *game)
{
    struct item *chosen = prompt_item_of_class(game, "quaff", ITEM_POTION, "that is not a potion"), potion;

    if (!chosen)
        return;
    potion = pack_consume(game, chosen);
    if (effects[potion.kind](game))
        knowledge_of(game, &potion)->known = true;
    display_status(game);
    knowledge_ask_for_guess(game, &potion);
}
