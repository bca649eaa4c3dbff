#include "tests/game/scene.h"

#include "game/actors/sight.h"
#include "game/tally.h"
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

struct game *scene_set(struct table *table)
{
    struct game *game = &table->game;

    table_set(table, numbered_origin(1, true));
    table_play(table, " ");
    monster_remove_all(game);
    game->floor.count = 0;
    timer_cancel(game, TIMER_CALM);
    display_forget_level(game);
    build_room(&game->level);
    game->hero.at = (struct point){SCENE_TOP + SCENE_HEIGHT / 2, SCENE_LEFT + SCENE_WIDTH / 2};
    game->hero.hit_points = game->hero.max_hit_points = SCENE_HIT_POINTS;
    game->hero.detects_monsters = false;
    sight_enter_room(game, game->hero.at);
    table->watch = invariants_check;
    table_play(table, " ");
    return game;
}

static struct point beside_hero(const struct table *table, int columns)
{
    return point_add(table->game.hero.at, (struct point){0, columns});
}

struct monster *scene_monster(struct table *table, char species, int columns)
{
    struct monster *monster = monster_create(&table->game, species, beside_hero(table, columns));

    monster->hit_points = TALLY_CAP;
    monster->mean = false;
    return monster;
}

struct tile *scene_tile(struct table *table, int columns)
{
    return level_tile(&table->game.level, beside_hero(table, columns));
}

char scene_give(struct table *table, enum item_class class, int kind)
{
    struct item item = {.class = class, .kind = kind, .count = 1};

    if (class == ITEM_WAND)
        item = item_wand(&table->game, kind);
    else if (class == ITEM_ARMOR)
        item = item_armor(kind, 0);
    return pack_add(&table->game, &item)->letter;
}

int scene_count_monsters(struct game *game)
{
    int count = 0;

    FOR_EACH_MONSTER (monster, game)
        count++;
    return count;
}
