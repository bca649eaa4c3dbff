#include "scores/keys.h"

#include <string.h>

#define HASH(hash) sql_blob(hash, KEY_HASH_SIZE)

/* The first key of player ?1, with the columns of `keys`. Once it is revoked, something shorter takes its place. */
#define FIRST_KEY \
    "SELECT key_hash, 0, key_exposed, 0, created, 0 FROM players WHERE id = ?1 AND length(key_hash) = 32" \
    " AND NOT EXISTS (SELECT 1 FROM keys WHERE hash = key_hash)"
#define KEY_COLUMNS "hash, origin, exposed, by_password, created, used"
_Static_assert(KEY_HASH_SIZE == 32 && ORIGIN_UNKNOWN == 0, "they are spelt out in FIRST_KEY");

const struct stored_key *keys_find(const struct key_list *keys, const uint8_t hash[static KEY_HASH_SIZE])
{
    for (const struct stored_key *key = keys->all; key < keys->all + keys->count; key++)
        if (memcmp(key->hash, hash, KEY_HASH_SIZE) == 0)
            return key;
    return NULL;
}

void keys_read(struct database *database, int64_t player, struct key_list *keys)
{
    sqlite3_stmt *row = database_query(database,
                                       "SELECT " KEY_COLUMNS " FROM keys WHERE player = ?1 AND revoked = 0"
                                       " AND length(hash) = 32 UNION ALL " FIRST_KEY " ORDER BY 5, 2 LIMIT ?2",
                                       player, MOST_KEYS_HELD);

    keys->count = 0;
    while (database_step(database, row)) {
        struct stored_key *key = &keys->all[keys->count++];
        int origin = sqlite3_column_int(row, 1);

        *key = (struct stored_key){.origin = origin > 0 && origin < ORIGIN_COUNT ? origin : ORIGIN_UNKNOWN,
                                   .exposed = sqlite3_column_int(row, 2),
                                   .by_password = sqlite3_column_int(row, 3),
                                   .created = sqlite3_column_int64(row, 4),
                                   .used = sqlite3_column_int64(row, 5)};
        memcpy(key->hash, sqlite3_column_blob(row, 0), KEY_HASH_SIZE);
    }
}

struct key_owner keys_owner(struct database *database, const uint8_t hash[static KEY_HASH_SIZE])
{
    sqlite3_stmt *row = database_query(database,
                                       "SELECT player, revoked FROM keys WHERE hash = ?1"
                                       " UNION ALL SELECT id, 0 FROM players WHERE key_hash = ?1 ORDER BY 2 DESC",
                                       HASH(hash));

    if (!database_step(database, row))
        return (struct key_owner){0};
    return (struct key_owner){sqlite3_column_int64(row, 0), sqlite3_column_int64(row, 1)};
}

static void copy_first_key(struct database *database, int64_t player)
{
    database_run(database, "INSERT INTO keys (player, " KEY_COLUMNS ") SELECT ?1, * FROM (" FIRST_KEY ")", player);
}

void keys_add(struct database *database, int64_t player, const struct stored_key *key, const uint8_t *parent)
{
    database_run(database, "DELETE FROM keys WHERE hash = ? AND revoked", HASH(key->hash));
    database_run(database,
                 "INSERT OR IGNORE INTO keys (player, " KEY_COLUMNS ", parent)"
                 " SELECT id, ?, ?, ?, ?, ?, ?, ? FROM players WHERE id = ?",
                 HASH(key->hash), (int)key->origin, key->exposed, key->by_password, key->created, key->used,
                 parent ? HASH(parent) : sql_null(), player);
    if (key->origin == ORIGIN_UNIX_USER)
        database_run(database, "UPDATE players SET uid_settled = 1 WHERE id = ?", player);
}

int keys_count_children(struct database *database, int64_t player, const uint8_t parent[static KEY_HASH_SIZE])
{
    return (int)database_number(database, "SELECT count(*) FROM keys WHERE player = ? AND parent = ? AND revoked = 0",
                                player, HASH(parent));
}

int64_t keys_expose(struct database *database, const uint8_t hash[static KEY_HASH_SIZE])
{
    int changed = database_run(database, "UPDATE keys SET exposed = 1 WHERE hash = ? AND NOT exposed", HASH(hash));

    changed +=
        database_run(database, "UPDATE players SET key_exposed = 1 WHERE key_hash = ? AND NOT key_exposed", HASH(hash));
    return changed > 0 ? keys_owner(database, hash).player : 0;
}

static void expose_each(struct database *database, struct database *later, sqlite3_stmt *row)
{
    while (database_step(later, row))
        if (sqlite3_column_bytes(row, 0) == KEY_HASH_SIZE)
            keys_expose(database, sqlite3_column_blob(row, 0));
    database_forget_failure(later);
}

void keys_expose_as_in(struct database *database, struct database *later)
{
    expose_each(database, later, database_query(later, "SELECT key_hash FROM players WHERE key_exposed"));
    expose_each(database, later, database_query(later, "SELECT hash FROM keys WHERE exposed OR revoked"));
}

void keys_note_use(struct database *database, int64_t player, const uint8_t hash[static KEY_HASH_SIZE], int64_t now)
{
    copy_first_key(database, player);
    database_run(database, "UPDATE keys SET used = ? WHERE hash = ? AND player = ?", now, HASH(hash), player);
}

/*
 * The limit on revoked keys is for each kind, not for all together, so that whoever has the password cannot push out
 * an older key by making and revoking others.
 */
static void tidy_revoked(struct database *database, int64_t player)
{
    database_run(database,
                 "UPDATE players SET key_hash = randomblob(16) WHERE id = ?"
                 " AND EXISTS (SELECT 1 FROM keys WHERE hash = key_hash AND revoked)",
                 player);
    database_run(database,
                 "DELETE FROM keys WHERE hash IN (SELECT hash FROM ("
                 "  SELECT hash, row_number() OVER (PARTITION BY origin, by_password ORDER BY revoked DESC) AS place"
                 "  FROM keys WHERE player = ? AND revoked) WHERE place > ?)",
                 player, MOST_KEYS_HELD);
}

#define REVOKE "UPDATE keys SET revoked = ? WHERE player = ? AND revoked = 0"

void keys_revoke(struct database *database, int64_t player, const uint8_t hash[static KEY_HASH_SIZE], int64_t now)
{
    copy_first_key(database, player);
    database_run(database, REVOKE " AND hash = ?", now, player, HASH(hash));
    tidy_revoked(database, player);
}

void keys_revoke_children(struct database *database, int64_t player, const uint8_t parent[static KEY_HASH_SIZE],
                          const uint8_t spared[static KEY_HASH_SIZE], int64_t now)
{
    database_run(database, REVOKE " AND parent = ? AND hash != ?", now, player, HASH(parent), HASH(spared));
    tidy_revoked(database, player);
}

void keys_revoke_by_password(struct database *database, int64_t player, int64_t now)
{
    database_run(database, REVOKE " AND by_password", now, player);
    tidy_revoked(database, player);
}

void keys_revoke_all(struct database *database, int64_t player, int64_t now)
{
    copy_first_key(database, player);
    database_run(database, REVOKE, now, player);
    database_run(database, "UPDATE players SET uid_settled = 1 WHERE id = ?", player);
    tidy_revoked(database, player);
}
