#include "game/world/rooms.h"

#include "game/state.h"
#include "game/world/passages.h"

enum { PLOT_HEIGHT = SCREEN_ROWS / GRID_SIDE, PLOT_WIDTH = SCREEN_COLUMNS / GRID_SIDE, SMALLEST_SIDE = 4 };

void rooms_choose_gone(struct game *game)
{
    for (int gone = random_below(game, 4); gone > 0; gone--)
        game->level.rooms[level_random_room(game)].gone = true;
}

/* A depth-first walk over every second cell. `at` counts from the maze's corner. */
static void carve_maze(struct game *game, const struct room *maze, struct point at)
{
    static const struct point steps[] = {{0, 1}, {0, -1}, {1, 0}, {-1, 0}};

    for (;;) {
        struct point chosen = {0, 0};
        int candidates = 0;

        for (int i = 0; i < COUNT_OF(steps); i++) {
            struct point next = point_add(point_add(at, steps[i]), steps[i]);

            if (next.y >= 0 && next.y <= maze->size.y && next.x >= 0 && next.x <= maze->size.x &&
                !level_tile(&game->level, point_add(maze->corner, next))->passage &&
                random_replaces_pick(game, &candidates))
                chosen = steps[i];
        }
        if (candidates == 0)
            return;

        struct point between = point_add(at, chosen), beyond = point_add(between, chosen);

        passages_carve(game, point_add(maze->corner, between));
        passages_carve(game, point_add(maze->corner, beyond));
        carve_maze(game, maze, beyond);
    }
}

static void dig_maze(struct game *game, struct room *maze, struct point plot)
{
    struct point start;

    maze->corner = (struct point){MAX(plot.y, MAP_TOP), plot.x == 1 ? 0 : plot.x};
    maze->size = (struct point){plot.y + PLOT_HEIGHT - 1 - maze->corner.y, PLOT_WIDTH - 1};
    start.y = random_below(game, maze->size.y) / 2 * 2;
    start.x = random_below(game, maze->size.x) / 2 * 2;
    passages_carve(game, point_add(maze->corner, start));
    carve_maze(game, maze, start);
}

/* `y` and `x` count from the room's corner. */
static char room_glyph(const struct room *room, int y, int x)
{
    if (y == 0 || y == room->size.y - 1)
        return GLYPH_WALL_ACROSS;
    return x == 0 || x == room->size.x - 1 ? GLYPH_WALL_DOWN : GLYPH_FLOOR;
}

static void dig_room(struct game *game, struct room *room, struct point plot)
{
    do {
        room->size.x = SMALLEST_SIDE + random_below(game, PLOT_WIDTH - SMALLEST_SIDE);
        room->size.y = SMALLEST_SIDE + random_below(game, PLOT_HEIGHT - SMALLEST_SIDE);
        room->corner.x = plot.x + random_below(game, PLOT_WIDTH - room->size.x);
        room->corner.y = plot.y + random_below(game, PLOT_HEIGHT - room->size.y);
    } while (room->corner.y < MAP_TOP);

    for (int y = 0; y < room->size.y; y++)
        for (int x = 0; x < room->size.x; x++)
            game->level.tiles[room->corner.y + y][room->corner.x + x].glyph = room_glyph(room, y, x);
}

void rooms_dig(struct game *game, int index)
{
    struct room *room = &game->level.rooms[index];
    struct point plot = {index / GRID_SIDE * PLOT_HEIGHT, index % GRID_SIDE * PLOT_WIDTH + 1};

    if (room->gone) { /* Only a point, where passages meet. */
        room->corner.x = plot.x + 1 + random_below(game, PLOT_WIDTH - 2);
        room->corner.y = plot.y + 1 + random_below(game, PLOT_HEIGHT - 2);
        room->size = (struct point){0, 0};
        return;
    }
    if (random_below(game, 10) < game->depth - 1) {
        room->maze = random_one_in(game, 15);
        room->dark = !room->maze;
    }
    if (room->maze)
        dig_maze(game, room, plot);
    else
        dig_room(game, room, plot);
}
