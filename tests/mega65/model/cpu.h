/* A 6502 without decimal mode or IRQs, and the further instructions that the client's start-up needs. */
#ifndef TESTS_MEGA65_MODEL_CPU_H
#define TESTS_MEGA65_MODEL_CPU_H

#include <stdbool.h>
#include <stdint.h>

struct machine;

struct cpu {
    uint16_t pc;
    uint8_t a, x, y, z, s;
    uint8_t base_page, stack_page; /* These three are only kept for the machine to check. */
    bool has_short_stack;
    bool carry, zero, overflow, negative, interrupts_off;
};

/* Runs one instruction, and counts its cycles. One that it does not know ends the model. */
void cpu_step(struct machine *machine);

/* As the RESTORE key does. */
void cpu_raise_nmi(struct machine *machine);

#endif
