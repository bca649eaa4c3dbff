#include "server/players/player.h"

#include "protocol/text.h"
#include "server/base/clock.h"
#include "server/base/memory.h"
#include "server/base/runtime.h"
#include "server/database/storage.h"
#include "server/net/address.h"
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* A player stays in memory for a while, so that a login which read the account before it changed is corrected. */
enum { LINGER_MS = 60 * 1000, MOST_EXPOSURES_WAITING = 10000 };

struct players {
    struct runtime *runtime;
    const struct storage *storage;
    void *stored, *visitors; /* Trees: by id, and by play key. */
    int held, exposures;
    TAILQ_HEAD(, player) idle; /* Of the stored ones, longest first. */
    LIST_HEAD(, player) local; /* Users of this machine, stored or not. */
};

struct preferences_update {
    struct job job;
    struct player *player;
    struct account account;
};

struct exposure {
    struct job job;
    struct players *players;
    struct account owner; /* Only the key, and then the id if it has one. */
};

/* The trees hold players, whose first member is their account. */
static int compare_ids(const void *left, const void *right)
{
    const struct account *a = left, *b = right;

    return (a->id > b->id) - (a->id < b->id);
}

static int compare_keys(const void *left, const void *right)
{
    const struct account *a = left, *b = right;

    return memcmp(a->key_hash, b->key_hash, KEY_HASH_SIZE);
}

static struct player *find(void *const *tree, const struct account *like, comparison_fn_t compare)
{
    struct player **found = tfind(like, tree, compare);

    return found ? *found : NULL;
}

static void destroy(struct player *player)
{
    if (player->account.is_local)
        LIST_REMOVE(player, among_local);
    free(player);
}

struct players *players_new(struct runtime *runtime, const struct storage *storage)
{
    struct players *players = allocate(sizeof *players);

    players->runtime = runtime;
    players->storage = storage;
    TAILQ_INIT(&players->idle);
    return players;
}

void players_free(struct players *players)
{
    if (players)
        tdestroy(players->stored, free);
    free(players);
}

void players_tick(struct players *players)
{
    if (db_writer_is_failing(players->storage->writer)) /* Their latest changes are not on the disk. */
        return;
    for (struct player *player = TAILQ_FIRST(&players->idle), *next;
         player && clock_ms() - player->released_at > LINGER_MS; player = next) {
        next = TAILQ_NEXT(player, among_idle);
        TAILQ_REMOVE(&players->idle, player, among_idle);
        tdelete(player, &players->stored, compare_ids);
        destroy(player);
    }
}

bool players_are_held(const struct players *players)
{
    return players->held > 0;
}

struct player *players_find(struct players *players, int64_t id)
{
    return find(&players->stored, &(struct account){.id = id}, compare_ids);
}

struct player *players_find_local(struct players *players, uid_t uid)
{
    struct player *player;

    LIST_FOREACH (player, &players->local, among_local)
        if (player->account.uid == uid && !player->deleted)
            break;
    return player;
}

static struct player *create(struct players *players, const struct account *account, struct preferences preferences)
{
    struct player *player = allocate(sizeof *player);

    *player = (struct player){*account, preferences, .registry = players, .holders = 1};
    if (account->is_local)
        LIST_INSERT_HEAD(&players->local, player, among_local);
    players->held++;
    return player;
}

struct player *player_new_visitor(struct players *players, const struct account *account, struct address *address)
{
    struct player *player = create(players, account, preferences_default());

    player->came_from = address;
    require(tsearch(player, &players->visitors, compare_keys));
    return player;
}

struct player *player_from_account(struct players *players, const struct account *account)
{
    struct player *player = players_find(players, account->id);

    if (player)
        return player_hold(player);
    player = create(players, account, preferences_unpack(account));
    require(tsearch(player, &players->stored, compare_ids));
    return player;
}

struct player *player_hold(struct player *player)
{
    player->holders++;
    if (player->holders == 1) {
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
        tdelete(player, &player->registry->visitors, compare_keys);
        destroy(player);
    }
}

void player_store(struct player *player)
{
    if (player_is_stored(player))
        return;
    tdelete(player, &player->registry->visitors, compare_keys);
    if (player->came_from)
        address_spend(player->came_from, ALLOW_GUEST, 1);
    preferences_pack(&player->preferences, &player->account);
    db_writer_add_account(player->registry->storage->writer, &player->account);
    require(tsearch(player, &player->registry->stored, compare_ids));
}

static void write_exposure(struct job *job, struct database *database)
{
    struct exposure *exposure = CONTAINER_OF(job, struct exposure, job);

    exposure->owner.id = accounts_expose_key(database, exposure->owner.key_hash);
}

static void note_exposure(struct player *player, const struct exposure *exposure)
{
    if (player && compare_keys(player, &exposure->owner) == 0)
        player->account.key_exposed = true;
}

static void on_exposed(struct job *job)
{
    struct exposure *exposure = CONTAINER_OF(job, struct exposure, job);
    struct players *players = exposure->players;

    note_exposure(players_find(players, exposure->owner.id), exposure);
    note_exposure(find(&players->visitors, &exposure->owner, compare_keys), exposure);
    players->exposures--;
    free(exposure);
}

/* While the disk fails, only so many are kept to be tried again. */
void players_expose_key(struct players *players, const uint8_t hash[static KEY_HASH_SIZE])
{
    struct exposure *exposure = allocate(sizeof *exposure);
    bool retry = players->exposures < MOST_EXPOSURES_WAITING;

    players->exposures++;
    *exposure = (struct exposure){{.run = write_exposure, .done = on_exposed, .retry = retry}, .players = players};
    memcpy(exposure->owner.key_hash, hash, KEY_HASH_SIZE);
    db_writer_submit(players->storage->writer, &exposure->job);
}

void player_take_name(struct player *player, const char *name)
{
    struct player *user;

    LIST_FOREACH (user, &player->registry->local, among_local)
        if (!player_is_stored(user) && strcasecmp(user->account.name, name) == 0)
            user->account.name[0] = '\0';
    text_copy(player->account.name, NAME_SIZE, name);
}

static void write_preferences(struct job *job, struct database *database)
{
    const struct account *account = &CONTAINER_OF(job, struct preferences_update, job)->account;

    accounts_set_preferences(database, account->id, account->preferences, account->preferences_size);
}

static void on_preferences_written(struct job *job)
{
    struct preferences_update *update = CONTAINER_OF(job, struct preferences_update, job);
    struct player *player = update->player;
    struct players *players = player->registry;

    if (!job->succeeded)
        events_publish(&players->runtime->events,
                       (struct server_event){ON_PREFERENCES_UNSAVED, .player = player->account.id});
    if (!job->succeeded && !job->damaged) {
        job->retry = true;
        db_writer_submit(players->storage->writer, job);
        return;
    }
    free(update);
    player->saving_preferences = false;
    if (player->preferences_changed)
        player_save_preferences(player);
    player_release(player);
}

/* One write at a time, so that a player who keeps changing them cannot fill the writer's queue. */
void player_save_preferences(struct player *player)
{
    struct preferences_update *update;

    if (!player_is_stored(player))
        return;
    player->preferences_changed = player->saving_preferences;
    if (player->saving_preferences)
        return;
    player->saving_preferences = true;
    preferences_pack(&player->preferences, &player->account);
    update = allocate(sizeof *update);
    *update = (struct preferences_update){{.run = write_preferences,
                                           .done = on_preferences_written,
                                           .purpose = "store the options of player",
                                           .subject = player->account.id},
                                          player_hold(player),
                                          player->account};
    db_writer_submit(player->registry->storage->writer, &update->job);
}
