#include "protocol/channel/record.h"

#include "protocol/wire.h"
#include <limits.h>

/*
 * An input starts with one number, its head. For the first four kinds that is delay * 4 + kind, so that a typical key
 * takes three bytes. For any later kind it is LONG_HEAD + kind, which no delay can reach, and the delay follows.
 */
enum { SHORT_HEAD_KINDS = 4 };
#define LONG_HEAD (((int64_t)UINT32_MAX + 1) * SHORT_HEAD_KINDS)

void origin_transfer(struct wire *wire, struct origin *origin)
{
    if (!wire->out)
        *origin = (struct origin){0};
    WIRE_NUMBER(wire, origin->rules, 1, INT_MAX);
    wire_require(wire, origin->rules <= RULES_VERSION);
    WIRE_NUMBER(wire, origin->kind, 0, DUNGEON_KIND_COUNT - 1);
    if (origin->kind == DUNGEON_NUMBERED)
        WIRE_NUMBER(wire, origin->dungeon, 0, UINT32_MAX);
    else
        wire_bytes(wire, origin->seed, sizeof origin->seed);
    if (origin->kind == DUNGEON_SHARED)
        wire_bytes(wire, origin->shared_seed, sizeof origin->shared_seed);
    WIRE_FLAG(wire, origin->wizard);
    options_transfer(wire, &origin->options);
}

static int64_t head_of(const struct input *input)
{
    int kind = input->kind;

    return kind < SHORT_HEAD_KINDS ? (int64_t)input->delay_ms * SHORT_HEAD_KINDS + kind : LONG_HEAD + kind;
}

void input_transfer(struct wire *wire, struct input *input)
{
    int64_t head = wire_number(wire, wire->out ? head_of(input) : 0, 0, LONG_HEAD + INPUT_KIND_COUNT - 1);

    if (!wire->out)
        *input = (struct input){0};
    if (head < LONG_HEAD) {
        input->kind = head % SHORT_HEAD_KINDS;
        input->delay_ms = head / SHORT_HEAD_KINDS;
    } else {
        input->kind = head - LONG_HEAD;
        WIRE_NUMBER(wire, input->delay_ms, 0, UINT32_MAX);
    }
    if (input->kind == INPUT_KEY)
        wire_bytes(wire, &input->key, 1);
    else if (input->kind == INPUT_OPTIONS)
        options_transfer(wire, &input->options);
}
