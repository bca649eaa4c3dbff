#include "game/world/level.h"

#include "game/state.h"

void level_clear(struct level *level)
{
    level->outside = (struct tile){.glyph = GLYPH_ROCK};
    for (int y = 0; y < SCREEN_ROWS; y++)
        for (int x = 0; x < SCREEN_COLUMNS; x++)
            level->tiles[y][x] = level->outside;
    for (int i = 0; i < AREA_COUNT; i++) {
        struct room *room = &level->rooms[i];

        room->has_gold = room->maze = false;
        room->dark = room->gone = i >= ROOM_COUNT;
        room->exit_count = 0;
    }
    level->stairs_seen = false;
}

int level_passage_at(struct level *level, struct point at)
{
    return ROOM_COUNT + level_tile(level, at)->number;
}

int level_room_at(struct level *level, struct point at)
{
    if (!level_tile(level, at)->passage)
        for (int i = 0; i < ROOM_COUNT; i++) {
            const struct room *room = &level->rooms[i];

            /* Quirk: a room reaches one cell past its right and bottom walls. */
            if (!room->gone && at.x >= room->corner.x && at.x <= room->corner.x + room->size.x &&
                at.y >= room->corner.y && at.y <= room->corner.y + room->size.y)
                return i;
        }
    return level_passage_at(level, at);
}

char level_glyph_at(struct game *game, struct point at)
{
    const struct monster *monster = monster_at(game, at);

    return monster ? monster->disguise : level_tile(&game->level, at)->glyph;
}

int level_open_corners(struct level *level, struct point from, struct point to)
{
    if (from.x == to.x || from.y == to.y)
        return 2;
    return glyph_is_open(level_tile(level, (struct point){to.y, from.x})->glyph) +
           glyph_is_open(level_tile(level, (struct point){from.y, to.x})->glyph);
}

bool level_allows_step(struct level *level, struct point from, struct point to)
{
    return level_contains(to) && level_open_corners(level, from, to) == 2;
}

int level_random_room(struct game *game)
{
    int room;

    do
        room = random_below(game, ROOM_COUNT);
    while (game->level.rooms[room].gone);
    return room;
}

bool level_random_spot(struct game *game, int room, enum spot wanted, int tries, struct point *at)
{
    for (; tries > 0; tries--) {
        const struct room *in = &game->level.rooms[room == ANY_ROOM ? level_random_room(game) : room];
        const struct tile *tile;

        at->x = in->corner.x + 1 + random_below(game, in->size.x - 2);
        at->y = in->corner.y + 1 + random_below(game, in->size.y - 2);
        tile = level_tile(&game->level, *at);
        if (wanted == SPOT_BARE ? tile->glyph == (in->maze ? GLYPH_PASSAGE : GLYPH_FLOOR)
                                : !tile->monster && glyph_is_open(tile->glyph))
            return true;
    }
    return false;
}
