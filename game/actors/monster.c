#include "game/actors/monster.h"

#include "game/actors/effects.h"
#include "game/actors/sight.h"
#include "game/items/gear.h"
#include "game/state.h"
#include "game/world/descent.h"
#include <string.h>

enum { HASTY_DEPTH = 30 };

struct monster *monster_by_id(struct game *game, int id)
{
    return id ? &game->monsters.slots[id - 1] : NULL;
}

struct monster *monster_at(struct game *game, struct point at)
{
    return monster_by_id(game, level_tile(&game->level, at)->monster);
}

char monster_apparent_letter(struct game *game, const struct monster *monster)
{
    return game->hero.hallucinating ? species_random(game) : monster->species;
}

static int experience_for_toughness(int level, int hit_points)
{
    int toughness = hit_points / (level == 1 ? 8 : 6);

    if (level > 9)
        return 20 * toughness;
    return level > 6 ? 4 * toughness : toughness;
}

/* Resets its figures for this species and depth, and puts it first in the turn order. Its place and goal stay. */
static void set_species(struct game *game, struct monster *monster, char letter)
{
    const struct species *species = species_of(letter);
    int extra = MAX(game->depth - AMULET_DEPTH, 0), level = species->level + extra;
    int hit_points = random_roll(game, level, 8);

    *monster = (struct monster){
        .id = monster->id,
        .older = game->monsters.newest,
        .at = monster->at,
        .covers = monster->covers,
        .goal = monster->goal,
        .room = level_room_at(&game->level, monster->at),
        .species = letter,
        .disguise = letter,
        .mean = species->mean,
        .invisible = letter == PHANTOM,
        .hasted = game->depth >= HASTY_DEPTH,
        .rested = true,
        .level = level,
        .armor_class = species->armor_class - extra,
        .grip = letter == FLYTRAP ? game->hero.flytrap_grip : 0,
        .hit_points = hit_points,
        .experience = species->experience + 10 * extra + experience_for_toughness(level, hit_points),
    };
    game->monsters.newest = monster->id;
    level_tile(&game->level, monster->at)->monster = monster->id;
    if (gear_wears_ring(game, RING_AGGRAVATE))
        monster_provoke(game, monster);
    if (letter == XEROC)
        monster->disguise = item_random_glyph(game);
}

struct monster *monster_create(struct game *game, char species, struct point at)
{
    for (int id = 1; id <= MONSTER_CAPACITY; id++) {
        struct monster *monster = monster_by_id(game, id);

        if (monster->id == 0) {
            *monster = (struct monster){.id = id, .at = at, .covers = display_recall(game, at)};
            set_species(game, monster, species);
            return monster;
        }
    }
    return NULL;
}

static void leave_turn_order(struct game *game, const struct monster *monster)
{
    uint8_t *link = &game->monsters.newest;

    while (*link != monster->id)
        link = &monster_by_id(game, *link)->older;
    *link = monster->older;
}

void monster_transform(struct game *game, struct monster *monster, char species)
{
    leave_turn_order(game, monster);
    set_species(game, monster, species);
}

void monster_give_loot(struct game *game, struct monster *monster)
{
    if (game->depth >= game->deepest && random_percent(game, species_of(monster->species)->loot_percent)) {
        struct item loot = item_random(game);

        floor_give(game, &loot, monster);
    }
}

void monster_send_wanderer(struct game *game)
{
    struct monster *monster;
    struct point at;

    for (int tries = 0;; tries++) {
        bool found;

        if (tries == ENDLESS_TRIES)
            return;
        found = level_random_spot(game, ANY_ROOM, SPOT_UNOCCUPIED, 1, &at);
        if (found && level_room_at(&game->level, at) != game->hero.room)
            break;
    }
    monster = monster_create(game, species_for_depth(game, true), at);
    if (!monster)
        return;
    if (game->hero.detects_monsters)
        display_draw_standout(game, at, monster_apparent_letter(game, monster));
    monster_provoke(game, monster);
    if (game->wizard)
        say(game, "a wanderer sets out: %s", glyph_name(monster->species));
}

void monster_remove(struct game *game, struct monster *monster)
{
    while (floor_next(game, monster->id, NULL))
        floor_take(game, floor_next(game, monster->id, NULL));
    level_tile(&game->level, monster->at)->monster = 0;
    display_draw(game, monster->at, monster->covers);
    leave_turn_order(game, monster);
    monster->id = 0;
    if (monster->targeted) {
        command_end_fight(game);
        command_flush_for_fight(game);
    }
}

void monster_remove_all(struct game *game)
{
    FOR_EACH_MONSTER (monster, game)
        monster->id = 0;
    game->monsters.newest = 0;
}

static void gaze(struct game *game, struct monster *medusa)
{
    struct hero *hero = &game->hero;

    if (hero->blind || hero->hallucinating || medusa->has_gazed || medusa->cancelled || !medusa->awake ||
        (game->level.rooms[hero->room].dark && !level_adjacent(medusa->at, hero->at)))
        return;
    medusa->has_gazed = true;
    if (hero_saves(game, SAVE_MAGIC))
        return;
    effect_prolong(game, &hero->confused, TIMER_CONFUSION, CONFUSION_TURNS);
    say(game, "%s meets your eye, and your wits scatter", MONSTER_NAME(game, medusa));
}

void monster_notice_hero(struct game *game, struct monster *monster)
{
    if (!monster->awake && !random_one_in(game, 3) && monster->mean && !monster->held && !game->hero.levitating &&
        !gear_wears_ring(game, RING_STEALTH)) {
        monster->awake = true;
        monster->goal = HERO_GOAL;
    }
    if (monster->species == MEDUSA)
        gaze(game, monster);
    if (monster->species == ORC && !monster->awake) {
        monster->awake = true;
        monster->goal =
            (struct goal){game->level.rooms[game->hero.room].has_gold ? GOAL_GOLD : GOAL_HERO, game->hero.room};
    }
}

void monster_provoke(struct game *game, struct monster *monster)
{
    /* Quirk: where two share a cell, the one recorded in the tile is provoked. */
    if (monster_at(game, monster->at))
        monster = monster_at(game, monster->at);
    monster->awake = true;
    monster->held = false;
    goal_choose(game, monster);
}

void monster_provoke_all(struct game *game)
{
    FOR_EACH_MONSTER (monster, game)
        monster_provoke(game, monster);
}

bool monster_saves(struct game *game, const struct monster *monster)
{
    return random_saving_throw(game, SAVE_MAGIC, monster->level);
}

const char *monster_name(struct game *game, const struct monster *monster, char name[static MONSTER_NAME_SIZE])
{
    char letter = monster->species;

    if (!sight_sees_monster(game, monster) && !game->hero.detects_monsters)
        return by_terseness(game, "it", "something");
    if (game->hero.hallucinating)
        letter = display_recall(game, monster->at);
    if (!glyph_is_monster(letter))
        letter = species_random(game);
    stpcpy(stpcpy(name, "the "), glyph_name(letter));
    return name;
}
