/* The commands that only tell the player something. */
#ifndef GAME_UI_INFO_H
#define GAME_UI_INFO_H

struct game;

void info_help(struct game *game);
void info_explain_glyph(struct game *game);
void info_inventory(struct game *game);
void info_one_item(struct game *game);
void info_discoveries(struct game *game);
void info_weapon(struct game *game);
void info_armor(struct game *game);
void info_rings(struct game *game);
void info_status(struct game *game);
void info_version(struct game *game);

#endif
