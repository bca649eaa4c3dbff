#include "tests/game/monkey.h"

#include "protocol/view/commands.h"
#include <stdio.h>
#include <string.h>

#define DO(...) snprintf(monkey->deed, sizeof monkey->deed, __VA_ARGS__)

static int take(struct monkey *monkey, int range)
{
    if (monkey->left == 0)
        return 0;
    monkey->left--;
    return *monkey->bytes++ % range;
}

static struct options take_options(struct monkey *monkey)
{
    struct options options = default_options;
    int bits = take(monkey, 256);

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

static void create(struct monkey *monkey)
{
    const struct item_class_info *class = &item_classes[take(monkey, ITEM_CLASS_COUNT)];
    char kind = "0123456789abcdefgh"[take(monkey, class->kind_count)];

    DO("C%c%c%s", class->glyph, kind, strchr(")]=", class->glyph) ? take(monkey, 2) ? "-" : "n" : "\x1b");
}

static void use(struct monkey *monkey, const struct item *item)
{
    static const char verbs[ITEM_CLASS_COUNT] = "qrewWPzdd";

    if (item->class == ITEM_WAND)
        DO("z%c%c", toward_monster(&monkey->table.game), item->letter);
    else
        DO("%c%c%s", verbs[item->class], item->letter, item->class == ITEM_RING ? "l" : "\x1b");
}

static void choose_deed(struct monkey *monkey, int deed)
{
    static const char *const habits[] = {"\t", "5\x04", "\x04", "\x01", "\x14", "20s", "9.", "a", "T", "Rr", ",", "D*"};
    struct game *game = &monkey->table.game;
    const struct item *item = &game->pack.items[take(monkey, MAX(game->pack.count, 1))];
    const struct thing *thing = floor_next(game, 0, NULL);
    char letter = item->letter;

    if (deed < 24)
        create(monkey);
    else if (deed < 52)
        use(monkey, item);
    else if (deed < 58)
        DO("t%c%c", toward_monster(game), letter);
    else if (deed < 64)
        DO("%c%c", "dwc"[deed % 3], letter);
    else if (deed < 80)
        DO("%d%c", deed % 4, toward_monster(game));
    else if (deed < 86)
        DO("%c%c", "fF"[deed % 2], toward_monster(game));
    else if (deed < 92)
        DO("3%c", toward(game, thing ? thing->at : game->level.stairs));
    else if (deed < 96)
        DO("3%c%c", toward(game, game->level.stairs), "<>"[deed % 2]);
    else
        DO("%s", habits[deed % COUNT_OF(habits)]);
}

static bool improvise(struct table *table, struct input *input)
{
    enum { FIRST_DEED = 0x80, ANY_KEY = 0xfc, TOGGLE_PATIENCE, NEW_OPTIONS, OTHER_INPUT };
    struct monkey *monkey = CONTAINER_OF(table, struct monkey, table);
    int byte;

    if (monkey->left == 0)
        return false;
    input->key = byte = take(monkey, 256);
    if (byte == ANY_KEY) {
        input->key = take(monkey, 256);
    } else if (byte == TOGGLE_PATIENCE) {
        table->patient = !table->patient;
    } else if (byte == NEW_OPTIONS) {
        *input = (struct input){.kind = INPUT_OPTIONS, .options = take_options(monkey)};
    } else if (byte == OTHER_INPUT) {
        input->kind = take(monkey, 256) == 'Q' ? INPUT_RESIGN : INPUT_WIZARD;
    } else if (byte >= FIRST_DEED && table->host.view.wait == WAIT_COMMAND) {
        choose_deed(monkey, byte - FIRST_DEED);
        input->key = monkey->deed[0];
        table->keys = monkey->deed + 1;
        table->keys_end = strchr(monkey->deed, '\0');
    } else if (byte >= FIRST_DEED) {
        input->key = " \x1b*abcfgh\n"[byte % 10];
    }
    return true;
}

void monkey_sit(struct monkey *monkey, const uint8_t *bytes, size_t size)
{
    struct origin origin = numbered_origin(0, false);
    int mode;

    monkey->bytes = bytes;
    monkey->left = size;
    mode = take(monkey, 256);
    origin.wizard = mode % 4 != 3;
    origin.numbered = mode / 4 % 4 != 3;
    origin.options = take_options(monkey);
    for (int i = 0; i < 3; i++)
        origin.dungeon = origin.dungeon << 8 | (origin.seed[i] = take(monkey, 256));
    table_set(&monkey->table, origin);
    monkey->table.improvise = improvise;
}

bool monkey_play(struct monkey *monkey)
{
    /* A wizard starts as a champion, to live long enough to get into trouble. */
    return table_play(&monkey->table, "%s", monkey->table.game.wizard && monkey->table.game.depth == 0 ? "\t" : "");
}
