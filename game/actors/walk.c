#include "game/actors/walk.h"

#include "game/actors/combat.h"
#include "game/actors/sight.h"
#include "game/state.h"
#include "game/world/traps.h"

struct point walk_stagger(struct game *game, struct point from)
{
    struct point to;

    to.y = from.y - 1 + random_below(game, 3);
    to.x = from.x - 1 + random_below(game, 3);
    /* Quirk: a disguised xeroc does not block this, and its cell then forgets it. */
    if (level_allows_step(&game->level, from, to) && glyph_is_open(level_glyph_at(game, to)) &&
        !floor_scares_at(game, to))
        return to;
    return from;
}

static void halt(struct game *game)
{
    game->command.running = false;
    game->command.takes_turn = false;
}

static bool leads_on(struct game *game, struct point step)
{
    const struct tile *tile = level_tile(&game->level, point_add(game->hero.at, step));

    return tile->glyph == GLYPH_DOOR || (tile->passage && !tile->hidden);
}

/* With the passgo option, a run that meets a wall turns if there is just one way to turn. */
static bool turn_at_corner(struct game *game)
{
    struct command *command = &game->command;
    struct point left = {-command->heading.x, command->heading.y}, right = {-left.y, -left.x};

    if (!game->options.on[OPTION_PASS_GO] || !command->running || !game->level.rooms[game->hero.room].gone ||
        game->hero.blind || (left.y != 0 && left.x != 0) || leads_on(game, left) == leads_on(game, right))
        return false;
    command->heading = leads_on(game, left) ? left : right;
    return true;
}

static void arrive(struct game *game, struct point to)
{
    struct hero *hero = &game->hero;

    sight_erase_hero(game);
    if (level_tile(&game->level, to)->passage && level_tile(&game->level, hero->looked_from)->glyph == GLYPH_DOOR)
        sight_leave_room(game, to);
    hero->at = to;
}

static void enter(struct game *game, struct point to, char glyph)
{
    struct monster *monster = monster_at(game, to);

    if (glyph == GLYPH_TRAP) {
        if (!traps_spring(game, to))
            return;
    } else if (glyph == GLYPH_PASSAGE) {
        game->hero.room = level_room_at(&game->level, game->hero.at); /* Quirk: the room of the cell being left. */
    } else if (glyph != GLYPH_FLOOR) {
        game->command.running = false;
        game->level.stairs_seen |= glyph == GLYPH_STAIRS;
        if (monster) {
            combat_strike(game, monster, blow_by_hand(game));
            return;
        }
        if (glyph == GLYPH_DOOR && level_tile(&game->level, game->hero.at)->passage)
            sight_enter_room(game, to);
        game->command.on_item = glyph != GLYPH_DOOR && glyph != GLYPH_STAIRS;
    }
    arrive(game, to);
}

/* Returns false if a wall or the edge of the map is in the way. */
static bool try_step(struct game *game, struct point to)
{
    struct tile *tile = level_tile(&game->level, to);
    char glyph = level_glyph_at(game, to);

    if (!level_contains(to))
        return false;
    if (!level_allows_step(&game->level, game->hero.at, to)) {
        halt(game);
        return true;
    }
    if (tile->hidden && glyph == GLYPH_FLOOR) { /* Quirk: a flytrap cannot hold him back from a hidden trap. */
        if (!game->hero.levitating) {
            glyph = tile->glyph = GLYPH_TRAP;
            tile->hidden = false;
        }
    } else if (game->hero.held && glyph != FLYTRAP) {
        say(game, "something has hold of you");
        return true;
    }
    if (glyph == GLYPH_ROCK || glyph_is_wall(glyph))
        return false;
    enter(game, to, glyph);
    return true;
}

void walk_step(struct game *game, struct point step)
{
    struct hero *hero = &game->hero;
    struct point to = point_add(hero->at, step);

    game->command.first_step = false;
    if (hero->stuck_turns > 0) {
        hero->stuck_turns--;
        say(game, "your leg is caught fast in the bear trap");
        return;
    }
    if (hero->confused && !random_one_in(game, 5)) {
        to = walk_stagger(game, hero->at);
        if (point_equal(to, hero->at)) {
            game->command.fighting = false;
            halt(game);
            return;
        }
    }
    if (try_step(game, to))
        return;
    if (!turn_at_corner(game)) {
        halt(game);
        return;
    }
    if (!try_step(game, point_add(hero->at, game->command.heading)))
        halt(game);
}

void walk_teleport(struct game *game)
{
    struct hero *hero = &game->hero;
    struct point to;

    sight_erase_hero(game);
    if (!level_random_spot(game, ANY_ROOM, SPOT_UNOCCUPIED, ENDLESS_TRIES, &to))
        to = hero->at;
    if (level_room_at(&game->level, to) == hero->room) {
        hero->at = to;
        sight_look(game);
    } else {
        sight_leave_room(game, hero->at);
        hero->at = to;
        sight_enter_room(game, to);
    }
    display_draw(game, to, GLYPH_HERO);
    if (hero->held)
        hero->flytrap_grip = 0;
    hero->held = false;
    hero->stuck_turns = 0;
    command_interrupt(game);
    display_event(game, EVENT_FLUSH);
}
