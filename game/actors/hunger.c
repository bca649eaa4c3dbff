#include "game/actors/hunger.h"

#include "game/capped_sum.h"
#include "game/ending.h"
#include "game/items/gear.h"
#include "game/state.h"
#include "game/ui/prompt.h"

enum { STOMACH_FULL = 2000, STOMACH_HUNGRY = 300, STOMACH_WEAK = 150, STOMACH_STARVED = -850 };

static void starve(struct game *game)
{
    struct hero *hero = &game->hero;
    bool starved = hero->food < STOMACH_STARVED;

    hero->food--;
    if (starved)
        ending_die(game, KILLER_HUNGER);
    if (hero->helpless_turns > 0 || !random_one_in(game, 5))
        return;
    hero->helpless_turns = 4 + random_below(game, 8);
    hero->hunger = HUNGER_FAINT;
    say(game, "%s", by_hallucination(game, "your stomach takes over, and you black out", "you pass out from hunger"));
}

static void burn_food(struct game *game)
{
    struct hero *hero = &game->hero;
    int before = hero->food, appetite = gear_appetite(game) + !pack_has_amulet(game);

    hero->food = capped_sum(hero->food, -appetite);
    if (hero->food < STOMACH_WEAK && before >= STOMACH_WEAK) {
        hero->hunger = HUNGER_WEAK;
        say(game, "%s",
            by_hallucination(game, "hunger turns your legs to noodles. Mmm, noodles",
                             "your knees tremble with hunger"));
    } else if (hero->food < STOMACH_HUNGRY && before >= STOMACH_HUNGRY) {
        hero->hunger = HUNGER_HUNGRY;
        say(game, "%s", by_hallucination(game, "you could really go for a snack", "your stomach growls"));
    }
}

void hunger_digest(struct game *game)
{
    enum hunger before = game->hero.hunger;

    if (game->hero.food <= 0)
        starve(game);
    else
        burn_food(game);
    if (game->hero.hunger != before) {
        game->hero.alert = false;
        game->command.fighting = false;
        command_interrupt(game);
    }
}

void hunger_eat(struct game *game)
{
    struct hero *hero = &game->hero;
    struct item *food = prompt_item_of_class(game, "eat", ITEM_FOOD, "that is not food");
    int meal;

    if (!food)
        return;
    meal = 1100 + random_below(game, 400);
    hero->food = MIN(MAX(hero->food, 0) + meal, STOMACH_FULL);
    hero->hunger = HUNGER_NONE;
    if (pack_consume(game, food).kind == FOOD_FRUIT) {
        say(game, "you eat a fine ripe %s", game->options.fruit);
    } else if (random_percent(game, 71)) {
        say(game, "%s", by_hallucination(game, "that was, like, the best meal ever", "that meal hit the spot"));
    } else {
        hero_gain_experience(game, 1);
        say(game, "%s",
            by_hallucination(game, "that meal tasted like the color brown",
                             "the food is stale, but it builds character"));
        hero_review_level(game);
    }
}
