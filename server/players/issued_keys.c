#include "server/players/issued_keys.h"

#include "server/base/log.h"
#include "server/base/memory.h"
#include "server/base/peer.h"
#include <errno.h>
#include <fcntl.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { KEPT_HASH_SIZE = 9 /* More bits than a key has. */, IPV6_SITE_SIZE = 6, SOURCES = 256 };

struct issued_key {
    uint8_t hash[KEPT_HASH_SIZE];
    uint8_t source; /* Tells the addresses of a bucket apart. */
    uint8_t origin, exposed;
    uint32_t serial; /* 0 if the slot is free. */
};

/* Up to `file`, this is the file, in this machine's byte order. Any bytes are valid, so damage only loses keys. */
struct issued_keys {
    uint8_t secret[crypto_shorthash_KEYBYTES]; /* So that no one can pick an address to share another's bucket. */
    uint32_t last_serial;
    struct issued_key slots[ISSUED_BUCKETS * ISSUED_BUCKET_SIZE];
    int file;
    uint8_t first_bytes[ISSUED_BUCKETS * ISSUED_BUCKET_SIZE]; /* Of each slot's hash, packed so as to search fast. */
};

enum { FILE_SIZE = offsetof(struct issued_keys, file) };

/* The file is not mapped: on a full copy-on-write disk, a store to it would raise SIGBUS. */
static bool write_through(const struct issued_keys *issued, const void *field, size_t size)
{
    return pwrite(issued->file, field, size, (const char *)field - (const char *)issued) == (ssize_t)size;
}

static bool load_file(struct issued_keys *issued, const char *path)
{
    int fault;

    issued->file = open(path, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0600);
    if (issued->file < 0 || pread(issued->file, issued, FILE_SIZE, 0) < 0)
        return false;
    if (lseek(issued->file, 0, SEEK_END) == FILE_SIZE)
        return true;
    fault = posix_fallocate(issued->file, 0, FILE_SIZE);
    if (fault != 0) {
        unlink(path); /* Give back what room it did get. */
        close(issued->file);
        issued->file = -1;
    }
    errno = fault;
    return fault == 0;
}

struct issued_keys *issued_keys_open(const char *path)
{
    struct issued_keys *issued = allocate(sizeof *issued);

    if (!load_file(issued, path))
        log_line("cannot use %s (%s): a key that has not taken a turn will not outlast a restart", path,
                 strerror(errno));
    for (int i = 0; i < COUNT_OF(issued->slots); i++)
        issued->first_bytes[i] = issued->slots[i].hash[0];
    if (sodium_is_zero(issued->secret, sizeof issued->secret)) {
        randombytes_buf(issued->secret, sizeof issued->secret);
        write_through(issued, issued->secret, sizeof issued->secret);
    }
    return issued;
}

void issued_keys_close(struct issued_keys *issued)
{
    close(issued->file);
    free(issued);
}

/* Over IPv6, one site may have a whole /48 to come from. */
static void hash_source(const struct issued_keys *issued, const struct peer *peer,
                        uint8_t digest[static crypto_shorthash_BYTES])
{
    if (peer->local)
        crypto_shorthash(digest, (const uint8_t *)&peer->uid, sizeof peer->uid, issued->secret);
    else
        crypto_shorthash(digest, peer->ip.s6_addr, IN6_IS_ADDR_V4MAPPED(&peer->ip) ? sizeof peer->ip : IPV6_SITE_SIZE,
                         issued->secret);
}

/* A free slot; or else the oldest of a source that has more than its share; or else the oldest. */
static struct issued_key *choose_slot(const struct issued_keys *issued, struct issued_key *bucket)
{
    int counts[SOURCES] = {0};
    struct issued_key *chosen = bucket;
    int64_t highest_score = -1;

    for (struct issued_key *slot = bucket; slot < bucket + ISSUED_BUCKET_SIZE; slot++) {
        if (slot->serial == 0)
            return slot;
        counts[slot->source]++;
    }
    for (struct issued_key *slot = bucket; slot < bucket + ISSUED_BUCKET_SIZE; slot++) {
        uint32_t age = issued->last_serial - slot->serial;
        int64_t score = age + (counts[slot->source] > ISSUED_SHARE ? (int64_t)UINT32_MAX : 0);

        if (score > highest_score) {
            highest_score = score;
            chosen = slot;
        }
    }
    return chosen;
}

void issued_keys_add(struct issued_keys *issued, const struct stored_key *key, const struct peer *peer)
{
    uint8_t digest[crypto_shorthash_BYTES];
    struct issued_key *slot;

    hash_source(issued, peer, digest);
    slot = choose_slot(issued, issued->slots + (size_t)(digest[0] % ISSUED_BUCKETS) * ISSUED_BUCKET_SIZE);
    issued->last_serial = MAX(issued->last_serial + 1, 1);
    *slot = (struct issued_key){
        .source = digest[1], .origin = key->origin, .exposed = key->exposed, .serial = issued->last_serial};
    memcpy(slot->hash, key->hash, sizeof slot->hash);
    issued->first_bytes[slot - issued->slots] = slot->hash[0];
    write_through(issued, &issued->last_serial, sizeof issued->last_serial);
    write_through(issued, slot, sizeof *slot);
}

static struct issued_key *find_slot(struct issued_keys *issued, const uint8_t hash[static KEY_HASH_SIZE])
{
    const uint8_t *end = issued->first_bytes + sizeof issued->first_bytes;

    for (const uint8_t *at = issued->first_bytes; at < end; at++) {
        struct issued_key *slot;

        at = memchr(at, hash[0], (size_t)(end - at));
        if (!at)
            break;
        slot = &issued->slots[at - issued->first_bytes];
        if (slot->serial != 0 && memcmp(slot->hash, hash, sizeof slot->hash) == 0)
            return slot;
    }
    return NULL;
}

bool issued_keys_find(struct issued_keys *issued, struct stored_key *key)
{
    const struct issued_key *slot = find_slot(issued, key->hash);

    if (!slot)
        return false;
    key->origin = slot->origin <= ORIGIN_CLIENT || slot->origin == ORIGIN_BOT ? slot->origin : ORIGIN_UNKNOWN;
    key->exposed = slot->exposed;
    return true;
}

void issued_keys_expose(struct issued_keys *issued, const uint8_t hash[static KEY_HASH_SIZE])
{
    struct issued_key *slot = find_slot(issued, hash);

    if (!slot)
        return;
    slot->exposed = true;
    write_through(issued, slot, sizeof *slot);
}

void issued_keys_remove(struct issued_keys *issued, const uint8_t hash[static KEY_HASH_SIZE])
{
    struct issued_key *slot = find_slot(issued, hash);

    if (!slot)
        return;
    *slot = (struct issued_key){0};
    write_through(issued, slot, sizeof *slot);
}
