#include "protocol/wire.h"

#include "protocol/text.h"
#include <string.h>

enum { DIGIT_BITS = 7, DIGIT_MASK = 0x7f, MORE_DIGITS = 0x80 };

struct wire wire_reader(const void *bytes, size_t size)
{
    return (struct wire){.in = bytes, .size = size};
}

struct wire wire_writer(void *buffer, size_t size)
{
    return (struct wire){.out = buffer, .size = size};
}

bool wire_finished(const struct wire *wire)
{
    return !wire->failed && wire->used == wire->size;
}

void wire_require(struct wire *wire, bool condition)
{
    wire->failed |= !condition;
}

static bool require_room(struct wire *wire, size_t length)
{
    wire_require(wire, length <= wire->size - wire->used);
    return !wire->failed;
}

static void store_digits(struct wire *wire, uint64_t digits)
{
    for (bool more = true; more && require_room(wire, 1); digits >>= DIGIT_BITS) {
        more = digits > DIGIT_MASK;
        wire->out[wire->used++] = (digits & DIGIT_MASK) | (more ? MORE_DIGITS : 0);
    }
}

static uint64_t load_digits(struct wire *wire)
{
    uint64_t digits = 0;

    for (int shift = 0; shift < 64 && require_room(wire, 1); shift += DIGIT_BITS) {
        uint8_t byte = wire->in[wire->used++];

        digits |= (uint64_t)(byte & DIGIT_MASK) << shift;
        if (!(byte & MORE_DIGITS))
            return digits;
    }
    wire->failed = true;
    return 0;
}

int64_t wire_number(struct wire *wire, int64_t value, int64_t low, int64_t high)
{
    uint64_t digits = (uint64_t)value;

    if (wire->out) {
        wire_require(wire, value >= low && value <= high);
        store_digits(wire, low >= 0 ? digits : value < 0 ? ~(digits << 1) : digits << 1);
        return value;
    }
    digits = load_digits(wire);
    value = (int64_t)(low >= 0 ? digits : digits & 1 ? ~(digits >> 1) : digits >> 1);
    wire_require(wire, value >= low && value <= high);
    return wire->failed ? low : value;
}

void wire_put(struct wire *wire, const void *bytes, size_t length)
{
    if (length > 0 && require_room(wire, length)) {
        memcpy(wire->out + wire->used, bytes, length);
        wire->used += length;
    }
}

void wire_bytes(struct wire *wire, void *bytes, size_t length)
{
    if (wire->out) {
        wire_put(wire, bytes, length);
    } else if (length > 0 && require_room(wire, length)) {
        memcpy(bytes, wire->in + wire->used, length);
        wire->used += length;
    } else if (length > 0) {
        memset(bytes, 0, length);
    }
}

void wire_text(struct wire *wire, char *text, size_t size)
{
    size_t length = (size_t)wire_number(wire, wire->out ? (int64_t)strlen(text) : 0, 0, (int64_t)size - 1);

    wire_bytes(wire, text, length);
    if (wire->out)
        return;
    for (size_t i = 0; i < length && !wire->failed; i++)
        wire_require(wire, text_is_printable(text[i]));
    text[wire->failed ? 0 : length] = '\0';
}
