#include "game/snapshot.h"

#include "game/capped_sum.h"
#include "game/state.h"
#include "game/world/descent.h"
#include "protocol/view/commands.h"

/* The order and range of every field below is a stored format. Any change to it needs a new version. */
enum { SNAPSHOT_VERSION = 1 };

#define NUMBER(field, low, high) WIRE_NUMBER(wire, field, low, high)
#define FLAG(field) WIRE_FLAG(wire, field)
#define TALLY(field) NUMBER(field, 0, SUM_CAP)
#define SHORT(field) NUMBER(field, INT16_MIN, INT16_MAX)
#define ROOM(field) NUMBER(field, 0, AREA_COUNT - 1)
#define GLYPH(field) NUMBER(field, ' ', '~')
#define LETTER(field) NUMBER(field, 0, 'z')

static void transfer_random(struct wire *wire, struct random *random)
{
    FLAG(random->numbered);
    NUMBER(random->state, 0, UINT32_MAX);
    wire_bytes(wire, random->seed, sizeof random->seed);
    NUMBER(random->drawn, 0, INT64_MAX);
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
    TALLY(hero->hit_points);
    TALLY(hero->max_hit_points);
    NUMBER(hero->strength, WEAKEST, STRONGEST);
    NUMBER(hero->max_strength, WEAKEST, STRONGEST);
    NUMBER(hero->level, 1, TOP_LEVEL);
    TALLY(hero->experience);
    TALLY(hero->gold);
    NUMBER(hero->food, INT16_MIN, SUM_CAP);
    NUMBER(hero->hunger, 0, HUNGER_FAINT);
    TALLY(hero->quiet_turns);
    TALLY(hero->stuck_turns);
    NUMBER(hero->flytrap_grip, 0, INT16_MAX);
    for (int i = 0; i < COUNT_OF(flags); i++)
        FLAG(*flags[i]);
}

static void transfer_past_command(struct wire *wire, struct past_command *recollection)
{
    NUMBER(recollection->key, 0, UINT8_MAX);
    LETTER(recollection->direction);
    LETTER(recollection->item);
    wire_require(wire,
                 recollection->key != 'a' && (!recollection->direction || direction_of_key(recollection->direction)));
}

/* At the prompt no run, count or fight is under way, so only what outlives one is kept. */
static void transfer_command(struct wire *wire, struct command *command)
{
    NUMBER(command->at_prompt, 1, 1);
    NUMBER(command->takes_turn, 1, 1);
    NUMBER(command->moves_left, 1, 2);
    FLAG(command->first_step);
    FLAG(command->to_the_finish);
    TALLY(command->worst_blow);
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

/* One that is in the pack, is in no other slot, and can go there. Anything can be wielded. */
static bool holds_fit_item(struct game *game, enum slot slot)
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
    for (enum slot slot = 0; slot < SLOT_COUNT; slot++)
        if (LETTER(game->pack.in_use[slot]))
            wire_require(wire, holds_fit_item(game, slot));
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
    if (FLAG(holds_cell))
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
    TALLY(monster->hit_points);
    TALLY(monster->experience);
    NUMBER(monster->goal.kind, GOAL_HERO, GOAL_GOLD);
    NUMBER(monster->goal.which, 0, monster->goal.kind == GOAL_GOLD ? AREA_COUNT - 1 : UINT32_MAX);
}

static void transfer_monsters(struct wire *wire, struct game *game)
{
    for (uint8_t *link = &game->monsters.newest; NUMBER(*link, 0, MONSTER_CAPACITY) != 0;) {
        struct monster *monster = monster_by_id(game, *link);

        if (!wire->out) {
            wire_require(wire, monster->id == 0); /* Or the turn order would be a ring. */
            monster->id = *link;
        }
        transfer_monster(wire, &game->level, monster);
        link = &monster->older;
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

static void transfer_game(struct wire *wire, struct game *game)
{
    wire_number(wire, SNAPSHOT_VERSION, SNAPSHOT_VERSION, SNAPSHOT_VERSION);
    transfer_random(wire, &game->random);
    options_transfer(wire, &game->options);
    FLAG(game->wizard);
    FLAG(game->was_wizard);
    NUMBER(game->depth, 1, LOWEST_DEPTH);
    NUMBER(game->deepest, 1, LOWEST_DEPTH);
    TALLY(game->foodless_levels);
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
