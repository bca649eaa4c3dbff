#include "server/players/player.h"

#include "protocol/text.h"
#include "server/core/clock.h"
#include "server/core/log.h"
#include "server/core/storage.h"
#include "server/net/address.h"
#include "server/server.h"
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* A login that read the account a moment ago must still find the newer truth here. */
enum { LINGER_MS = 60 * 1000, MOST_EXPOSURES_WAITING = 10000 };

struct players {
    struct server *server;
    void *tree; /* Of the stored ones, by id. */
    int held, exposures;
    TAILQ_HEAD(, player) visitors;
    TAILQ_HEAD(, player) idle; /* Longest first. */
};

struct preferences_update {
    struct task task;
    struct account account;
};

struct exposure {
    struct task task;
    struct players *players;
    uint8_t hash[KEY_HASH_SIZE];
    int64_t player;
};

/* A player begins with an id. */
static int compare(const void *left, const void *right)
{
    const int64_t *a = left, *b = right;

    return (*a > *b) - (*a < *b);
}

struct players *players_new(struct server *server)
{
    struct players *players = allocate(sizeof *players);

    players->server = server;
    TAILQ_INIT(&players->idle);
    TAILQ_INIT(&players->visitors);
    return players;
}

void players_free(struct players *players)
{
    if (players)
        tdestroy(players->tree, free);
    free(players);
}

void players_tick(struct players *players)
{
    if (storage_is_failing(players->server->storage)) /* The disk does not know what they know. */
        return;
    for (struct player *player = TAILQ_FIRST(&players->idle), *next;
         player && clock_ms() - player->released_at > LINGER_MS; player = next) {
        next = TAILQ_NEXT(player, link);
        TAILQ_REMOVE(&players->idle, player, link);
        tdelete(player, &players->tree, compare);
        free(player);
    }
}

bool players_are_held(const struct players *players)
{
    return players->held > 0;
}

struct player *players_find(struct players *players, int64_t id)
{
    struct player **found = tfind(&id, &players->tree, compare);

    return found ? *found : NULL;
}

static struct player *create(struct players *players, struct preferences preferences)
{
    struct player *player = allocate(sizeof *player);

    *player = (struct player){.preferences = preferences, .registry = players, .holders = 1};
    players->held++;
    return player;
}

struct player *player_new_visitor(struct players *players, struct address *address)
{
    struct player *player = create(players, preferences_default());

    player->came_from = address;
    TAILQ_INSERT_TAIL(&players->visitors, player, link);
    return player;
}

struct player *player_from_account(struct players *players, const struct account *account)
{
    struct player *player = players_find(players, account->id);

    if (player)
        return player_hold(player);
    player = create(players, preferences_unpack(account));
    player->account = *account;
    require(tsearch(player, &players->tree, compare));
    return player;
}

struct player *player_hold(struct player *player)
{
    if (player->holders++ == 0) {
        TAILQ_REMOVE(&player->registry->idle, player, link);
        player->registry->held++;
    }
    return player;
}

void player_release(struct player *player)
{
    if (--player->holders > 0)
        return;
    player->registry->held--;
    if (player_is_stored(player)) {
        player->released_at = clock_ms();
        TAILQ_INSERT_TAIL(&player->registry->idle, player, link);
    } else {
        TAILQ_REMOVE(&player->registry->visitors, player, link);
        free(player);
    }
}

void player_store(struct player *player)
{
    if (player_is_stored(player))
        return;
    TAILQ_REMOVE(&player->registry->visitors, player, link);
    if (player->came_from)
        address_spend(player->came_from, ALLOW_GUEST, 1);
    preferences_pack(&player->preferences, &player->account);
    storage_add_account(player->registry->server->storage, &player->account);
    require(tsearch(player, &player->registry->tree, compare));
}

static void write_preferences(struct task *task, struct database *database)
{
    const struct account *account = &CONTAINER_OF(task, struct preferences_update, task)->account;

    accounts_set_preferences(database, account->id, account->preferences, account->preferences_size);
}

static void write_exposure(struct task *task, struct database *database)
{
    struct exposure *exposure = CONTAINER_OF(task, struct exposure, task);

    exposure->player = accounts_expose_key(database, exposure->hash);
}

static void note_exposure(struct player *player, const struct exposure *exposure)
{
    if (player && memcmp(player->account.key_hash, exposure->hash, KEY_HASH_SIZE) == 0)
        player->account.key_exposed = true;
}

static void on_exposed(struct task *task)
{
    struct exposure *exposure = CONTAINER_OF(task, struct exposure, task);
    struct players *players = exposure->players;
    struct player *visitor;

    note_exposure(players_find(players, exposure->player), exposure);
    TAILQ_FOREACH (visitor, &players->visitors, link)
        note_exposure(visitor, exposure);
    players->exposures--;
    free(exposure);
}

/* They wait for a failing disk, but not without number. */
void players_expose_key(struct players *players, const uint8_t hash[static KEY_HASH_SIZE])
{
    struct exposure *exposure = allocate(sizeof *exposure);
    enum task_kind kind = players->exposures++ < MOST_EXPOSURES_WAITING ? TASK_INSISTENT : TASK_WRITE;

    *exposure = (struct exposure){{.kind = kind, .run = write_exposure, .done = on_exposed}, .players = players};
    memcpy(exposure->hash, hash, KEY_HASH_SIZE);
    storage_submit(players->server->storage, &exposure->task);
}

void player_take_name(struct player *player, const char *name)
{
    struct player *visitor;

    TAILQ_FOREACH (visitor, &player->registry->visitors, link)
        if (strcasecmp(visitor->account.name, name) == 0)
            visitor->account.name[0] = '\0';
    text_copy(player->account.name, NAME_SIZE, name);
}

void player_save_preferences(struct player *player)
{
    struct preferences_update *update;

    if (!player_is_stored(player))
        return;
    preferences_pack(&player->preferences, &player->account);
    update = allocate(sizeof *update);
    *update = (struct preferences_update){{.kind = TASK_WRITE, .run = write_preferences}, player->account};
    storage_submit(player->registry->server->storage, &update->task);
}
