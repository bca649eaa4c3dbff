#include "scores/journal.h"

#include "protocol/common.h"
#include <errno.h>
#include <fcntl.h>
#include <linux/magic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/vfs.h>
#include <unistd.h>

enum { LARGEST_NOTE = NOTE_HEADER_SIZE + 1024 };

struct journal {
    int file;
    uint8_t *ring;
    bool mapped; /* The ring is the file itself. Otherwise it is a copy, and each note is written through. */
    uint64_t released, written, position;
};

/* How many of `size` bytes lie before the ring wraps. */
static size_t before_wrap(uint64_t position, size_t size)
{
    return MIN(size, JOURNAL_SIZE - (size_t)(position % JOURNAL_SIZE));
}

static void write_through(struct journal *journal)
{
    while (journal->written < journal->position) {
        size_t offset = journal->written % JOURNAL_SIZE;
        size_t size = before_wrap(journal->written, journal->position - journal->written);
        ssize_t done = pwrite(journal->file, journal->ring + offset, size, (off_t)offset);

        if (done <= 0)
            return;
        journal->written += (uint64_t)done;
    }
}

static bool add(struct journal *journal, const struct note *note)
{
    uint8_t bytes[LARGEST_NOTE];
    size_t size = note_pack(note, journal->position, bytes, sizeof bytes);
    size_t first = before_wrap(journal->position, size);

    if (size == 0 || journal_backlog(journal) + size > JOURNAL_SIZE)
        return false;
    memcpy(journal->ring + journal->position % JOURNAL_SIZE, bytes, first);
    memcpy(journal->ring, bytes + first, size - first);
    journal->position += size;
    if (journal->mapped)
        journal->written = journal->position;
    else
        write_through(journal);
    return true;
}

bool journal_add_account(struct journal *journal, const struct account *account, int64_t now)
{
    struct note note = {NOTE_ACCOUNT,
                        account->id,
                        .when = now,
                        .traits =
                            (account->key_exposed ? TRAIT_KEY_EXPOSED : 0) | (accounts_is_bot(account) ? TRAIT_BOT : 0),
                        .uid = account->is_local ? (int64_t)account->uid : -1,
                        .bytes = account->preferences,
                        .size = account->preferences_size};

    memcpy(note.key_hash, account->key_hash, sizeof note.key_hash);
    memcpy(note.name, account->name, sizeof note.name);
    return add(journal, &note);
}

bool journal_add_save(struct journal *journal, int64_t id, int64_t player, int mode, const uint8_t *origin, size_t size,
                      int64_t now)
{
    return add(journal, &(struct note){NOTE_SAVE, id, .when = now, .player = player, .mode = mode, .bytes = origin,
                                       .size = size});
}

bool journal_add_inputs(struct journal *journal, int64_t save, uint32_t start, const uint8_t *bytes, size_t size)
{
    return add(journal, &(struct note){NOTE_INPUTS, save, .start = start, .bytes = bytes, .size = size});
}

bool journal_add_bot_played(struct journal *journal, int64_t save)
{
    return add(journal, &(struct note){.kind = NOTE_BOT_PLAYED, .id = save});
}

uint64_t journal_drained(const struct journal *journal)
{
    return journal->released;
}

uint64_t journal_position(const struct journal *journal)
{
    return journal->position;
}

size_t journal_backlog(const struct journal *journal)
{
    return journal->position - journal->released;
}

uint64_t journal_written(const struct journal *journal)
{
    return journal->written;
}

bool journal_read(const struct journal *journal, uint64_t end, struct notes *notes)
{
    size_t size = end - journal->released;
    size_t first = before_wrap(journal->released, size);
    uint8_t *bytes = malloc(size + 1);
    bool read;

    *notes = (struct notes){0};
    if (!bytes)
        return false;
    memcpy(bytes, journal->ring + journal->released % JOURNAL_SIZE, first);
    memcpy(bytes + first, journal->ring, size - first);
    read = notes_read(notes, journal->released, bytes, size, false);
    free(bytes);
    return read;
}

void journal_mark_drained(struct database *database, uint64_t end)
{
    database_run(database, "UPDATE journal SET position = ?", (int64_t)end);
}

void journal_release(struct journal *journal, uint64_t end)
{
    journal->released = end;
    journal->written = MAX(journal->written, end);
}

/*
 * A mapping saves a system call for each key, but a store to it cannot report a full disk. So it is only for ext4,
 * where a reserved block stays ours. Btrfs, ZFS and a cloned file on XFS need a new block for each write.
 */
static bool reserve_for_good(int file)
{
    struct statfs disk;

    if (posix_fallocate(file, 0, JOURNAL_SIZE) != 0)
        return false;
    return fstatfs(file, &disk) == 0 && disk.f_type == EXT4_SUPER_MAGIC;
}

static bool load_ring(struct journal *journal, const char *path)
{
    void *ring;

    journal->file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (journal->file < 0)
        return false;
    journal->mapped = reserve_for_good(journal->file);
    if (journal->mapped)
        ring = mmap(NULL, JOURNAL_SIZE, PROT_READ | PROT_WRITE, MAP_SHARED, journal->file, 0);
    else
        ring = mmap(NULL, JOURNAL_SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (ring == MAP_FAILED)
        return false;
    journal->ring = ring;
    return journal->mapped || pread(journal->file, ring, JOURNAL_SIZE, 0) >= 0;
}

struct journal *journal_open(const char *path, struct database *database)
{
    int64_t drained = database_number(database, "SELECT position FROM journal");
    struct journal *journal;

    if (drained <= 0)
        database_fail(database, "it does not say how far the journal was drained");
    if (database_failed(database))
        return NULL;
    journal = calloc(1, sizeof *journal);
    if (!journal || !load_ring(journal, path)) {
        database_fail_for_now(database, "journal: %s", strerror(errno));
        journal_close(journal);
        return NULL;
    }
    /* Going on a whole lap later keeps any note that a power cut stranded behind a gap from ever being read. */
    journal->released = (uint64_t)drained;
    journal->position = journal->released + JOURNAL_SIZE;
    journal->written = journal->position;
    return journal;
}

void journal_close(struct journal *journal)
{
    if (!journal)
        return;
    if (journal->ring)
        munmap(journal->ring, JOURNAL_SIZE);
    close(journal->file);
    free(journal);
}
