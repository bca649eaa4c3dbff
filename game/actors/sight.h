/* What the hero sees with his eyes, and how that changes the remembered map. */
#ifndef GAME_ACTORS_SIGHT_H
#define GAME_ACTORS_SIGHT_H

#include "protocol/view/screen.h"

struct game;
struct monster;

bool sight_sees_cell(struct game *game, struct point at);
bool sight_sees_monster(struct game *game, const struct monster *monster);

/* Whether floor is drawn where the hero is, and the glyph that he leaves on bare ground. */
bool sight_shows_floor(struct game *game);
char sight_floor_glyph(struct game *game);
/* Redraws his cell as he leaves it. */
void sight_erase_hero(struct game *game);

/* Both draw the cells around the hero, and stop a careful run at anything of note. Only a look wakes monsters. */
void sight_look(struct game *game);
void sight_glance(struct game *game);
void sight_erase_lamplight(struct game *game, struct point around, int room);

void sight_enter_room(struct game *game, struct point at);
void sight_leave_room(struct game *game, struct point passage);

#endif
