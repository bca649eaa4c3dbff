#include "game/snapshot.h"

#include "game/capped_sum.h"
#include "game/state.h"
#include "game/world/descent.h"
#include "protocol/view/commands.h"
#include <assert.h>
#include <limits.h>

/*
 * The order of the fields below is a stored format. A new field needs a new version, and is read only from that version
 * on. Version 2 added the rules and the count to the header, and shared dungeons.
 */
enum { SNAPSHOT_VERSION = 2 };

/* These are stored with no count before them, so older snapshots must go on being read with these numbers. */
static_assert(POTION_COUNT == 14 && SCROLL_COUNT == 18 && RING_COUNT == 14 && WAND_COUNT == 14 && LABEL_COUNT == 32 &&
                  SLOT_COUNT == 4 && ROOM_COUNT == 9 && PASSAGE_COUNT == 16 && MAP_TOP == 1 && MAP_BOTTOM == 22 &&
                  SEED_SIZE == 32 && METAL_COUNT == 22,
              "this needs a new SNAPSHOT_VERSION");

#define NUMBER(field, low, high) WIRE_NUMBER(wire, field, low, high)
#define FLAG(field) WIRE_FLAG(wire, field)
#define SUM(field) NUMBER(field, 0, SUM_CAP)
#define SHORT(field) NUMBER(field, INT16_MIN, INT16_MAX)
#define ROOM(field) NUMBER(field, 0, AREA_COUNT - 1)
#define GLYPH(field) NUMBER(field, ' ', '~')
#define LETTER(field) NUMBER(field, 0, 'z')

static void transfer_random(struct wire *wire, struct game *game)
{
    struct random *random = &game->random;

    NUMBER(random->kind, 0, DUNGEON_KIND_COUNT - 1);
    NUMBER(random->state, 0, UINT32_MAX);
    wire_bytes(wire, random->own.seed, SEED_SIZE);
    NUMBER(random->own.drawn, 0, INT64_MAX);
    if (random->kind != DUNGEON_SHARED)
        return;
    wire_bytes(wire, random->shared.seed, SEED_SIZE);
    SUM(game->shared.foodless_levels);
    NUMBER(game->shared.highest_climb, 0, LOWEST_DEPTH);
}

static void transfer_hero(struct wire *wire, struct hero *hero)
{
    bool *flags[] = {
        &hero->held,   &hero->alert,      &hero->blind,          &hero->confused,         &hero->hallucinating,
        &hero->hasted, &hero->levitating, &hero->sees_invisible, &hero->detects_monsters, &hero->confusing_touch};

    point_transfer(wire, &hero->at);
    point_transfer(wire, &hero->looked_from);
    ROOM(hero->room);
    ROOM(hero->looked_in);
    SUM(hero->hit_points);
    SUM(hero->max_hit_points);
    NUMBER(hero->strength, WEAKEST, STRONGEST);
    NUMBER(hero->max_strength, WEAKEST, STRONGEST);
    NUMBER(hero->level, 1, TOP_LEVEL);
    SUM(hero->experience);
    SUM(hero->gold);
    NUMBER(hero->food, INT16_MIN, SUM_CAP);
    NUMBER(hero->hunger, 0, HUNGER_FAINT);
    SUM(hero->quiet_turns);
    SUM(hero->stuck_turns);
    NUMBER(hero->flytrap_grip, 0, INT16_MAX);
    for (int i = 0; i < COUNT_OF(flags); i++)
        FLAG(*flags[i]);
}

static void transfer_past_command(struct wire *wire, struct past_command *past)
{
    NUMBER(past->key, 0, UINT8_MAX);
    LETTER(past->direction);
    LETTER(past->item);
    wire_require(wire, past->key != 'a' && (!past->direction || direction_of_key(past->direction)));
}

/* While a command is being typed no run or fight is under way, so only what outlives one is kept. */
static void transfer_command(struct wire *wire, struct command *command)
{
    bool typing_command = command->at_prompt || command->in_count;

    NUMBER(typing_command, 1, 1);
    command->at_prompt = typing_command && !command->in_count;
    NUMBER(command->takes_turn, 1, 1);
    NUMBER(command->moves_left, 1, 2);
    FLAG(command->first_step);
    FLAG(command->to_the_finish);
    SUM(command->worst_blow);
    transfer_past_command(wire, &command->last);
    transfer_past_command(wire, &command->before_last);
    NUMBER(command->last_step.y, -1, 1);
    NUMBER(command->last_step.x, -1, 1);
    wire_require(wire, direction_of_step(command->last_step) ||
                           (!command->last.direction && !command->before_last.direction));
}

static void transfer_timers(struct wire *wire, struct timers *timers)
{
    NUMBER(timers->turns_since_wanderer_roll, 0, 3);
    NUMBER(timers->used, 0, TIMER_SLOTS);
    for (struct timer *timer = timers->slots; timer < timers->slots + timers->used; timer++) {
        NUMBER(timer->kind, 0, TIMER_KIND_COUNT - 1);
        NUMBER(timer->phase, PHASE_BEFORE, PHASE_AFTER);
        NUMBER(timer->turns, EVERY_TURN, SUM_CAP);
    }
}

static void transfer_message(struct wire *wire, struct message *message)
{
    FLAG(message->unread);
    FLAG(message->blow_pending);
    FLAG(message->list_interrupted);
    WIRE_TEXT(wire, message->draft);
    WIRE_TEXT(wire, message->shown);
    WIRE_TEXT(wire, message->recalled);
}

static void transfer_item(struct wire *wire, struct item *item)
{
    NUMBER(item->class, 0, ITEM_CLASS_COUNT - 1);
    NUMBER(item->kind, 0, item_classes[item->class].kind_count - 1);
    NUMBER(item->label, 0, LABEL_COUNT);
    FLAG(item->cursed);
    FLAG(item->identified);
    FLAG(item->rustproof);
    FLAG(item->handled);
    FLAG(item->has_dice);
    NUMBER(item->count, 1, INT8_MAX);
    SHORT(item->hit_bonus);
    SHORT(item->damage_bonus);
    NUMBER(item->bonus, item->class == ITEM_GOLD ? 0 : INT16_MIN, INT16_MAX);
    NUMBER(item->bundle, 0, UINT32_MAX);
}

/* The item must be in the pack, in no other slot, and of a class that suits the slot. Anything can be wielded. */
static bool slot_holds_valid_item(struct game *game, enum slot slot)
{
    const struct item *item = pack_in_slot(game, slot);

    if (!item || pack_slot_of(game, item) != slot)
        return false;
    return slot == SLOT_WEAPON || item->class == (slot == SLOT_ARMOR ? ITEM_ARMOR : ITEM_RING);
}

static void transfer_pack(struct wire *wire, struct game *game)
{
    NUMBER(game->pack.count, 0, PACK_CAPACITY);
    FOR_EACH_PACK_ITEM (item, game) {
        NUMBER(item->letter, 'a', 'a' + PACK_CAPACITY - 1);
        transfer_item(wire, item);
        wire_require(wire, pack_find(game, item->letter) == item);
    }
    wire_require(wire, pack_load(game) <= PACK_CAPACITY);
    for (enum slot slot = 0; slot < SLOT_COUNT; slot++) {
        LETTER(game->pack.in_use[slot]);
        wire_require(wire, !game->pack.in_use[slot] || slot_holds_valid_item(game, slot));
    }
}

static void transfer_room(struct wire *wire, struct room *room)
{
    point_transfer(wire, &room->corner);
    NUMBER(room->size.y, 0, SCREEN_ROWS - room->corner.y);
    NUMBER(room->size.x, 0, SCREEN_COLUMNS - room->corner.x);
    point_transfer(wire, &room->gold_at);
    FLAG(room->has_gold);
    FLAG(room->dark);
    FLAG(room->gone);
    FLAG(room->maze);
    NUMBER(room->exit_count, 0, MOST_EXITS);
    for (int i = 0; i < room->exit_count; i++)
        point_transfer(wire, &room->exits[i]);
}

static void transfer_level(struct wire *wire, struct level *level)
{
    bool any_room = false;

    point_transfer(wire, &level->stairs);
    FLAG(level->stairs_seen);
    for (int i = 0; i < AREA_COUNT; i++) {
        transfer_room(wire, &level->rooms[i]);
        any_room |= i < ROOM_COUNT && !level->rooms[i].gone;
    }
    wire_require(wire, any_room);
    for (int y = MAP_TOP; y <= MAP_BOTTOM; y++)
        for (struct tile *tile = level->tiles[y]; tile < level->tiles[y] + SCREEN_COLUMNS; tile++) {
            int details = tile->number << 2 | tile->passage << 1 | tile->hidden;

            GLYPH(tile->glyph);
            NUMBER(details, 0, PASSAGE_COUNT * 4 - 1);
            *tile = (struct tile){tile->glyph, details >> 2, details >> 1 & 1, details & 1, tile->monster};
        }
}

static void transfer_monster(struct wire *wire, struct level *level, struct monster *monster)
{
    bool holds_cell = level_tile(level, monster->at)->monster == monster->id;

    NUMBER(monster->species, 'A', 'Z');
    GLYPH(monster->disguise);
    GLYPH(monster->covers);
    ROOM(monster->room);
    point_transfer(wire, &monster->at);
    wire_require(wire, level_contains(monster->at) && (monster->species == XEROC || !monster_is_disguised(monster)));
    FLAG(holds_cell);
    if (holds_cell)
        level_tile(level, monster->at)->monster = monster->id;
    FLAG(monster->awake);
    FLAG(monster->mean);
    FLAG(monster->held);
    FLAG(monster->confused);
    FLAG(monster->invisible);
    FLAG(monster->cancelled);
    FLAG(monster->hasted);
    FLAG(monster->slowed);
    FLAG(monster->rested);
    FLAG(monster->has_gazed);
    FLAG(monster->targeted);
    SHORT(monster->level);
    SHORT(monster->armor_class);
    NUMBER(monster->grip, 0, INT16_MAX);
    SUM(monster->hit_points);
    SUM(monster->experience);
    NUMBER(monster->goal.kind, GOAL_HERO, GOAL_GOLD);
    NUMBER(monster->goal.which, 0, monster->goal.kind == GOAL_GOLD ? AREA_COUNT - 1 : UINT32_MAX);
}

static void transfer_monsters(struct wire *wire, struct game *game)
{
    uint8_t *link = &game->monsters.newest;

    NUMBER(*link, 0, MONSTER_CAPACITY);
    while (*link != 0) {
        struct monster *monster = monster_by_id(game, *link);

        if (!wire->out) {
            wire_require(wire, monster->id == 0); /* A repeated id would make the list a cycle. */
            monster->id = *link;
        }
        transfer_monster(wire, &game->level, monster);
        link = &monster->older;
        NUMBER(*link, 0, MONSTER_CAPACITY);
    }
}

static void transfer_floor(struct wire *wire, struct game *game)
{
    NUMBER(game->floor.count, 0, FLOOR_CAPACITY);
    for (struct floor_item *thing = game->floor.items; thing < game->floor.items + game->floor.count; thing++) {
        transfer_item(wire, &thing->item);
        NUMBER(thing->serial, 0, UINT32_MAX);
        point_transfer(wire, &thing->at);
        NUMBER(thing->carrier, 0, MONSTER_CAPACITY);
        wire_require(wire, level_contains(thing->at) && (!thing->carrier || monster_by_id(game, thing->carrier)->id));
    }
}

static void transfer_appearance(struct wire *wire, struct appearance *appearance)
{
    for (int i = 0; i < POTION_COUNT; i++)
        NUMBER(appearance->colors[i], 0, COLOR_COUNT - 1);
    for (int i = 0; i < RING_COUNT; i++)
        NUMBER(appearance->stones[i], 0, STONE_COUNT - 1);
    for (int i = 0; i < WAND_COUNT; i++)
        NUMBER(appearance->materials[i], 0, METAL_COUNT + WOOD_COUNT - 1);
    for (int i = 0; i < SCROLL_COUNT; i++)
        WIRE_TEXT(wire, appearance->titles[i]);
}

static void transfer_knowledge(struct wire *wire, struct knowledge *knowledge)
{
    for (int i = 0; i < MAGIC_KIND_COUNT; i++) {
        FLAG(knowledge->kinds[i].known);
        WIRE_TEXT(wire, knowledge->kinds[i].guess);
    }
    for (int i = 0; i < LABEL_COUNT; i++)
        WIRE_TEXT(wire, knowledge->labels[i]);
}

/* Every later version must start with the same two numbers, so that an older game can say what it lacks. */
static void transfer_header(struct wire *wire, struct game *game)
{
    int64_t version = wire_number(wire, SNAPSHOT_VERSION, 1, INT_MAX);

    if (version == 1) {
        game->rules = 1;
    } else {
        NUMBER(game->rules, 1, INT_MAX);
        FLAG(game->command.in_count);
        if (game->command.in_count)
            NUMBER(game->command.count, 0, LARGEST_COUNT);
    }
    wire_require(wire, version <= SNAPSHOT_VERSION && game_implements_rules(game->rules));
}

static void transfer_game(struct wire *wire, struct game *game)
{
    transfer_header(wire, game);
    transfer_random(wire, game);
    options_transfer(wire, &game->options);
    FLAG(game->wizard);
    FLAG(game->was_wizard);
    NUMBER(game->depth, 1, LOWEST_DEPTH);
    NUMBER(game->deepest, 1, LOWEST_DEPTH);
    SUM(game->foodless_levels);
    NUMBER(game->turns, 0, UINT32_MAX);
    NUMBER(game->serial, 0, UINT32_MAX);
    transfer_hero(wire, &game->hero);
    wire_require(wire, level_contains(game->hero.at));
    transfer_command(wire, &game->command);
    transfer_timers(wire, &game->timers);
    transfer_message(wire, &game->message);
    transfer_pack(wire, game);
    status_transfer(wire, &game->display.status);
    screen_transfer(wire, &game->display.memory, SCREEN_ALL_ROWS);
    transfer_level(wire, &game->level);
    transfer_monsters(wire, game);
    transfer_floor(wire, game);
    transfer_appearance(wire, &game->appearance);
    transfer_knowledge(wire, &game->knowledge);
    history_transfer(wire, &game->history);
}

void snapshot_save(struct game *game, struct wire *wire)
{
    transfer_game(wire, game);
}

bool snapshot_load(struct game *game, const void *bytes, size_t size)
{
    struct wire wire = wire_reader(bytes, size);

    game_init(game, &(struct origin){0});
    level_clear(&game->level);
    transfer_game(&wire, game);
    return wire_finished(&wire);
}
