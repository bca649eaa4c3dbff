#include "tests/game/random_player.h"

#include "protocol/view/commands.h"
#include <stdio.h>
#include <string.h>

#define DO(...) snprintf(player->action, sizeof player->action, __VA_ARGS__)

static int take(struct random_player *player, int range)
{
    if (player->left == 0)
        return 0;
    player->left--;
    return *player->bytes++ % range;
}

static struct options take_options(struct random_player *player)
{
    struct options options = default_options;
    int bits = take(player, 256);

    for (int option = 0; option < OPTION_SWITCH_COUNT; option++)
        options.on[option] = bits >> option & 1;
    options.inventory = (bits >> OPTION_SWITCH_COUNT) % INVENTORY_STYLE_COUNT;
    return options;
}

static char toward(const struct game *game, struct point at)
{
    const struct direction *way = direction_of_step((struct point){at.y - game->hero.at.y, at.x - game->hero.at.x});

    return way ? way->key : 'h';
}

static char toward_monster(struct game *game)
{
    struct point nearest = {INT8_MAX, INT8_MAX};

    FOR_EACH_MONSTER (monster, game)
        if (level_distance(monster->at, game->hero.at) < level_distance(nearest, game->hero.at))
            nearest = monster->at;
    return toward(game, nearest);
}

static void create(struct random_player *player)
{
    const struct item_class_info *class = &item_classes[take(player, ITEM_CLASS_COUNT)];
    char kind = "0123456789abcdefgh"[take(player, class->kind_count)];

    DO("C%c%c%s", class->glyph, kind, strchr(")]=", class->glyph) ? take(player, 2) ? "-" : "n" : "\x1b");
}

static void use(struct random_player *player, const struct item *item)
{
    static const char verbs[ITEM_CLASS_COUNT] = "qrewWPzdd";

    if (item->class == ITEM_WAND)
        DO("z%c%c", toward_monster(&player->harness.game), item->letter);
    else
        DO("%c%c%s", verbs[item->class], item->letter, item->class == ITEM_RING ? "l" : "\x1b");
}

static void choose_action(struct random_player *player, int action)
{
    static const char *const habits[] = {"\t", "5\x04", "\x04", "\x01", "\x14", "20s", "9.", "a", "T", "Rr", ",", "D*"};
    struct game *game = &player->harness.game;
    const struct item *item = &game->pack.items[take(player, MAX(game->pack.count, 1))];
    const struct floor_item *thing = floor_next(game, 0, NULL);
    char letter = item->letter;

    if (action < 24)
        create(player);
    else if (action < 52)
        use(player, item);
    else if (action < 58)
        DO("t%c%c", toward_monster(game), letter);
    else if (action < 64)
        DO("%c%c", "dwc"[action % 3], letter);
    else if (action < 80)
        DO("%d%c", action % 4, toward_monster(game));
    else if (action < 86)
        DO("%c%c", "fF"[action % 2], toward_monster(game));
    else if (action < 92)
        DO("3%c", toward(game, thing ? thing->at : game->level.stairs));
    else if (action < 96)
        DO("3%c%c", toward(game, game->level.stairs), "<>"[action % 2]);
    else
        DO("%s", habits[action % COUNT_OF(habits)]);
}

static bool generate_input(struct harness *harness, struct input *input)
{
    enum { FIRST_ACTION = 0x80, ANY_KEY = 0xfc, TOGGLE_AUTO_DISMISS, NEW_OPTIONS, OTHER_INPUT };
    struct random_player *player = CONTAINER_OF(harness, struct random_player, harness);
    int byte;

    if (player->left == 0)
        return false;
    input->key = byte = take(player, 256);
    if (byte == ANY_KEY) {
        input->key = take(player, 256);
    } else if (byte == TOGGLE_AUTO_DISMISS) {
        harness->auto_dismiss = !harness->auto_dismiss;
    } else if (byte == NEW_OPTIONS) {
        *input = (struct input){.kind = INPUT_OPTIONS, .options = take_options(player)};
    } else if (byte == OTHER_INPUT) {
        input->kind = take(player, 256) == 'Q' ? INPUT_RESIGN : INPUT_WIZARD;
    } else if (byte >= FIRST_ACTION && harness->host.view.wait == WAIT_COMMAND) {
        choose_action(player, byte - FIRST_ACTION);
        input->key = player->action[0];
        harness->keys = player->action + 1;
        harness->keys_end = strchr(player->action, '\0');
    } else if (byte >= FIRST_ACTION) {
        input->key = " \x1b*abcfgh\n"[byte % 10];
    }
    return true;
}

void random_player_init(struct random_player *player, const uint8_t *bytes, size_t size)
{
    struct origin origin = numbered_origin(0, false);
    int mode;

    player->bytes = bytes;
    player->left = size;
    mode = take(player, 256);
    origin.wizard = mode % 4 != 3;
    origin.kind = (enum dungeon_kind[]){DUNGEON_NUMBERED, DUNGEON_NUMBERED, DUNGEON_SHARED, DUNGEON_OWN}[mode / 4 % 4];
    origin.options = take_options(player);
    for (int i = 0; i < 3; i++)
        origin.dungeon = origin.dungeon << 8 | (origin.seed[i] = take(player, 256));
    harness_init(&player->harness, origin);
    player->harness.generate_input = generate_input;
}

bool random_player_play(struct random_player *player)
{
    /* A wizard starts as a champion, to live long enough to get into trouble. */
    return harness_play(&player->harness, "%s",
                        player->harness.game.wizard && player->harness.game.depth == 0 ? "\t" : "");
}
