/*
 * The hashes of the keys lately shown to visitors of whom nothing else is stored. It is a file of a fixed size, with a
 * copy in memory. A key outlives the process at once, unless the disk is too full to take it.
 */
#ifndef SERVER_PLAYERS_ISSUED_KEYS_H
#define SERVER_PLAYERS_ISSUED_KEYS_H

#include "scores/keys.h"

/* An address writes to one bucket. Once that is full, it pushes out no one else's keys beyond its share. */
enum { ISSUED_BUCKETS = 128, ISSUED_BUCKET_SIZE = 512, ISSUED_SHARE = ISSUED_BUCKET_SIZE / 4 };

struct issued_keys;
struct peer;

/* If the file cannot be had, as on a full disk, it logs that, and the keys last until the server stops. */
struct issued_keys *issued_keys_open(const char *path);
void issued_keys_close(struct issued_keys *issued);

void issued_keys_add(struct issued_keys *issued, const struct stored_key *key, const struct peer *peer);
/* Looks for `key->hash`, and fills in its origin and whether it is exposed. */
bool issued_keys_find(struct issued_keys *issued, struct stored_key *key);
void issued_keys_expose(struct issued_keys *issued, const uint8_t hash[static KEY_HASH_SIZE]);
void issued_keys_remove(struct issued_keys *issued, const uint8_t hash[static KEY_HASH_SIZE]);

#endif
