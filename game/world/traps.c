#include "game/world/traps.h"

#include "game/actors/blow.h"
#include "game/actors/walk.h"
#include "game/ending.h"
#include "game/items/gear.h"
#include "game/state.h"
#include "game/ui/prompt.h"
#include "game/world/descent.h"

static void spring_trap_door(struct game *game)
{
    descent_to(game, game->depth + 1);
    say(game, "the floor gives way, and you fall through!");
}

/* Quirk: arrows and darts ignore the armor that is worn. */
static bool shot_hits(struct game *game, int skill, int sides, int killer)
{
    if (!blow_swing_hits(game, game->hero.level + skill, BARE_ARMOR_CLASS, 1))
        return false;
    display_event(game, EVENT_HURT);
    game->hero.hit_points -= random_roll(game, 1, sides);
    if (game->hero.hit_points <= 0) {
        say(game, "the %s pierces your heart", killer_name(killer));
        ending_die(game, killer);
    }
    return true;
}

static void shoot_arrow(struct game *game)
{
    if (shot_hits(game, -1, 6, KILLER_ARROW)) {
        say(game, "an arrow flies from the wall and hits you");
        return;
    }

    struct item arrow = item_weapon(game, WEAPON_ARROW);

    arrow.count = 1;
    floor_let_fall(game, &arrow, game->hero.at);
    say(game, "an arrow flies from the wall and misses you");
}

static void shoot_dart(struct game *game)
{
    if (!shot_hits(game, 1, 4, KILLER_DART)) {
        say(game, "a little dart misses you, and is gone");
        return;
    }
    if (!gear_wears_ring(game, RING_SUSTAIN_STRENGTH) && !hero_saves(game, SAVE_POISON))
        hero_change_strength(game, -1);
    say(game, "a little dart pricks your arm");
}

static void spring_sleep_trap(struct game *game)
{
    hero_knock_out(game, 5);
    say(game, "pale gas rises, and you sink into sleep");
}

static void spring_bear_trap(struct game *game)
{
    game->hero.stuck_turns += 3;
    say(game, "a bear trap snaps shut on your leg");
}

static void spring_rust_trap(struct game *game)
{
    say(game, "water pours down on you");
    gear_rust(game);
}

static void spring_mystery_trap(struct game *game)
{
    static const struct {
        const char *text, *after_color;
    } oddities[] = {
        {"this is the same dungeon, but not quite the same world", NULL},
        {"for a moment the shadows are ", ""},
        {"something nips the back of your neck", NULL},
        {"ribbons of color wind about you and unravel", NULL},
        {"you blink away a flash of ", ""},
        {"a spike buries itself in the dark behind you", NULL},
        {"your gear crackles with ", " fire"},
        {"your mouth is as dry as dust", NULL},
        {"the minutes seem to hurry", NULL},
        {"the minutes seem to drag", NULL},
        {"your pack is now ", ", apparently"},
    };
    int which = random_below(game, COUNT_OF(oddities));

    if (oddities[which].after_color)
        say(game, "%s%s%s", oddities[which].text, appearance_random_color(game), oddities[which].after_color);
    else
        say(game, "%s", oddities[which].text);
}

static const struct {
    const char *name;
    void (*spring)(struct game *game);
} traps[TRAP_COUNT] = {
    [TRAP_DOOR] = {"a trapdoor", spring_trap_door},
    [TRAP_ARROW] = {"an arrow trap", shoot_arrow},
    [TRAP_SLEEP] = {"a sleeping gas trap", spring_sleep_trap},
    [TRAP_BEAR] = {"a beartrap", spring_bear_trap},
    [TRAP_TELEPORT] = {"a teleport trap", walk_teleport},
    [TRAP_DART] = {"a poison dart trap", shoot_dart},
    [TRAP_RUST] = {"a rust trap", spring_rust_trap},
    [TRAP_MYSTERY] = {"a mysterious trap", spring_mystery_trap},
};

bool traps_spring(struct game *game, struct point at)
{
    enum trap trap = level_tile(&game->level, at)->number % TRAP_COUNT;

    if (game->hero.levitating)
        return true;
    command_interrupt(game);
    traps[trap].spring(game);
    if (trap == TRAP_TELEPORT)
        display_draw(game, at, GLYPH_TRAP);
    display_event(game, EVENT_FLUSH);
    return trap != TRAP_DOOR && trap != TRAP_TELEPORT;
}

const char *traps_apparent_name(struct game *game, const struct tile *tile)
{
    return traps[game->hero.hallucinating ? random_below(game, TRAP_COUNT) : tile->number % TRAP_COUNT].name;
}

void traps_name(struct game *game)
{
    struct point step;
    const struct tile *tile;

    if (!prompt_direction(game, &step))
        return;
    tile = level_tile(&game->level, point_add(game->hero.at, step));
    if (tile->glyph == GLYPH_TRAP)
        say(game, "that is %s", traps_apparent_name(game, tile));
    else
        say(game, "you know of no trap there");
}
