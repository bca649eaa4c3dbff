/*
 * Reads and writes our binary formats. A format is described once, by a function that passes each of its fields
 * here; the wire's direction decides whether the field is stored or loaded. The first field that does not fit, or is
 * out of its range, fails the wire; after that, loads yield harmless values, so a caller checks once, at the end.
 * A load never looks at what the field held before, so it may be uninitialised.
 */
#ifndef PROTOCOL_WIRE_H
#define PROTOCOL_WIRE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct wire {
    const uint8_t *in; /* Set when reading. */
    uint8_t *out;      /* Set when writing. */
    size_t size, used;
    bool failed;
};

struct wire wire_reader(const void *bytes, size_t size);
struct wire wire_writer(void *buffer, size_t size);

/* True once a reader has taken every byte without a fault. */
bool wire_finished(const struct wire *wire);
void wire_require(struct wire *wire, bool condition);

/* Stored in base 128, low digits first. A range that reaches below 0 interleaves the signs: 0, -1, 1, -2. */
int64_t wire_number(struct wire *wire, int64_t value, int64_t low, int64_t high);
#define WIRE_NUMBER(wire, field, low, high) ((field) = wire_number(wire, (wire)->out ? (field) : 0, low, high))
#define WIRE_FLAG(wire, field) WIRE_NUMBER(wire, field, 0, 1)

/* A reader that fails gets zeros. */
void wire_bytes(struct wire *wire, void *bytes, size_t length);
/* For a writer only: bytes that the caller may not change. */
void wire_put(struct wire *wire, const void *bytes, size_t length);

/* A length, then that many printable characters. */
void wire_text(struct wire *wire, char *text, size_t size);
#define WIRE_TEXT(wire, array) wire_text(wire, array, sizeof(array))

#endif
