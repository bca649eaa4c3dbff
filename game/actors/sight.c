#include "game/actors/sight.h"

#include "game/state.h"

static bool is_dark_room(const struct room *room)
{
    return room->dark && !room->gone;
}

static bool shares_lit_room(struct game *game, int room)
{
    return room == game->hero.room && !game->level.rooms[room].dark;
}

bool sight_sees_cell(struct game *game, struct point at)
{
    struct level *level = &game->level;

    if (game->hero.blind)
        return false;
    if (level_adjacent(at, game->hero.at))
        return !level_tile(level, at)->passage || level_open_corners(level, game->hero.at, at) > 0;
    return shares_lit_room(game, level_room_at(level, at));
}

bool sight_sees_monster(struct game *game, const struct monster *monster)
{
    if (game->hero.blind || (monster->invisible && !game->hero.sees_invisible))
        return false;
    if (level_adjacent(monster->at, game->hero.at))
        return level_open_corners(&game->level, game->hero.at, monster->at) > 0;
    return shares_lit_room(game, monster->room);
}

bool sight_shows_floor(struct game *game)
{
    return game->options.on[OPTION_SEE_FLOOR] || game->hero.blind || !is_dark_room(&game->level.rooms[game->hero.room]);
}

char sight_floor_glyph(struct game *game)
{
    if (game->level.rooms[game->hero.room].gone)
        return GLYPH_PASSAGE;
    return sight_shows_floor(game) ? GLYPH_FLOOR : GLYPH_ROCK;
}

void sight_erase_hero(struct game *game)
{
    char ground = level_tile(&game->level, game->hero.at)->glyph;

    display_draw(game, game->hero.at, ground == GLYPH_FLOOR ? sight_floor_glyph(game) : ground);
}

void sight_erase_lamplight(struct game *game, struct point around, int room)
{
    if (!is_dark_room(&game->level.rooms[room]) || game->hero.blind)
        return;
    FOR_EACH_NEIGHBOR (at, around)
        if (!point_equal(at, game->hero.at) && display_recall(game, at) == GLYPH_FLOOR)
            display_draw(game, at, GLYPH_ROCK);
}

/* Passages and rooms are hidden from each other except at a door, and no one sees around a passage's corner. */
static bool is_in_view(struct level *level, struct point from, struct point at)
{
    const struct tile *here = level_tile(level, from), *there = level_tile(level, at);
    bool here_door = here->glyph == GLYPH_DOOR, there_door = there->glyph == GLYPH_DOOR;

    if (there->glyph == GLYPH_ROCK || (!here_door && !there_door && here->passage != there->passage))
        return false;
    return !(here->passage || here_door) || !(there->passage || there_door) || level_open_corners(level, from, at) > 0;
}

static char apparent_ground(struct game *game, struct point at)
{
    char glyph = level_tile(&game->level, at)->glyph;

    if (!game->hero.hallucinating || !game->command.takes_turn || glyph == GLYPH_FLOOR || glyph == GLYPH_PASSAGE ||
        glyph == GLYPH_DOOR || glyph == GLYPH_TRAP || glyph_is_wall(glyph) ||
        (game->level.stairs_seen && point_equal(at, game->level.stairs)))
        return glyph;
    return item_random_glyph(game);
}

static bool runs_carefully(const struct game *game)
{
    return game->command.careful && !game->command.first_step;
}

/* Stops a careful run if this cell, ahead or beside, is of note. Returns whether a passage continues there. */
static bool check_run_stop(struct game *game, struct point at, char glyph)
{
    struct point offset = {at.y - game->hero.at.y, at.x - game->hero.at.x}, heading = game->command.heading;
    bool straight = offset.y == 0 || offset.x == 0;

    if (offset.y * heading.y + offset.x * heading.x < 0)
        return false;
    if (glyph == GLYPH_PASSAGE)
        return straight;
    if (glyph == GLYPH_DOOR ? straight : glyph != GLYPH_FLOOR && glyph != GLYPH_ROCK && !glyph_is_wall(glyph))
        game->command.running = false;
    return false;
}

/* What a cell in view seems to hold, or 0 if it is to be left as it is remembered. */
static char apparent_glyph(struct game *game, struct point at, bool waking)
{
    struct monster *monster = monster_at(game, at);

    if (!monster)
        return apparent_ground(game, at);
    if (monster->invisible && game->hero.detects_monsters) {
        if (runs_carefully(game))
            game->command.running = false;
        return 0;
    }
    if (waking)
        monster_notice_hero(game, monster);
    if (!sight_sees_monster(game, monster))
        return level_tile(&game->level, at)->glyph;
    return game->hero.hallucinating ? species_random(game) : monster->disguise;
}

/* Draws one of the nine cells around the hero. Returns what he sees there, or 0. */
static char look_at(struct game *game, struct point at, bool waking)
{
    const struct hero *hero = &game->hero;
    bool underfoot = point_equal(at, hero->at);
    char glyph;

    if ((underfoot && !hero->blind) || !is_in_view(&game->level, hero->at, at))
        return 0;
    /* A blind hero sees only his own cell, but monsters still notice him and hallucination still rolls. */
    glyph = apparent_glyph(game, at, waking);
    if (!glyph || (hero->blind && !underfoot))
        return 0;
    if (glyph == GLYPH_FLOOR && !game->options.on[OPTION_SEE_FLOOR] && game->level.rooms[hero->room].dark)
        glyph = GLYPH_ROCK;
    if (monster_at(game, at) || glyph != display_recall(game, at))
        display_draw(game, at, glyph);
    return glyph;
}

static void look_around(struct game *game, bool waking)
{
    struct hero *hero = &game->hero;
    int ways_on = 0;

    if (!point_equal(hero->looked_from, hero->at)) {
        /* Quirk: on a new level this still erases around the old position, as if in the new room of that index. */
        if (game->options.on[OPTION_SEE_FLOOR])
            sight_erase_lamplight(game, hero->looked_from, hero->looked_in);
        hero->looked_from = hero->at;
        hero->looked_in = hero->room;
    }
    FOR_EACH_NEIGHBOR (at, hero->at) {
        char glyph = look_at(game, at, waking);

        if (glyph && game->command.running && runs_carefully(game))
            ways_on += check_run_stop(game, at, glyph);
    }
    if (ways_on > 1)
        game->command.running = false;
    if (!game->command.running || !game->options.on[OPTION_JUMP])
        display_draw(game, hero->at, GLYPH_HERO);
}

void sight_look(struct game *game)
{
    look_around(game, true);
}

void sight_glance(struct game *game)
{
    look_around(game, false);
}

static void for_each_cell(struct game *game, const struct room *room, void (*visit)(struct game *, struct point))
{
    for (struct point at = room->corner; at.y < room->corner.y + room->size.y; at.y++)
        for (at.x = room->corner.x; at.x < room->corner.x + room->size.x; at.x++)
            visit(game, at);
}

static void wake_monster_at(struct game *game, struct point at)
{
    struct monster *monster = monster_at(game, at);

    if (monster && glyph_is_monster(monster->disguise))
        monster_notice_hero(game, monster);
}

static void reveal(struct game *game, struct point at)
{
    struct monster *monster = monster_at(game, at);
    char ground = level_tile(&game->level, at)->glyph;

    if (!monster) {
        if (display_recall(game, at) != ground)
            display_draw(game, at, ground);
        return;
    }
    monster->covers = ground;
    if (sight_sees_monster(game, monster))
        display_draw(game, at, monster->disguise);
    else if (game->hero.detects_monsters)
        display_draw_standout(game, at, monster->disguise);
    else
        display_draw(game, at, ground);
}

void sight_enter_room(struct game *game, struct point at)
{
    const struct room *room;

    game->hero.room = level_room_at(&game->level, at);
    room = &game->level.rooms[game->hero.room];
    for_each_cell(game, room, wake_monster_at);
    if (!room->dark && !game->hero.blind)
        for_each_cell(game, room, reveal);
}

static void fade(struct game *game, struct point at)
{
    char floor = game->level.rooms[game->hero.room].dark && !game->hero.blind ? GLYPH_ROCK : GLYPH_FLOOR;
    char shown = display_recall(game, at);

    if (shown == GLYPH_FLOOR)
        display_draw(game, at, floor);
    else if (glyph_is_monster(shown) && game->hero.detects_monsters)
        display_draw_standout(game, at, shown);
    else if (glyph_is_monster(shown))
        display_draw(game, at, level_tile(&game->level, at)->glyph == GLYPH_DOOR ? GLYPH_DOOR : floor);
}

void sight_leave_room(struct game *game, struct point passage)
{
    const struct room *room = &game->level.rooms[game->hero.room];

    if (room->maze)
        return;
    for_each_cell(game, room, fade);
    game->hero.room = level_passage_at(&game->level, passage);
    for_each_cell(game, room, wake_monster_at);
}
