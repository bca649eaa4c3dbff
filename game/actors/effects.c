#include "game/actors/effects.h"

#include "game/actors/senses.h"
#include "game/actors/sight.h"
#include "game/state.h"

bool effect_prolong(struct game *game, bool *condition, enum timer_kind timer, int mean_turns)
{
    int turns = random_spread(game, mean_turns);

    if (*condition) {
        timer_extend(game, timer, turns);
        return false;
    }
    *condition = true;
    timer_start(game, timer, PHASE_AFTER, turns);
    return true;
}

void effect_begin(struct game *game, bool *condition, enum timer_kind timer, int mean_turns)
{
    if (effect_prolong(game, condition, timer, mean_turns))
        sight_glance(game);
}

void effect_end_confusion(struct game *game)
{
    game->hero.confused = false;
    say(game, "%s", by_hallucination(game, "the floor mellows out, and stops making waves", "your head clears"));
}

void effect_end_levitation(struct game *game)
{
    game->hero.levitating = false;
    say(game, "%s",
        by_hallucination(game, "back on the floor. Gravity is such a drag", "your feet touch the floor again"));
}

void effect_end_haste(struct game *game)
{
    game->hero.hasted = false;
    say(game, "you slow to your usual pace");
}

/* Quirk: a cure leaves the timer running, to cut short a later hallucination. */
void effect_end_hallucination(struct game *game)
{
    if (!game->hero.hallucinating)
        return;
    timer_cancel(game, TIMER_REDRAW_HALLUCINATION);
    game->hero.hallucinating = false;
    if (game->hero.blind)
        return;
    senses_end_hallucination(game);
    say(game, "the dungeon settles back into its dreary self");
}

void effect_end_blindness(struct game *game)
{
    if (!game->hero.blind)
        return;
    timer_cancel(game, TIMER_BLINDNESS);
    game->hero.blind = false;
    if (!game->level.rooms[game->hero.room].gone)
        sight_enter_room(game, game->hero.at);
    say(game, "%s",
        by_hallucination(game, "you can see the colors again, and they are glad of it", "you can see again"));
}
