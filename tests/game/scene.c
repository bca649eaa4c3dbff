#include "tests/game/scene.h"

#include "game/actors/sight.h"
#include "game/capped_sum.h"
#include "tests/game/invariants.h"

static void build_room(struct level *level)
{
    level_clear(level);
    for (int i = 1; i < ROOM_COUNT; i++)
        level->rooms[i].gone = true;
    level->rooms[0].corner = (struct point){SCENE_TOP, SCENE_LEFT};
    level->rooms[0].size = (struct point){SCENE_HEIGHT, SCENE_WIDTH};
    for (int y = 0; y < SCENE_HEIGHT; y++)
        for (int x = 0; x < SCENE_WIDTH; x++) {
            bool inside = y % (SCENE_HEIGHT - 1) != 0 && x % (SCENE_WIDTH - 1) != 0;

            level->tiles[SCENE_TOP + y][SCENE_LEFT + x].glyph = inside ? GLYPH_FLOOR : GLYPH_WALL_ACROSS;
        }
}

struct game *scene_init(struct harness *harness)
{
    struct game *game = &harness->game;

    harness_init(harness, numbered_origin(1, true));
    harness_play(harness, " ");
    monster_remove_all(game);
    game->floor.count = 0;
    timer_cancel(game, TIMER_WANDERER_PAUSE);
    display_forget_level(game);
    build_room(&game->level);
    game->hero.at = (struct point){SCENE_TOP + SCENE_HEIGHT / 2, SCENE_LEFT + SCENE_WIDTH / 2};
    game->hero.hit_points = game->hero.max_hit_points = SCENE_HIT_POINTS;
    game->hero.detects_monsters = false;
    sight_enter_room(game, game->hero.at);
    harness->on_frame = invariants_check;
    harness_play(harness, " ");
    return game;
}

static struct point beside_hero(const struct harness *harness, int columns)
{
    return point_add(harness->game.hero.at, (struct point){0, columns});
}

struct monster *scene_monster(struct harness *harness, char species, int columns)
{
    struct monster *monster = monster_create(&harness->game, species, beside_hero(harness, columns));

    monster->hit_points = SUM_CAP;
    monster->mean = false;
    return monster;
}

struct tile *scene_tile(struct harness *harness, int columns)
{
    return level_tile(&harness->game.level, beside_hero(harness, columns));
}

char scene_give(struct harness *harness, enum item_class class, int kind)
{
    struct item item = {.class = class, .kind = kind, .count = 1};

    if (class == ITEM_WAND)
        item = item_wand(&harness->game, kind);
    else if (class == ITEM_ARMOR)
        item = item_armor(kind, 0);
    return pack_add(&harness->game, &item)->letter;
}

int scene_count_monsters(struct game *game)
{
    int count = 0;

    FOR_EACH_MONSTER (monster, game)
        count++;
    return count;
}
