#include "tests/game/invariants.h"

#include "game/ending.h"
#include "game/snapshot.h"
#include "tests/fuzz/fuzz.h"
#include <string.h>

static void check_item(const struct item *item)
{
    REQUIRE(item->class < ITEM_CLASS_COUNT && item->kind < item_classes[item->class].kind_count);
    REQUIRE(item->count == 1 || (item->count > 1 && (item_piles_up(item) || item->bundle)));
    REQUIRE(item->label <= LABEL_COUNT);
}

static void check_pack(struct game *game)
{
    const struct command *command = &game->command;

    REQUIRE(game->pack.count <= pack_load(game) && pack_load(game) <= PACK_CAPACITY);
    FOR_EACH_PACK_ITEM (item, game) {
        check_item(item);
        REQUIRE(item->letter >= 'a' && item->letter < 'a' + PACK_CAPACITY && pack_find(game, item->letter) == item);
    }
    for (enum slot slot = 0; slot < SLOT_COUNT; slot++) {
        const struct item *item = pack_in_slot(game, slot);

        REQUIRE(!game->pack.in_use[slot] || (item && pack_slot_of(game, item) == slot));
        REQUIRE(!item || slot == SLOT_WEAPON || item->class == (slot == SLOT_ARMOR ? ITEM_ARMOR : ITEM_RING));
    }
    REQUIRE(!command->last.item || pack_find(game, command->last.item));
    REQUIRE(!command->before_last.item || pack_find(game, command->before_last.item));
}

static bool is_walkable(struct game *game, struct point at)
{
    return level_contains(at) && glyph_is_open(level_tile(&game->level, at)->glyph);
}

static void check_level(struct game *game)
{
    int monsters = 0;

    REQUIRE(is_walkable(game, game->hero.at));
    FOR_EACH_MONSTER (monster, game) {
        REQUIRE(++monsters <= MONSTER_CAPACITY && monster_by_id(game, monster->id) == monster);
        REQUIRE(level_contains(monster->at) && level_tile(&game->level, monster->at)->glyph != GLYPH_ROCK);
        REQUIRE(monster->goal.kind != GOAL_ITEM || goal_item(game, monster));
    }
    for (const struct floor_item *thing = game->floor.items; thing < game->floor.items + game->floor.count; thing++) {
        check_item(&thing->item);
        REQUIRE(thing->carrier ? monster_by_id(game, thing->carrier)->id != 0 : is_walkable(game, thing->at));
    }
}

static void check_tiles(struct game *game)
{
    for (struct point at = {0, 0}; at.y < SCREEN_ROWS; at.y++)
        for (at.x = 0; at.x < SCREEN_COLUMNS; at.x++) {
            const struct tile *tile = &game->level.tiles[at.y][at.x];
            const struct monster *monster = monster_by_id(game, tile->monster);

            REQUIRE(!monster || (monster->id && point_equal(monster->at, at)));
            REQUIRE(level_contains(at) || tile->glyph == GLYPH_ROCK);
        }
    REQUIRE(game->level.outside.glyph == GLYPH_ROCK && !game->level.outside.monster);
}

/* Or color could unmask a xeroc, or see through a hallucination. A bolt alone has a color of its own. */
static void check_colors(const struct screen *memory, uint32_t rows)
{
    for (int y = MAP_TOP; y <= MAP_BOTTOM; y++)
        for (int x = 0; rows >> y & 1 && x < SCREEN_COLUMNS; x++) {
            struct cell cell = memory->cells[y][x];
            enum role role = cell.style & STYLE_ROLE;

            REQUIRE(role == glyph_role(cell.glyph) || (role == ROLE_BOLT && strchr("/\\-|", cell.glyph)));
        }
}

static void check_view(struct view *view)
{
    uint8_t frame[2 * sizeof *view];
    struct wire writer = wire_writer(frame, sizeof frame), reader;
    struct view copy;

    view_transfer(&writer, view);
    reader = wire_reader(frame, writer.used);
    memset(&copy, 0, sizeof copy);
    view_transfer(&reader, &copy);
    REQUIRE(!writer.failed && wire_finished(&reader));
    REQUIRE(copy.wait == view->wait && strcmp(copy.message, view->message) == 0);
    REQUIRE(copy.screen.changed_rows == view->screen.changed_rows);
}

void invariants_check(struct harness *harness)
{
    struct game *game = &harness->game;

    check_view(&harness->host.view);
    check_colors(&game->display.memory, harness->host.view.screen.changed_rows);
    check_pack(game);
    check_level(game);
}

void invariants_check_snapshot(struct harness *harness)
{
    uint8_t first[SNAPSHOT_ROOM], second[SNAPSHOT_ROOM];
    size_t size = harness_save(harness, first);
    struct harness restored;

    check_tiles(&harness->game);
    REQUIRE(size > 0 && snapshot_load(&restored.game, first, size));
    REQUIRE(harness_save(&restored, second) == size && memcmp(first, second, size) == 0);
}

void invariants_check_outcome(struct harness *harness)
{
    uint8_t bytes[OUTCOME_MAX_SIZE];
    struct wire writer = wire_writer(bytes, sizeof bytes), reader;
    struct outcome outcome;

    ending_report(&harness->game, &outcome);
    outcome_transfer(&writer, &outcome);
    reader = wire_reader(bytes, writer.used);
    outcome_transfer(&reader, &outcome);
    REQUIRE(!writer.failed && wire_finished(&reader));
}
