/* A list of short texts: the lines of a page, and the labelled choices of a prompt. */
#ifndef PROTOCOL_VIEW_ENTRIES_H
#define PROTOCOL_VIEW_ENTRIES_H

#include "protocol/text.h"
#include <stdbool.h>
#include <stdint.h>

struct wire;

enum { ENTRIES_SIZE = 3072, ENTRY_TEXT_SIZE = 256 };

/*
 * In place of a key, for an entry that is not a choice. Art is left out wherever it cannot be seen whole.
 * These are stored, and 4 is the key Ctrl-D: a new kind counts down from 0xff, which is no key.
 */
enum { ENTRY_PLAIN = 0, ENTRY_HEADING = 1, ENTRY_HIGHLIGHT = 2, ENTRY_ART = 3 };

struct entry {
    uint8_t key;
    char text[];
};

static inline bool entry_is_choice(const struct entry *entry)
{
    return entry->key > ENTRY_ART;
}

/* A choice's key as it is written beside it. It may be in `name`. */
const char *entry_key_name(const struct entry *entry, char name[static KEY_NAME_SIZE]);

struct entries {
    uint16_t used;
    char packed[ENTRIES_SIZE];
};

/* An entry that does not fit is left out. */
void entries_add(struct entries *entries, int key, const char *text);
void entries_addf(struct entries *entries, int key, const char *format, ...) PRINTF_LIKE(3, 4);

/* The first entry if `previous` is NULL; NULL after the last. */
const struct entry *entries_next(const struct entries *entries, const struct entry *previous);
#define FOR_EACH_ENTRY(each, entries) \
    for (const struct entry *each = entries_next(entries, NULL); each; each = entries_next(entries, each))

void entries_transfer(struct wire *wire, struct entries *entries);

#endif
