#include "scores/notes.h"

#include "protocol/common.h"
#include "protocol/wire.h"
#include "scores/saves.h"
#include <sodium/crypto_shorthash.h>
#include <stdlib.h>
#include <string.h>

/*
 * A note is a checksum, a 16-bit size and a body. The checksum is keyed by the note's position, which never repeats,
 * so neither half a note nor one from an earlier lap of the journal can pass for whole.
 */
enum { CHECKSUM_SIZE = crypto_shorthash_BYTES, MOST_JOINED_BYTES = 4096 };

static void transfer_note(struct wire *wire, struct note *note)
{
    WIRE_NUMBER(wire, note->kind, NOTE_ACCOUNT, NOTE_BOT_PLAYED);
    WIRE_NUMBER(wire, note->id, 0, INT64_MAX);
    if (note->kind == NOTE_INPUTS) {
        WIRE_NUMBER(wire, note->start, 0, UINT32_MAX);
    } else {
        WIRE_NUMBER(wire, note->when, 0, INT64_MAX);
    }
    if (note->kind == NOTE_ACCOUNT) {
        WIRE_NUMBER(wire, note->traits, 0, TRAIT_KEY_EXPOSED | TRAIT_BOT);
        wire_bytes(wire, note->key_hash, sizeof note->key_hash);
        WIRE_NUMBER(wire, note->uid, -1, UINT32_MAX);
        WIRE_TEXT(wire, note->name);
    }
    if (note->kind == NOTE_SAVE) {
        WIRE_NUMBER(wire, note->mode, 0, MODE_LAST);
        WIRE_NUMBER(wire, note->player, 1, INT64_MAX);
    }
    if (wire->out) {
        wire_put(wire, note->bytes, note->size);
    } else {
        note->bytes = wire->in + wire->used;
        note->size = wire->size - wire->used;
    }
}

static void checksum(uint8_t sum[static CHECKSUM_SIZE], const uint8_t *header, size_t body_size, uint64_t position)
{
    uint8_t key[crypto_shorthash_KEYBYTES] = {0};

    for (int i = 0; i < 8; i++)
        key[i] = (uint8_t)(position >> 8 * i);
    crypto_shorthash(sum, header + CHECKSUM_SIZE, NOTE_HEADER_SIZE - CHECKSUM_SIZE + body_size, key);
}

size_t note_pack(const struct note *note, uint64_t position, uint8_t *bytes, size_t most)
{
    struct wire wire = wire_writer(bytes + NOTE_HEADER_SIZE, most - NOTE_HEADER_SIZE);
    struct note copy = *note;

    transfer_note(&wire, &copy);
    if (wire.failed)
        return 0;
    bytes[CHECKSUM_SIZE] = (uint8_t)wire.used;
    bytes[CHECKSUM_SIZE + 1] = (uint8_t)(wire.used >> 8);
    checksum(bytes, bytes, wire.used, position);
    return NOTE_HEADER_SIZE + wire.used;
}

/* Returns its size, or 0 if no whole note begins there. `note` points into `bytes`. */
static size_t note_unpack(struct note *note, uint64_t position, const uint8_t *bytes, size_t most)
{
    uint8_t sum[CHECKSUM_SIZE];
    struct wire wire;
    size_t body_size;

    if (most < NOTE_HEADER_SIZE)
        return 0;
    body_size = bytes[CHECKSUM_SIZE] | (size_t)bytes[CHECKSUM_SIZE + 1] << 8;
    if (NOTE_HEADER_SIZE + body_size > MIN(most, NOTE_MAX_SIZE))
        return 0;
    checksum(sum, bytes, body_size, position);
    if (memcmp(sum, bytes, sizeof sum) != 0)
        return 0;
    *note = (struct note){0};
    wire = wire_reader(bytes + NOTE_HEADER_SIZE, body_size);
    transfer_note(&wire, note);
    return wire.failed ? 0 : NOTE_HEADER_SIZE + body_size;
}

static void store_account(const struct note *note, struct database *database)
{
    struct account account = {.id = note->id,
                              .key_exposed = note->traits & TRAIT_KEY_EXPOSED,
                              .roles = note->traits & TRAIT_BOT ? ACCOUNT_BOT : 0,
                              .is_local = note->uid >= 0,
                              .uid = (uint32_t)note->uid,
                              .preferences_size = MIN(note->size, PREFERENCES_MAX_SIZE)};

    memcpy(account.key_hash, note->key_hash, sizeof account.key_hash);
    memcpy(account.name, note->name, sizeof account.name);
    memcpy(account.preferences, note->bytes, account.preferences_size);
    accounts_create(database, &account, note->when);
}

void note_store(const struct note *note, struct database *database)
{
    if (note->kind == NOTE_ACCOUNT)
        store_account(note, database);
    else if (note->kind == NOTE_SAVE)
        saves_create(database, note->id, note->player, note->mode, note->bytes, note->size, note->when);
    else if (note->kind == NOTE_INPUTS)
        saves_add_inputs(database, note->id, (uint32_t)note->start, note->bytes, note->size);
    else if (note->kind == NOTE_BOT_PLAYED)
        saves_set_bot_played(database, note->id);
}

/* Notes that tie keep the order of the file, into which they point. */
static int compare_notes(const void *left, const void *right)
{
    const struct note *a = left, *b = right;

    if (a->kind != b->kind)
        return a->kind < b->kind ? -1 : 1;
    if (a->id != b->id)
        return a->id < b->id ? -1 : 1;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    return (a->bytes > b->bytes) - (a->bytes < b->bytes);
}

/* Cuts from `next` what `last` holds already, since inputs can be set aside twice. Returns whether they now join. */
static bool trim_overlap(const struct note *last, struct note *next)
{
    int64_t overlap = last->start + (int64_t)last->size - next->start;
    size_t repeated;

    if (last->kind != NOTE_INPUTS || next->kind != NOTE_INPUTS || last->id != next->id || overlap < 0)
        return false;
    repeated = MIN((size_t)overlap, next->size);
    next->start += overlap;
    next->bytes += repeated;
    next->size -= repeated;
    return true;
}

/* Also copies what the notes point to into `notes->bytes`. */
static void join_inputs(struct notes *notes)
{
    uint8_t *end = notes->bytes;
    size_t kept = 0;

    for (size_t i = 0; i < notes->count; i++) {
        struct note next = notes->items[i];
        bool joins = false;

        if (kept > 0)
            joins = trim_overlap(&notes->items[kept - 1], &next);
        memcpy(end, next.bytes, next.size);
        next.bytes = end;
        end += next.size;
        if (joins && notes->items[kept - 1].size + next.size <= MOST_JOINED_BYTES)
            notes->items[kept - 1].size += next.size;
        else
            notes->items[kept++] = next;
    }
    notes->count = kept;
}

static bool append(struct notes *notes, const struct note *note)
{
    bool is_full = (notes->count & (notes->count - 1)) == 0; /* It grows at each power of two. */
    struct note *items = is_full ? reallocarray(notes->items, 2 * notes->count + 1, sizeof *items) : notes->items;

    if (!items)
        return false;
    notes->items = items;
    items[notes->count++] = *note;
    return true;
}

bool notes_read(struct notes *notes, uint64_t position, const uint8_t *bytes, size_t size, bool past_gaps)
{
    size_t used = 0;

    *notes = (struct notes){0};
    while (used < size) {
        struct note note;
        size_t length = note_unpack(&note, position + used, bytes + used, size - used);

        if (length > 0) {
            if (!append(notes, &note))
                return false;
        } else if (!past_gaps) {
            break;
        }
        used += MAX(length, 1);
    }
    if (notes->count == 0)
        return true;
    notes->bytes = malloc(used + 1);
    if (!notes->bytes)
        return false;
    qsort(notes->items, notes->count, sizeof *notes->items, compare_notes);
    join_inputs(notes);
    return true;
}

void notes_free(struct notes *notes)
{
    free(notes->items);
    free(notes->bytes);
    *notes = (struct notes){0};
}
