#include "game/world/secrets.h"

#include "game/actors/sight.h"
#include "game/state.h"
#include "game/world/traps.h"

static bool uncover(struct game *game, struct tile *tile)
{
    int handicap = (game->hero.hallucinating ? 3 : 0) + (game->hero.blind ? 2 : 0);

    if (glyph_is_wall(tile->glyph) && random_one_in(game, 5 + handicap)) {
        tile->glyph = GLYPH_DOOR;
        say(game, "you find a secret door");
    } else if (tile->glyph == GLYPH_FLOOR && random_one_in(game, 2 + handicap)) {
        tile->glyph = GLYPH_TRAP;
        say(game, "you find %s", traps_apparent_name(game, tile));
    } else if (tile->glyph == GLYPH_ROCK && random_one_in(game, 3 + handicap)) {
        tile->glyph = GLYPH_PASSAGE;
    } else {
        return false;
    }
    tile->hidden = false;
    return true;
}

void secrets_search(struct game *game)
{
    bool found = false;

    FOR_EACH_NEIGHBOR (at, game->hero.at) {
        struct tile *tile = level_tile(&game->level, at);

        if (!tile->hidden || point_equal(at, game->hero.at))
            continue;
        if (uncover(game, tile)) {
            command_interrupt(game);
            found = true;
        }
    }
    if (found)
        sight_glance(game);
}

static char expose(struct tile *tile, char glyph)
{
    tile->hidden = false;
    tile->glyph = glyph;
    return glyph;
}

char secrets_reveal(struct tile *tile)
{
    if (tile->glyph == GLYPH_DOOR || tile->glyph == GLYPH_STAIRS)
        return tile->glyph;
    if (glyph_is_wall(tile->glyph))
        return tile->hidden ? expose(tile, GLYPH_DOOR) : tile->glyph;
    if (tile->glyph == GLYPH_FLOOR)
        return tile->hidden ? expose(tile, GLYPH_TRAP) : GLYPH_ROCK;
    if (tile->passage || tile->glyph == GLYPH_PASSAGE)
        return tile->hidden ? expose(tile, GLYPH_PASSAGE) : GLYPH_PASSAGE;
    return GLYPH_ROCK;
}
