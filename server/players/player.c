#include "server/players/player.h"

#include "protocol/text.h"
#include "server/base/clock.h"
#include "server/base/file_names.h"
#include "server/base/memory.h"
#include "server/base/runtime.h"
#include "server/database/storage.h"
#include "server/net/address.h"
#include "server/players/issued_keys.h"
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>

/* A player stays in memory for a while, so that a login which read the account before it changed is corrected. */
enum { LINGER_MS = 60 * 1000, MOST_EXPOSURES_WAITING = 10000 };

/* How closely the time of a key's last use is kept, so that most logins write nothing. */
enum { USE_PRECISION_SECONDS = 60 * 60 };

struct players {
    struct runtime *runtime;
    const struct storage *storage;
    struct issued_keys *issued;
    void *stored, *first_keys; /* Trees: of players by id, and of their first keys by hash. */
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
    uint8_t hash[KEY_HASH_SIZE];
    struct account owner; /* Its id is 0 if nothing has changed. */
};

struct key_update {
    struct job job;
    struct players *players;
    int64_t player;
    int count;
    struct stored_key keys[];
};

/* Takes players or bare ids, since the id is the first member of the account, and that of the player. */
static int compare_ids(const void *left, const void *right)
{
    const int64_t *a = left, *b = right;

    return (*a > *b) - (*a < *b);
}

static int compare_hashes(const void *left, const void *right)
{
    return memcmp(left, right, KEY_HASH_SIZE);
}

static void drop_first_keys(struct player *player)
{
    for (int i = 0; i < COUNT_OF(player->first_keys); i++)
        if (player->first_keys[i].player)
            tdelete(&player->first_keys[i], &player->registry->first_keys, compare_hashes);
}

static void destroy(struct player *player)
{
    drop_first_keys(player);
    if (player->account.is_local)
        LIST_REMOVE(player, among_local);
    free(player);
}

struct players *players_new(struct runtime *runtime, const struct storage *storage)
{
    struct players *players = allocate(sizeof *players);

    players->runtime = runtime;
    players->storage = storage;
    players->issued = issued_keys_open(ISSUED_KEYS_FILE);
    TAILQ_INIT(&players->idle);
    return players;
}

static void destroy_node(void *player)
{
    destroy(player);
}

void players_free(struct players *players)
{
    if (!players)
        return;
    tdestroy(players->stored, destroy_node);
    issued_keys_close(players->issued);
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
    struct player **found = tfind(&id, &players->stored, compare_ids);

    return found ? *found : NULL;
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

/* An identity may have been another player's, and revoked since. */
static void add_first_key(struct first_key *entry, struct player *player, const struct stored_key *key)
{
    struct first_key **node;

    memcpy(entry->hash, key->hash, KEY_HASH_SIZE);
    node = require(tsearch(entry, &player->registry->first_keys, compare_hashes));
    (*node)->player = NULL;
    *node = entry;
    entry->player = player;
}

static struct player *create_visitor(struct players *players, const struct account *account,
                                     const struct stored_key *key)
{
    struct player *player = create(players, account, preferences_default());
    struct key_list *keys = &player->account.keys;

    memcpy(player->account.key_hash, key->hash, KEY_HASH_SIZE);
    player->account.roles = key->origin == ORIGIN_BOT ? ACCOUNT_BOT : 0;
    keys->all[keys->count++] = *key;
    for (int i = 0; i < keys->count; i++) {
        keys->all[i].created = keys->all[i].used = time(NULL);
        add_first_key(&player->first_keys[i], player, &keys->all[i]);
    }
    return player;
}

struct player *player_new_visitor(struct players *players, const struct account *account, const struct stored_key *key,
                                  const struct peer *peer)
{
    issued_keys_add(players->issued, key, peer);
    return create_visitor(players, account, key);
}

struct player *player_new_guest(struct players *players, const struct stored_key *key)
{
    struct player *player = create_visitor(players, &(struct account){0}, key);

    player_store(player);
    return player;
}

static struct player *find_by_first_key(struct players *players, const uint8_t hash[static KEY_HASH_SIZE])
{
    struct first_key **found = tfind(hash, &players->first_keys, compare_hashes);

    return found ? (*found)->player : NULL;
}

struct player *player_by_first_key(struct players *players, const uint8_t hash[static KEY_HASH_SIZE])
{
    struct player *player = find_by_first_key(players, hash);

    return player && !player->deleted && keys_find(&player->account.keys, hash) ? player_hold(player) : NULL;
}

struct player *player_by_issued_key(struct players *players, const uint8_t hash[static KEY_HASH_SIZE])
{
    struct stored_key key = {0};

    memcpy(key.hash, hash, KEY_HASH_SIZE);
    if (find_by_first_key(players, hash) || !issued_keys_find(players->issued, &key))
        return NULL;
    return create_visitor(players, &(struct account){0}, &key);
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
    player->holders--;
    if (player->holders > 0)
        return;
    player->registry->held--;
    if (player_is_stored(player)) {
        player->released_at = clock_ms();
        TAILQ_INSERT_TAIL(&player->registry->idle, player, among_idle);
    } else {
        destroy(player);
    }
}

static void submit_key_update(const struct player *player, const struct stored_key *keys, int count, struct job job)
{
    size_t size = (size_t)count * sizeof *keys;
    struct key_update *update = allocate(sizeof *update + size);

    *update = (struct key_update){job, player->registry, player->account.id, count};
    memcpy(update->keys, keys, size);
    if (count > 1) /* A newcomer's identity is not in the journal, so it must not wait. */
        db_writer_submit(player->registry->storage->writer, &update->job);
    else
        db_writer_submit_later(player->registry->storage->writer, &update->job);
}

static void write_first_keys(struct job *job, struct database *database)
{
    const struct key_update *update = CONTAINER_OF(job, struct key_update, job);

    for (int i = 0; i < update->count; i++)
        keys_add(database, update->player, &update->keys[i], NULL);
}

static void on_first_keys_written(struct job *job)
{
    struct key_update *update = CONTAINER_OF(job, struct key_update, job);

    for (int i = 0; i < update->count; i++)
        if (!key_is_identity(&update->keys[i]))
            issued_keys_remove(update->players->issued, update->keys[i].hash);
    free(update);
}

/* The journal takes the play key at once. Where it was issued, and any identity, follow with the next commit. */
void player_store(struct player *player)
{
    struct account *account = &player->account;

    if (player_is_stored(player))
        return;
    if (player->came_from)
        address_spend(player->came_from, ALLOW_GUEST, 1);
    preferences_pack(&player->preferences, account);
    account->key_exposed = keys_find(&account->keys, account->key_hash)->exposed;
    account->uid_settled = true;
    db_writer_add_account(player->registry->storage->writer, account);
    require(tsearch(player, &player->registry->stored, compare_ids));
    submit_key_update(player, account->keys.all, account->keys.count,
                      (struct job){.run = write_first_keys, .done = on_first_keys_written, .retry = true});
}

static struct stored_key *find_key(struct player *player, const uint8_t hash[static KEY_HASH_SIZE])
{
    struct key_list *keys = &player->account.keys;
    const struct stored_key *key = keys_find(keys, hash);

    return key ? &keys->all[key - keys->all] : NULL;
}

static void write_use(struct job *job, struct database *database)
{
    const struct key_update *update = CONTAINER_OF(job, struct key_update, job);

    keys_note_use(database, update->player, update->keys[0].hash, update->keys[0].used);
}

static void on_use_written(struct job *job)
{
    free(CONTAINER_OF(job, struct key_update, job));
}

void player_note_key_used(struct player *player, const uint8_t hash[static KEY_HASH_SIZE])
{
    struct stored_key *key = find_key(player, hash);
    int64_t now = time(NULL);

    if (!player_is_stored(player) || now - key->used < USE_PRECISION_SECONDS)
        return;
    if (key->origin == ORIGIN_UNKNOWN) /* A crash may have come before on_first_keys_written(). */
        issued_keys_remove(player->registry->issued, hash);
    key->used = now;
    submit_key_update(player, key, 1, (struct job){.run = write_use, .done = on_use_written});
}

static void note_exposed(struct player *player, const uint8_t hash[static KEY_HASH_SIZE])
{
    struct stored_key *key = find_key(player, hash);

    if (key)
        key->exposed = true;
}

static void write_exposure(struct job *job, struct database *database)
{
    struct exposure *exposure = CONTAINER_OF(job, struct exposure, job);

    exposure->owner.id = keys_expose(database, exposure->hash);
    if (exposure->owner.id)
        accounts_find_by_id(database, exposure->owner.id, &exposure->owner);
}

/* The owner is brought into memory, so that a login which read the account before this still meets it. */
static void on_exposed(struct job *job)
{
    struct exposure *exposure = CONTAINER_OF(job, struct exposure, job);
    struct players *players = exposure->players;

    if (job->succeeded && exposure->owner.id) {
        struct player *player = player_from_account(players, &exposure->owner);

        note_exposed(player, exposure->hash);
        player_release(player);
    }
    players->exposures--;
    free(exposure);
}

static void submit_exposure(struct players *players, const uint8_t hash[static KEY_HASH_SIZE], bool retry)
{
    struct exposure *exposure = allocate(sizeof *exposure);

    players->exposures++;
    *exposure = (struct exposure){{.run = write_exposure, .done = on_exposed, .retry = retry}, .players = players};
    memcpy(exposure->hash, hash, KEY_HASH_SIZE);
    db_writer_submit(players->storage->writer, &exposure->job);
}

/* While the disk fails, only so many are kept to be tried again. */
void players_expose_key(struct players *players, const uint8_t hash[static KEY_HASH_SIZE])
{
    struct player *newcomer = find_by_first_key(players, hash);

    if (newcomer)
        note_exposed(newcomer, hash);
    issued_keys_expose(players->issued, hash);
    submit_exposure(players, hash, players->exposures < MOST_EXPOSURES_WAITING);
}

void player_expose_key(struct player *player, const uint8_t hash[static KEY_HASH_SIZE])
{
    if (find_key(player, hash)->exposed)
        return;
    note_exposed(player, hash);
    submit_exposure(player->registry, hash, true);
}

void player_update_credentials(struct player *player, const struct account *account)
{
    player->account.keys = account->keys;
    memcpy(player->account.password, account->password, PASSWORD_HASH_SIZE);
    player->account.probation = account->probation;
    player->account.uid_settled = account->uid_settled;
}

static void publish_renaming(const struct player *player)
{
    events_publish(&player->registry->runtime->events,
                   (struct server_event){ON_PLAYER_RENAMED, .player = player->account.id});
}

void player_forget(struct player *player)
{
    player->deleted = true;
    player_update_credentials(player, &(struct account){0});
    publish_renaming(player);
}

void player_take_name(struct player *player, const char *name)
{
    struct player *user;

    LIST_FOREACH (user, &player->registry->local, among_local)
        if (!player_is_stored(user) && strcasecmp(user->account.name, name) == 0)
            user->account.name[0] = '\0';
    text_copy(player->account.name, NAME_SIZE, name);
    publish_renaming(player);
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
