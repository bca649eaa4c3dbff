#include "protocol/view/entries.h"

#include "protocol/wire.h"
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const char *entry_key_name(const struct entry *entry, char name[static KEY_NAME_SIZE])
{
    return entry->key == '\n' ? "Enter" : text_key_name(entry->key, name);
}

void entries_add(struct entries *entries, int key, const char *text)
{
    size_t size = strnlen(text, ENTRY_TEXT_SIZE - 1) + 1;

    if (entries->used + 1 + size > ENTRIES_SIZE)
        return;
    entries->packed[entries->used++] = (char)key;
    text_copy(entries->packed + entries->used, size, text);
    entries->used += size;
}

void entries_addf(struct entries *entries, int key, const char *format, ...)
{
    char text[ENTRY_TEXT_SIZE];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    entries_add(entries, key, text);
}

const struct entry *entries_next(const struct entries *entries, const struct entry *previous)
{
    const char *next = previous ? strchr(previous->text, '\0') + 1 : entries->packed;

    return next < entries->packed + entries->used ? (const struct entry *)next : NULL;
}

static bool are_well_formed(const struct entries *entries)
{
    for (int at = 0; at < entries->used; at++) {
        int start = ++at;

        while (at < entries->used && text_is_printable(entries->packed[at]))
            at++;
        if (at >= entries->used || entries->packed[at] != '\0' || at - start >= ENTRY_TEXT_SIZE)
            return false;
    }
    return true;
}

void entries_transfer(struct wire *wire, struct entries *entries)
{
    WIRE_NUMBER(wire, entries->used, 0, ENTRIES_SIZE);
    wire_bytes(wire, entries->packed, entries->used);
    if (!wire->out && (wire->failed || !are_well_formed(entries))) {
        entries->used = 0;
        wire->failed = true;
    }
}
