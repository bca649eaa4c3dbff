#include "game/world/timers.h"

#include "game/actors/chase.h"
#include "game/actors/effects.h"
#include "game/actors/hunger.h"
#include "game/actors/senses.h"
#include "game/capped_sum.h"
#include "game/state.h"

/* Only hallucination and detection can run more than once at a time, so this leaves a slot for every other kind. */
enum { MOST_OF_ONE_KIND = 16 };
_Static_assert(2 * MOST_OF_ONE_KIND + TIMER_KIND_COUNT <= TIMER_SLOTS, "timers could run out");

static void resume_wanderers(struct game *game)
{
    timer_start(game, TIMER_WANDERERS, PHASE_BEFORE, EVERY_TURN);
}

static void roll_for_wanderer(struct game *game)
{
    game->timers.turns_since_wanderer_roll++;
    if (game->timers.turns_since_wanderer_roll < 4)
        return;
    if (random_roll(game, 1, 6) == 4) {
        monster_send_wanderer(game);
        timer_cancel(game, TIMER_WANDERERS);
        timer_start(game, TIMER_WANDERER_PAUSE, PHASE_BEFORE, random_spread(game, WANDERER_PAUSE_TURNS));
    }
    game->timers.turns_since_wanderer_roll = 0;
}

static void (*const actions[TIMER_KIND_COUNT])(struct game *) = {
    [TIMER_MONSTERS] = chase_move_all,
    [TIMER_HEALING] = hero_recover,
    [TIMER_DIGESTION] = hunger_digest,
    [TIMER_WANDERERS] = roll_for_wanderer,
    [TIMER_REDRAW_HALLUCINATION] = senses_hallucinate,
    [TIMER_WANDERER_PAUSE] = resume_wanderers,
    [TIMER_CONFUSION] = effect_end_confusion,
    [TIMER_HALLUCINATION] = effect_end_hallucination,
    [TIMER_SEE_INVISIBLE] = senses_lose_invisible,
    [TIMER_BLINDNESS] = effect_end_blindness,
    [TIMER_LEVITATION] = effect_end_levitation,
    [TIMER_HASTE] = effect_end_haste,
    [TIMER_DETECTION] = senses_end_detection,
};

static struct timer *find(struct timers *timers, enum timer_kind kind)
{
    for (int i = 0; i < TIMER_SLOTS; i++)
        if (timers->slots[i].kind == kind)
            return &timers->slots[i];
    return NULL;
}

void timer_start(struct game *game, enum timer_kind kind, enum phase phase, int turns)
{
    struct timers *timers = &game->timers;
    struct timer *timer;
    int alike = 0;

    for (int i = 0; i < timers->used; i++)
        alike += timers->slots[i].kind == kind;
    timer = find(timers, alike < MOST_OF_ONE_KIND ? TIMER_FREE : kind);
    if (timer) {
        *timer = (struct timer){kind, phase, turns};
        timers->used = MAX(timers->used, (int)(timer - timers->slots) + 1);
    }
}

void timer_extend(struct game *game, enum timer_kind kind, int turns)
{
    struct timer *timer = find(&game->timers, kind);

    if (timer)
        timer->turns = capped_sum(timer->turns, turns);
}

void timer_cancel(struct game *game, enum timer_kind kind)
{
    struct timer *timer = find(&game->timers, kind);

    if (timer)
        timer->kind = TIMER_FREE;
}

void timers_run(struct game *game, enum phase phase)
{
    struct timers *timers = &game->timers;

    for (struct timer *timer = timers->slots; timer < timers->slots + timers->used; timer++)
        if (timer->kind != TIMER_FREE && timer->phase == phase && timer->turns == EVERY_TURN)
            actions[timer->kind](game);
    for (struct timer *timer = timers->slots; timer < timers->slots + timers->used; timer++) {
        enum timer_kind kind = timer->kind;

        if (kind == TIMER_FREE || timer->phase != phase || timer->turns <= 0)
            continue;
        timer->turns--;
        if (timer->turns == 0) {
            timer->kind = TIMER_FREE;
            actions[kind](game);
        }
    }
}
