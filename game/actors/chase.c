#include "game/actors/chase.h"

#include "game/actors/attack.h"
#include "game/actors/sight.h"
#include "game/actors/walk.h"
#include "game/items/bolt.h"
#include "game/state.h"
#include <limits.h>
#include <stdlib.h>

/* What the remembered map should show at `to` after the monster has been and gone. */
static char glyph_to_cover(struct game *game, const struct monster *monster, struct point to)
{
    char shown = display_recall(game, to);

    if (game->hero.blind)
        return shown;
    if ((monster->covers == GLYPH_FLOOR || shown == GLYPH_FLOOR) && game->level.rooms[monster->room].dark)
        return GLYPH_ROCK;
    if (level_adjacent(to, game->hero.at) && game->options.on[OPTION_SEE_FLOOR])
        return level_tile(&game->level, to)->glyph;
    return shown;
}

void chase_relocate(struct game *game, struct monster *monster, struct point to)
{
    if (!point_equal(to, monster->at)) {
        display_draw(game, monster->at, monster->covers);
        monster->room = level_room_at(&game->level, to); /* Quirk: entering a room does not choose a new goal. */
        monster->covers = glyph_to_cover(game, monster, to);
        level_tile(&game->level, monster->at)->monster = 0;
        level_tile(&game->level, to)->monster = monster->id;
        monster->at = to;
    }
    if (sight_sees_monster(game, monster))
        display_draw(game, to, monster->disguise);
    else if (game->hero.detects_monsters)
        display_draw_standout(game, to, monster->species);
}

/* Chooses the exit nearest to the goal. Returns false if the monster is in the goal's room already. */
static bool choose_exit(struct game *game, const struct monster *monster, struct point goal, struct point *exit)
{
    struct level *level = &game->level;
    int goal_room = monster->goal.kind == GOAL_HERO ? game->hero.room : level_room_at(level, goal);
    int rooms[] = {monster->room, level_passage_at(level, monster->at)}; /* In a doorway it is in both. */
    int count = level_tile(level, monster->at)->glyph == GLYPH_DOOR ? 2 : 1, nearest = INT_MAX;

    for (int i = 0; i < count; i++) {
        const struct room *room = &level->rooms[rooms[i]];

        if (rooms[i] == goal_room)
            return false;
        for (const struct point *door = room->exits; door < room->exits + room->exit_count; door++)
            if (level_distance(goal, *door) < nearest) {
                nearest = level_distance(goal, *door);
                *exit = *door;
            }
    }
    return true;
}

static bool breathe_fire(struct game *game, const struct monster *dragon)
{
    int dy = game->hero.at.y - dragon->at.y, dx = game->hero.at.x - dragon->at.x;

    if ((dy != 0 && dx != 0 && abs(dy) != abs(dx)) || dy * dy + dx * dx > BOLT_REACH * BOLT_REACH ||
        dragon->cancelled || !random_one_in(game, 5))
        return false;
    if (game->message.blow_pending) /* Quirk: the flag stays set, so an empty message is ended later. */
        message_end(game);
    bolt_cast(game, dragon, (struct point){CLAMP(dy, -1, 1), CLAMP(dx, -1, 1)}, BOLT_FLAME);
    attack_disturb(game, dragon);
    return true;
}

static bool staggers(struct game *game, const struct monster *monster)
{
    return (monster->confused && !random_one_in(game, 5)) || (monster->species == PHANTOM && random_one_in(game, 5)) ||
           (monster->species == BAT && random_one_in(game, 2));
}

static struct point choose_step(struct game *game, struct monster *monster, struct point target)
{
    struct point best = monster->at;
    int nearest = level_distance(best, target), ties = 1;

    if (staggers(game, monster)) {
        best = walk_stagger(game, monster->at);
        if (random_one_in(game, 20))
            monster->confused = false;
        return best;
    }
    for (int dx = -1; dx <= 1; dx++) /* By columns: the order decides the rolls for ties. */
        for (int dy = -1; dy <= 1; dy++) {
            struct point to = {monster->at.y + dy, monster->at.x + dx};
            const struct tile *tile = level_tile(&game->level, to);
            int distance = level_distance(to, target);

            if (distance > nearest || tile->monster || !glyph_is_open(tile->glyph) ||
                !level_allows_step(&game->level, monster->at, to) || floor_scares_at(game, to))
                continue;
            if (distance < nearest)
                ties = 1;
            if (distance < nearest || random_replaces_pick(game, &ties)) {
                best = to;
                nearest = distance;
            }
        }
    return best;
}

/* The monster has reached its goal: it picks up the item there, and falls asleep unless it has another goal. */
static void arrive(struct game *game, struct monster *monster, struct point at)
{
    struct floor_item *thing = goal_item(game, monster);

    if (thing) {
        struct item item;

        floor_restore_ground(game, thing->at, monster->room);
        item = floor_take(game, thing);
        floor_give(game, &item, monster);
        goal_choose(game, monster);
    }
    chase_relocate(game, monster, at);
    if (monster->species != FLYTRAP && point_equal(at, goal_place(game, monster)))
        monster->awake = false;
}

/* `target` is the goal, or the exit that leads to it. */
static void head_for(struct game *game, struct monster *monster, struct point target, bool is_goal)
{
    struct point step = choose_step(game, monster, target);

    /* Quirk: the hero's cell counts as reaching any target, and a monster bound elsewhere walks right onto him. */
    if (!point_equal(step, target) && !point_equal(step, game->hero.at)) {
        if (monster->species != FLYTRAP)
            chase_relocate(game, monster, step);
    } else if (point_equal(target, game->hero.at)) {
        attack_hero(game, monster);
    } else if (is_goal) {
        arrive(game, monster, step);
    } else {
        chase_relocate(game, monster, step);
    }
}

static void advance(struct game *game, struct monster *monster)
{
    struct point goal, exit;
    bool breathed = false;

    if (monster->species == ORC && !game->level.rooms[monster->room].has_gold)
        monster->goal = HERO_GOAL;
    exit = goal = goal_place(game, monster);
    if (choose_exit(game, monster, goal, &exit)) {
        head_for(game, monster, exit, point_equal(exit, goal));
        return;
    }
    if (monster->species == DRAGON)
        breathed = breathe_fire(game, monster);
    if (!breathed)
        head_for(game, monster, goal, true);
}

/* This removes a leprechaun or a nymph that steals something. */
static void take_move(struct game *game, struct monster *monster)
{
    if (!monster->slowed || monster->rested)
        advance(game, monster);
    if (monster->id && monster->hasted)
        advance(game, monster);
    monster->rested = !monster->rested;
}

void chase_move_all(struct game *game)
{
    /* A removed monster keeps its `older` link, so this loop can go on from it. */
    FOR_EACH_MONSTER (monster, game) {
        struct point from = monster->at;

        if (!monster->awake || monster->held)
            continue;
        take_move(game, monster);
        if (!monster->id)
            continue;
        if (species_of(monster->species)->flies && !level_adjacent(game->hero.at, monster->at))
            take_move(game, monster);
        if (monster->targeted && !point_equal(from, monster->at))
            monster->targeted = game->command.fighting = false;
    }
    message_finish_blow(game);
}
