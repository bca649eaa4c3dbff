#include "scores/journal.h"

#include "protocol/text.h"
#include "protocol/wire.h"
#include "scores/saves.h"
#include <errno.h>
#include <fcntl.h>
#include <sodium/crypto_shorthash.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/*
 * A note is a checksum, a 16-bit size and a body. The checksum is keyed by the note's position, which never repeats,
 * so neither half a note nor one from an earlier lap can pass for whole.
 */
enum { CHECKSUM_SIZE = crypto_shorthash_BYTES, HEADER_SIZE = CHECKSUM_SIZE + 2, NOTE_MAX_SIZE = 1024 };

struct journal {
    uint8_t *ring;
    uint64_t released, position;
};

struct note {
    enum { NOTE_ACCOUNT, NOTE_SAVE, NOTE_INPUTS } kind;
    int64_t id;
    int64_t when;   /* Of an account or a save. */
    int64_t player; /* Of a save. */
    int64_t start;  /* Of inputs. */
    bool flag;      /* The key is exposed, or the dungeon numbered. */
    uint8_t key_hash[KEY_HASH_SIZE];
    int64_t uid; /* -1 for none. */
    char name[NAME_SIZE];
    const uint8_t *bytes; /* The rest: preferences, an origin or inputs. */
    size_t size;
};

static void transfer_note(struct wire *wire, struct note *note)
{
    WIRE_NUMBER(wire, note->kind, NOTE_ACCOUNT, NOTE_INPUTS);
    WIRE_NUMBER(wire, note->id, 1, INT64_MAX);
    if (note->kind == NOTE_INPUTS) {
        WIRE_NUMBER(wire, note->start, 0, UINT32_MAX);
    } else {
        WIRE_NUMBER(wire, note->when, 0, INT64_MAX);
        WIRE_FLAG(wire, note->flag);
    }
    if (note->kind == NOTE_ACCOUNT) {
        wire_bytes(wire, note->key_hash, sizeof note->key_hash);
        WIRE_NUMBER(wire, note->uid, -1, UINT32_MAX);
        WIRE_TEXT(wire, note->name);
    }
    if (note->kind == NOTE_SAVE)
        WIRE_NUMBER(wire, note->player, 1, INT64_MAX);
    if (wire->out) {
        wire_put(wire, note->bytes, note->size);
    } else {
        note->bytes = wire->in + wire->used;
        note->size = wire->size - wire->used;
    }
}

/* The ring is mapped twice over, so that a note can run straight past its end. */
static uint8_t *place(const struct journal *journal, uint64_t position)
{
    return journal->ring + position % JOURNAL_SIZE;
}

static void checksum(uint8_t sum[static CHECKSUM_SIZE], const uint8_t *header, size_t size, uint64_t position)
{
    uint8_t key[crypto_shorthash_KEYBYTES] = {0};

    for (int i = 0; i < 8; i++)
        key[i] = (uint8_t)(position >> 8 * i);
    crypto_shorthash(sum, header + CHECKSUM_SIZE, HEADER_SIZE - CHECKSUM_SIZE + size, key);
}

static bool add(struct journal *journal, struct note *note)
{
    uint8_t *header = place(journal, journal->position);
    struct wire wire = wire_writer(header + HEADER_SIZE, NOTE_MAX_SIZE);

    if (journal_backlog(journal) + HEADER_SIZE + NOTE_MAX_SIZE > JOURNAL_SIZE)
        return false;
    transfer_note(&wire, note);
    if (wire.failed)
        return false;
    header[CHECKSUM_SIZE] = (uint8_t)wire.used;
    header[CHECKSUM_SIZE + 1] = (uint8_t)(wire.used >> 8);
    checksum(header, header, wire.used, journal->position);
    journal->position += HEADER_SIZE + wire.used;
    return true;
}

bool journal_add_account(struct journal *journal, const struct account *account, int64_t now)
{
    struct note note = {NOTE_ACCOUNT,
                        account->id,
                        .when = now,
                        .flag = account->key_exposed,
                        .uid = account->is_local ? (int64_t)account->uid : -1,
                        .bytes = account->preferences,
                        .size = account->preferences_size};

    memcpy(note.key_hash, account->key_hash, sizeof note.key_hash);
    memcpy(note.name, account->name, sizeof note.name);
    return add(journal, &note);
}

bool journal_add_save(struct journal *journal, int64_t id, int64_t player, bool numbered, const uint8_t *origin,
                      size_t size, int64_t now)
{
    return add(journal, &(struct note){NOTE_SAVE, id, .when = now, .player = player, .flag = numbered, .bytes = origin,
                                       .size = size});
}

bool journal_add_inputs(struct journal *journal, int64_t save, uint32_t start, const uint8_t *bytes, size_t size)
{
    return add(journal, &(struct note){NOTE_INPUTS, save, .start = start, .bytes = bytes, .size = size});
}

uint64_t journal_position(const struct journal *journal)
{
    return journal->position;
}

size_t journal_backlog(const struct journal *journal)
{
    return journal->position - journal->released;
}

void journal_release(struct journal *journal, uint64_t end)
{
    journal->released = end;
}

/* Steps past the note, if a whole one is there. */
static bool read_note(const struct journal *journal, uint64_t *position, struct note *note)
{
    const uint8_t *header = place(journal, *position);
    size_t size = header[CHECKSUM_SIZE] | (size_t)header[CHECKSUM_SIZE + 1] << 8;
    struct wire wire = wire_reader(header + HEADER_SIZE, size);
    uint8_t sum[CHECKSUM_SIZE];

    if (size > NOTE_MAX_SIZE)
        return false;
    checksum(sum, header, size, *position);
    if (memcmp(sum, header, sizeof sum) != 0)
        return false;
    *note = (struct note){0};
    transfer_note(&wire, note);
    *position += HEADER_SIZE + size;
    return !wire.failed;
}

static void store_account(struct database *database, const struct note *note)
{
    struct account account = {.id = note->id,
                              .key_exposed = note->flag,
                              .is_local = note->uid >= 0,
                              .uid = (uint32_t)note->uid,
                              .preferences_size = MIN(note->size, PREFERENCES_MAX_SIZE)};

    memcpy(account.key_hash, note->key_hash, sizeof account.key_hash);
    memcpy(account.name, note->name, sizeof account.name);
    memcpy(account.preferences, note->bytes, account.preferences_size);
    accounts_create(database, &account, note->when);
}

struct piece {
    int64_t save;
    uint32_t start, size;
    const uint8_t *bytes;
};

static int compare_pieces(const void *left, const void *right)
{
    const struct piece *a = left, *b = right;

    return a->save != b->save ? (a->save > b->save) - (a->save < b->save)
                              : (a->start > b->start) - (a->start < b->start);
}

/* Each game's keys become one row. */
static void store_inputs(struct database *database, struct piece *pieces, size_t count)
{
    uint8_t joined[4 * NOTE_MAX_SIZE];

    qsort(pieces, count, sizeof *pieces, compare_pieces);
    for (size_t first = 0, i = 0; first < count; first = i) {
        size_t size = 0;

        for (; i < count && pieces[i].save == pieces[first].save && pieces[i].start == pieces[first].start + size &&
               size + pieces[i].size <= sizeof joined;
             i++) {
            memcpy(joined + size, pieces[i].bytes, pieces[i].size);
            size += pieces[i].size;
        }
        saves_add_inputs(database, pieces[first].save, pieces[first].start, joined, size);
    }
}

static uint64_t drained_position(struct database *database)
{
    return (uint64_t)database_number(database, "SELECT position FROM journal");
}

void journal_drain(const struct journal *journal, struct database *database, uint64_t end)
{
    uint64_t position = drained_position(database);
    struct piece *pieces;
    struct note note;
    size_t count = 0;

    if (database_failed(database) || position >= end)
        return;
    if (!(pieces = malloc(((end - position) / HEADER_SIZE + 1) * sizeof *pieces))) {
        database_fail_for_now(database, "out of memory");
        return;
    }
    while (position < end && read_note(journal, &position, &note)) {
        if (note.kind == NOTE_ACCOUNT)
            store_account(database, &note);
        else if (note.kind == NOTE_SAVE)
            saves_create(database, note.id, note.player, note.flag, note.bytes, note.size, note.when);
        else
            pieces[count++] = (struct piece){note.id, note.start, note.size, note.bytes};
    }
    store_inputs(database, pieces, count);
    free(pieces);
    database_run(database, "UPDATE journal SET position = ?", (int64_t)end);
}

static uint8_t *map_ring(const char *path)
{
    int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600), fault;
    uint8_t *ring = MAP_FAILED;

    if (file < 0)
        return NULL;
    /* The blocks are reserved first: on a full disk, a write to a sparse mapping would raise SIGBUS. */
    if ((errno = posix_fallocate(file, 0, JOURNAL_SIZE)) == 0)
        ring = mmap(NULL, 2 * JOURNAL_SIZE, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (ring != MAP_FAILED && mmap(ring + JOURNAL_SIZE, JOURNAL_SIZE, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED,
                                   file, 0) == MAP_FAILED) {
        munmap(ring, 2 * JOURNAL_SIZE);
        ring = MAP_FAILED;
    }
    fault = errno;
    close(file);
    errno = fault;
    return ring == MAP_FAILED ? NULL : ring;
}

struct journal *journal_open(const char *path, struct database *database, char error[static DATABASE_ERROR_SIZE])
{
    struct journal *journal = calloc(1, sizeof *journal);

    if (!journal || !(journal->ring = map_ring(path))) {
        text_copy(error, DATABASE_ERROR_SIZE, strerror(errno));
        free(journal);
        return NULL;
    }
    /* Going on a whole lap later keeps any note that a power cut stranded behind a gap from ever being read. */
    database_begin(database, true);
    journal->released = journal->position = drained_position(database) + JOURNAL_SIZE;
    journal_drain(journal, database, journal->position);
    if (database_commit(database))
        return journal;
    text_copy(error, DATABASE_ERROR_SIZE, database_error(database));
    journal_close(journal);
    return NULL;
}

void journal_close(struct journal *journal)
{
    if (journal)
        munmap(journal->ring, 2 * JOURNAL_SIZE);
    free(journal);
}
