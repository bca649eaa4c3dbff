#include "game/actors/senses.h"

#include "game/actors/sight.h"
#include "game/state.h"

bool senses_detect_monsters(struct game *game)
{
    bool any_unseen = false;

    game->hero.detects_monsters = true;
    FOR_EACH_MONSTER (monster, game) {
        char letter = monster_apparent_letter(game, monster);

        if (sight_sees_monster(game, monster)) {
            display_draw(game, monster->at, letter);
        } else {
            display_draw_standout(game, monster->at, letter);
            any_unseen = true;
        }
    }
    return any_unseen;
}

void senses_end_detection(struct game *game)
{
    game->hero.detects_monsters = false;
    FOR_EACH_MONSTER (monster, game)
        if (!sight_sees_monster(game, monster))
            display_draw(game, monster->at, monster->covers);
}

void senses_see_invisible(struct game *game)
{
    game->hero.sees_invisible = true;
    FOR_EACH_MONSTER (monster, game)
        if (monster->invisible && sight_sees_monster(game, monster) && !game->hero.hallucinating)
            display_draw(game, monster->at, monster->disguise);
}

void senses_lose_invisible(struct game *game)
{
    FOR_EACH_MONSTER (monster, game)
        if (monster->invisible && sight_sees_monster(game, monster))
            display_draw(game, monster->at, monster->covers);
    game->hero.sees_invisible = false;
}

void senses_hallucinate(struct game *game)
{
    const struct level *level = &game->level;

    if (!game->command.takes_turn || (game->command.running && game->options.on[OPTION_JUMP]))
        return;
    FOR_EACH_FLOOR_ITEM (thing, game)
        if (sight_sees_cell(game, thing->at))
            display_draw(game, thing->at, item_random_glyph(game));
    if (!level->stairs_seen && sight_sees_cell(game, level->stairs))
        display_draw(game, level->stairs, item_random_glyph(game));
    FOR_EACH_MONSTER (monster, game) {
        if (sight_sees_monster(game, monster))
            display_draw(game, monster->at,
                         monster_is_disguised(monster) ? item_random_glyph(game) : species_random(game));
        else if (game->hero.detects_monsters)
            display_draw_standout(game, monster->at, species_random(game));
    }
}

/* Quirk: the stairs keep their last false shape until they are looked at again. */
void senses_end_hallucination(struct game *game)
{
    FOR_EACH_FLOOR_ITEM (thing, game)
        if (sight_sees_cell(game, thing->at))
            display_draw(game, thing->at, item_glyph(&thing->item));
    FOR_EACH_MONSTER (monster, game) {
        bool unseen = monster->invisible && !game->hero.sees_invisible;

        if (sight_sees_cell(game, monster->at))
            display_draw(game, monster->at, unseen ? level_tile(&game->level, monster->at)->glyph : monster->disguise);
        else if (game->hero.detects_monsters)
            display_draw_standout(game, monster->at, monster->species);
    }
}

bool senses_know_stairs(struct game *game)
{
    struct point stairs = game->level.stairs;
    const struct monster *monster = monster_at(game, stairs);

    if (cell_equal(screen_get(&game->display.memory, stairs), (struct cell){GLYPH_STAIRS, ROLE_STAIRS}) ||
        point_equal(game->hero.at, stairs))
        return true;
    /* Under a monster, the stairs count as known only if it was seen to walk there. */
    return monster && ((monster->awake && sight_sees_monster(game, monster)) ||
                       (game->hero.detects_monsters && monster->covers == GLYPH_STAIRS));
}
