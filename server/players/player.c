#include "server/players/player.h"

#include "server/core/clock.h"
#include "server/core/log.h"
#include "server/core/storage.h"
#include "server/net/address.h"
#include "server/server.h"
#include <search.h>
#include <stdlib.h>

/* A login that read the account a moment ago must still find the newer truth here. */
enum { LINGER_MS = 60 * 1000 };

struct players {
    struct server *server;
    void *tree; /* Of the stored ones, by id. */
    int held;
    TAILQ_HEAD(, player) idle; /* Longest first. */
};

struct account_update {
    struct task task;
    struct account account;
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
    for (struct player *player = TAILQ_FIRST(&players->idle), *next;
         player && clock_ms() - player->released_at > LINGER_MS; player = next) {
        next = TAILQ_NEXT(player, among_idle);
        TAILQ_REMOVE(&players->idle, player, among_idle);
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
        TAILQ_REMOVE(&player->registry->idle, player, among_idle);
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
        TAILQ_INSERT_TAIL(&player->registry->idle, player, among_idle);
    } else {
        free(player);
    }
}

void player_store(struct player *player)
{
    if (player_is_stored(player))
        return;
    if (player->came_from)
        address_spend(player->came_from, ALLOW_GUEST, 1);
    preferences_pack(&player->preferences, &player->account);
    storage_add_account(player->registry->server->storage, &player->account);
    require(tsearch(player, &player->registry->tree, compare));
}

static void write_preferences(struct task *task, struct database *database)
{
    const struct account *account = &CONTAINER_OF(task, struct account_update, task)->account;

    accounts_set_preferences(database, account->id, account->preferences, account->preferences_size);
}

static void write_exposure(struct task *task, struct database *database)
{
    const struct account *account = &CONTAINER_OF(task, struct account_update, task)->account;

    accounts_expose_key(database, account->key_hash);
}

static void submit_update(struct player *player, enum task_kind kind, void (*run)(struct task *, struct database *))
{
    struct account_update *update = allocate(sizeof *update);

    *update = (struct account_update){{.kind = kind, .run = run}, player->account};
    storage_submit(player->registry->server->storage, &update->task);
}

void player_expose_key(struct player *player)
{
    if (!player->account.key_exposed)
        submit_update(player, TASK_INSISTENT, write_exposure);
    player->account.key_exposed = true;
}

void player_save_preferences(struct player *player)
{
    if (!player_is_stored(player))
        return;
    preferences_pack(&player->preferences, &player->account);
    submit_update(player, TASK_WRITE, write_preferences);
}
