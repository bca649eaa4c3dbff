/* The monsters of the level: their making, waking and removal. */
#ifndef GAME_ACTORS_MONSTER_H
#define GAME_ACTORS_MONSTER_H

#include "game/actors/goal.h"
#include "game/actors/species.h"
#include "protocol/view/screen.h"

enum { MONSTER_CAPACITY = 120, MONSTER_NAME_SIZE = 24 };

struct monster {
    uint8_t id;    /* From 1; 0 marks a free slot. */
    uint8_t older; /* The id of the next monster in the turn order. */
    char species, disguise;
    char covers; /* What the remembered map shows once it moves on. */
    uint8_t room;
    struct point at;
    bool awake : 1, mean : 1, held : 1, confused : 1, invisible : 1, cancelled : 1, hasted : 1, slowed : 1;
    bool rested : 1;    /* Flips each turn; a slowed monster moves only when it is set. */
    bool has_gazed : 1; /* A medusa gets one try. */
    bool targeted : 1;  /* By the command f. */
    int16_t level, armor_class;
    int16_t grip; /* Quirk: a flytrap's damage is set when it is made, by the bites of those before it. */
    int hit_points, experience;
    struct goal goal;
};

struct monsters {
    uint8_t newest;
    struct monster slots[MONSTER_CAPACITY];
};

/* NULL for id 0, and for an empty cell. */
struct monster *monster_by_id(struct game *game, int id);
struct monster *monster_at(struct game *game, struct point at);
#define FOR_EACH_MONSTER(each, game) \
    for (struct monster *each = monster_by_id(game, (game)->monsters.newest); each; \
         each = monster_by_id(game, each->older))

static inline bool monster_is_disguised(const struct monster *monster)
{
    return monster->disguise != monster->species;
}

/* Its letter, or any at all to a hallucinating hero. */
char monster_apparent_letter(struct game *game, const struct monster *monster);

/* NULL if the level can hold no more. */
struct monster *monster_create(struct game *game, char species, struct point at);
/* It starts afresh as another species, but keeps what it carries. */
void monster_transform(struct game *game, struct monster *monster, char species);
void monster_give_loot(struct game *game, struct monster *monster);
void monster_send_wanderer(struct game *game);

/* What it still carries goes with it. */
void monster_remove(struct game *game, struct monster *monster);
void monster_remove_all(struct game *game);

/* Call when the hero comes into the monster's view. */
void monster_notice_hero(struct game *game, struct monster *monster);
void monster_provoke(struct game *game, struct monster *monster);
void monster_provoke_all(struct game *game);

bool monster_saves(struct game *game, const struct monster *monster);

/* "the bat" or "something", as the hero perceives it. Under hallucination this may roll. */
const char *monster_name(struct game *game, const struct monster *monster, char name[static MONSTER_NAME_SIZE]);
#define MONSTER_NAME(game, monster) monster_name(game, monster, (char[MONSTER_NAME_SIZE]){0})

#endif
