/* Brings secret doors, passages and traps to light. */
#ifndef GAME_WORLD_SECRETS_H
#define GAME_WORLD_SECRETS_H

struct game;
struct tile;

/* The command s. */
void secrets_search(struct game *game);

/* Brings out the tile's secret without fail. Returns what a magic map shows there, or GLYPH_ROCK for nothing. */
char secrets_reveal(struct tile *tile);

#endif
