/* Finds secret doors, passages and traps. */
#ifndef GAME_WORLD_SECRETS_H
#define GAME_WORLD_SECRETS_H

struct game;
struct tile;

/* The command s. */
void secrets_search(struct game *game);

/* Reveals the tile's secret, with no roll. Returns what a magic map shows there, or GLYPH_ROCK for nothing. */
char secrets_reveal(struct tile *tile);

#endif
