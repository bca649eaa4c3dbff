#include "scores/set_aside.h"

#include "protocol/text.h"
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <libgen.h>
#include <limits.h>
#include <pthread.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct set_aside {
    const char *path;
    bool unsynced;        /* The adding thread's. */
    pthread_mutex_t lock; /* Guards the rest. */
    int file;             /* -1 until something is added. */
    void *known;          /* A tree of texts: each report, and a key for each kind and id of note. */
    struct set_aside_summary summary;
};

static int compare_texts(const void *left, const void *right)
{
    return strcmp(left, right);
}

static void make_key(char key[static SET_ASIDE_REPORT_SIZE], enum note_kind kind, int64_t id)
{
    snprintf(key, SET_ASIDE_REPORT_SIZE, "%d %" PRId64,
             kind == NOTE_END || kind == NOTE_BOT_PLAYED ? NOTE_INPUTS : (int)kind, id);
}

static bool knows(const struct set_aside *aside, const char *key)
{
    return tfind(key, &aside->known, compare_texts) != NULL;
}

static bool learn(struct set_aside *aside, const char *key)
{
    char *copy = strdup(key);

    if (copy && tsearch(copy, &aside->known, compare_texts))
        return true;
    free(copy);
    return false;
}

static void count(struct set_aside_summary *summary, const struct note *note, const char *key)
{
    if (note->kind == NOTE_REPORT) {
        memmove(summary->latest + 1, summary->latest, sizeof summary->latest - sizeof *summary->latest);
        summary->latest->when = note->when;
        text_copy(summary->latest->text, sizeof summary->latest->text, key);
        summary->reports++;
    } else if (note->kind == NOTE_ACCOUNT) {
        summary->last_account = MAX(summary->last_account, note->id);
        summary->accounts++;
    } else if (note->kind != NOTE_SAVE) {
        summary->last_save = MAX(summary->last_save, note->id);
        summary->saves++;
    }
}

static bool claim(struct set_aside *aside, const struct note *note)
{
    char key[SET_ASIDE_REPORT_SIZE];

    if (note->kind == NOTE_REPORT)
        text_sanitize(key, sizeof key, (const char *)note->bytes, note->size);
    else
        make_key(key, note->kind, note->id);
    if (knows(aside, key))
        return true;
    if (!learn(aside, key))
        return false;
    count(&aside->summary, note, key);
    /* Inputs cannot be stored without their save. The reverse can, and lets its player be told of it. */
    return note->kind == NOTE_SAVE ? claim(aside, &(struct note){.kind = NOTE_INPUTS, .id = note->id}) : true;
}

bool set_aside_claim(struct set_aside *aside, const struct note *note)
{
    bool claimed;

    pthread_mutex_lock(&aside->lock);
    claimed = claim(aside, note);
    pthread_mutex_unlock(&aside->lock);
    return claimed;
}

static bool holds_id(const struct set_aside *aside, enum note_kind kind, int64_t id)
{
    char key[SET_ASIDE_REPORT_SIZE];

    if (!aside->known)
        return false;
    make_key(key, kind, id);
    return knows(aside, key);
}

bool set_aside_holds(struct set_aside *aside, const struct note *note)
{
    bool holds;

    pthread_mutex_lock(&aside->lock);
    holds = holds_id(aside, note->kind, note->id) ||
            (note->kind == NOTE_SAVE && holds_id(aside, NOTE_ACCOUNT, note->player));
    pthread_mutex_unlock(&aside->lock);
    return holds;
}

bool set_aside_holds_save(struct set_aside *aside, int64_t save)
{
    return set_aside_holds(aside, &(struct note){.kind = NOTE_INPUTS, .id = save});
}

/* Part of a note may be left by a failure. Readers look past it. */
static bool append(struct set_aside *aside, const struct note *note)
{
    uint8_t bytes[NOTE_MAX_SIZE];
    size_t size;
    off_t end;

    if (aside->file < 0)
        aside->file = open(aside->path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    if (aside->file < 0)
        return false;
    end = lseek(aside->file, 0, SEEK_END);
    size = note_pack(note, (uint64_t)end, bytes, sizeof bytes);
    errno = ENOSPC; /* What a short write means. */
    return size > 0 && pwrite(aside->file, bytes, size, end) == (ssize_t)size;
}

bool set_aside_add(struct set_aside *aside, const struct note *note)
{
    bool added;

    pthread_mutex_lock(&aside->lock);
    added = claim(aside, note);
    if (added)
        added = append(aside, note);
    pthread_mutex_unlock(&aside->lock);
    aside->unsynced |= added;
    return added;
}

/* A new file's name is in its folder. Some file systems cannot sync one, so a failure is ignored, as SQLite does. */
static void sync_folder_of(const char *path)
{
    char copy[PATH_MAX];
    int folder;

    text_copy(copy, sizeof copy, path);
    folder = open(dirname(copy), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0)
        return;
    fsync(folder);
    close(folder);
}

bool set_aside_sync(struct set_aside *aside)
{
    if (!aside->unsynced)
        return true;
    if (fsync(aside->file) != 0)
        return false;
    sync_folder_of(aside->path);
    aside->unsynced = false;
    return true;
}

bool set_aside_report(struct set_aside *aside, const char *text, int64_t now)
{
    struct note note = {NOTE_REPORT, .when = now, .bytes = (const uint8_t *)text, .size = strlen(text)};
    int before;
    bool is_news;

    pthread_mutex_lock(&aside->lock);
    before = aside->summary.reports;
    claim(aside, &note);
    is_news = aside->summary.reports > before;
    if (is_news)
        append(aside, &note);
    pthread_mutex_unlock(&aside->lock);
    return is_news;
}

struct set_aside_summary set_aside_summarize(struct set_aside *aside)
{
    struct set_aside_summary summary;

    pthread_mutex_lock(&aside->lock);
    summary = aside->summary;
    pthread_mutex_unlock(&aside->lock);
    return summary;
}

static bool read_file(int file, struct notes *notes)
{
    struct stat status;
    uint8_t *bytes = fstat(file, &status) == 0 ? malloc((size_t)status.st_size + 1) : NULL;
    ssize_t size = bytes ? pread(file, bytes, (size_t)status.st_size, 0) : -1;
    bool read = size >= 0 && notes_read(notes, 0, bytes, (size_t)size, true);

    free(bytes);
    return read;
}

bool set_aside_read(const char *path, struct notes *notes)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    bool read;

    *notes = (struct notes){0};
    if (file < 0)
        return errno == ENOENT;
    read = read_file(file, notes);
    close(file);
    return read;
}

struct set_aside *set_aside_open(const char *path)
{
    struct set_aside *aside = calloc(1, sizeof *aside);
    struct notes notes;
    bool read;

    if (!aside)
        return NULL;
    aside->path = path;
    aside->file = -1;
    pthread_mutex_init(&aside->lock, NULL);
    read = set_aside_read(path, &notes);
    for (size_t i = 0; read && i < notes.count; i++)
        read = set_aside_claim(aside, &notes.items[i]);
    notes_free(&notes);
    if (read)
        return aside;
    set_aside_close(aside);
    return NULL;
}

void set_aside_close(struct set_aside *aside)
{
    if (!aside)
        return;
    if (aside->file >= 0)
        close(aside->file);
    tdestroy(aside->known, free);
    free(aside);
}
