#include "protocol/channel/record.h"

#include "protocol/wire.h"

void origin_transfer(struct wire *wire, struct origin *origin)
{
    WIRE_NUMBER(wire, origin->rules, 1, RULES_VERSION);
    WIRE_FLAG(wire, origin->numbered);
    if (origin->numbered)
        WIRE_NUMBER(wire, origin->dungeon, 0, UINT32_MAX);
    else
        wire_bytes(wire, origin->seed, sizeof origin->seed);
    WIRE_FLAG(wire, origin->wizard);
    options_transfer(wire, &origin->options);
}

void input_transfer(struct wire *wire, struct input *input)
{
    /* One number holds the delay and the kind, so that a typical key takes three bytes. */
    int64_t head = wire->out ? (int64_t)input->delay_ms * INPUT_KIND_COUNT + input->kind : 0;

    WIRE_NUMBER(wire, head, 0, ((int64_t)UINT32_MAX + 1) * INPUT_KIND_COUNT - 1);
    input->kind = head % INPUT_KIND_COUNT;
    input->delay_ms = head / INPUT_KIND_COUNT;
    if (input->kind == INPUT_KEY)
        wire_bytes(wire, &input->key, 1);
    else if (input->kind == INPUT_OPTIONS)
        options_transfer(wire, &input->options);
}
