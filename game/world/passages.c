#include "game/world/passages.h"

#include "game/state.h"
#include <stdlib.h>

static bool turns_out_secret(struct game *game, int odds)
{
    return random_below(game, 10) + 1 < game->depth && random_one_in(game, odds);
}

void passages_carve(struct game *game, struct point at)
{
    struct tile *tile = level_tile(&game->level, at);

    tile->passage = true;
    if (turns_out_secret(game, 40))
        tile->hidden = true;
    else
        tile->glyph = GLYPH_PASSAGE;
}

static void add_exit(struct room *room, struct point at)
{
    if (room->exit_count < MOST_EXITS)
        room->exits[room->exit_count++] = at;
}

static void open_room(struct game *game, struct room *room, struct point at)
{
    struct tile *tile = level_tile(&game->level, at);

    if (room->gone) {
        passages_carve(game, at);
        return;
    }
    add_exit(room, at);
    if (room->maze)
        return;
    if (turns_out_secret(game, 5))
        tile->hidden = true;
    else
        tile->glyph = GLYPH_DOOR;
}

/* Where a passage meets one side of a room: the far side is the right or the bottom. */
static struct point choose_doorway(struct game *game, const struct room *room, bool downward, bool far_side)
{
    struct point at = room->corner;
    int8_t *along = downward ? &at.x : &at.y, *across = downward ? &at.y : &at.x;
    int start = *along, length = downward ? room->size.x : room->size.y;

    if (room->gone)
        return at;
    if (far_side)
        *across += (downward ? room->size.y : room->size.x) - 1;
    for (int tries = 0; tries < ENDLESS_TRIES; tries++) {
        *along = start + 1 + random_below(game, length - 2);
        if (!room->maze || level_tile(&game->level, at)->passage)
            return at;
    }
    /* A maze may touch this side only at a corner, where the original never looks. */
    *along = start;
    if (!level_tile(&game->level, at)->passage)
        *along = start + length - 1;
    return at;
}

/* Digs `length` cells straight on. When `bend` of them are left, it first digs `offset` cells sideways. */
static void tunnel(struct game *game, struct point at, bool downward, int length, int offset, int bend)
{
    int sign = offset > 0 ? 1 : -1;
    struct point forward = downward ? (struct point){1, 0} : (struct point){0, 1};
    struct point sideways = downward ? (struct point){0, sign} : (struct point){sign, 0};

    for (; length > 0; length--) {
        at = point_add(at, forward);
        for (int i = 0; length == bend && i < abs(offset); i++) {
            passages_carve(game, at);
            at = point_add(at, sideways);
        }
        passages_carve(game, at);
    }
}

static void join(struct game *game, int one, int other)
{
    struct room *from = &game->level.rooms[MIN(one, other)], *to = &game->level.rooms[MAX(one, other)];
    bool downward = abs(one - other) == GRID_SIDE;
    struct point start = choose_doorway(game, from, downward, true);
    struct point end = choose_doorway(game, to, downward, false);
    int length = (downward ? end.y - start.y : end.x - start.x) - 1;
    int offset = downward ? end.x - start.x : end.y - start.y;
    int bend = 1 + random_below(game, length - 1);

    open_room(game, from, start);
    open_room(game, to, end);
    tunnel(game, start, downward, length, offset, bend);
}

/* Joins `room` to a random neighbor that is not in the set `excluded`. Returns it, or -1. */
static int join_neighbor(struct game *game, unsigned joined[static ROOM_COUNT], int room, unsigned excluded)
{
    int chosen = -1, candidates = 0;

    for (int other = 0; other < ROOM_COUNT; other++) {
        int apart = abs(room / GRID_SIDE - other / GRID_SIDE) + abs(room % GRID_SIDE - other % GRID_SIDE);

        if (apart == 1 && !(excluded & 1U << other) && random_replaces_pick(game, &candidates))
            chosen = other;
    }
    if (chosen >= 0) {
        join(game, room, chosen);
        joined[room] |= 1U << chosen;
        joined[chosen] |= 1U << room;
    }
    return chosen;
}

/* Depth first, because monsters break ties between doors by the order in which they were found. */
static void number_network(struct level *level, struct point at, int number)
{
    static const struct point steps[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    struct tile *tile = level_tile(level, at);
    bool door = tile_is_door(tile);

    if (tile->number != 0 || !(door || tile->passage))
        return;
    if (door)
        add_exit(&level->rooms[ROOM_COUNT + number], at);
    tile->number = number;
    for (int i = 0; i < COUNT_OF(steps); i++)
        number_network(level, point_add(at, steps[i]), number);
}

static void number_networks(struct level *level)
{
    int networks = 0;

    for (const struct room *room = level->rooms; room < level->rooms + ROOM_COUNT; room++)
        for (int i = 0; i < room->exit_count; i++)
            if (level_tile(level, room->exits[i])->number == 0)
                number_network(level, room->exits[i], ++networks);
}

void passages_dig(struct game *game)
{
    unsigned joined[ROOM_COUNT] = {0};
    int room = random_below(game, ROOM_COUNT);

    /* A spanning tree first, then a few loops. */
    for (unsigned reached = 1U << room; reached != (1U << ROOM_COUNT) - 1;) {
        int added = join_neighbor(game, joined, room, reached);

        if (added >= 0)
            reached |= 1U << added;
        else
            do
                room = random_below(game, ROOM_COUNT);
            while (!(reached & 1U << room));
    }
    for (int loops = random_below(game, 5); loops > 0; loops--) {
        room = random_below(game, ROOM_COUNT);
        join_neighbor(game, joined, room, joined[room]);
    }
    number_networks(&game->level);
}
