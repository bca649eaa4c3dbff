/* Just enough of a MEGA65 to run the client. It has no ROM, so a call into one ends the model. */
#ifndef TESTS_MEGA65_MODEL_MACHINE_H
#define TESTS_MEGA65_MODEL_MACHINE_H

#include "tests/mega65/model/cpu.h"
#include "tests/mega65/model/disk.h"
#include "tests/mega65/model/nic.h"

enum { CYCLES_PER_SECOND = 40500000, IO_START = 0xd000, IO_SIZE = 0x1000, KEY_QUEUE_SIZE = 5 };
enum { RAM_SIZE = 0x60000, COLOR_MEMORY_SIZE = 0x8000 };

struct typed_key {
    uint8_t code, modifiers;
};

struct machine {
    struct cpu cpu;
    struct nic nic;
    struct disk disk;
    uint8_t ram[RAM_SIZE], io[IO_SIZE], colors[COLOR_MEMORY_SIZE];
    uint32_t ram_size; /* What is fitted. */
    bool is_unmapped, is_unlocked, is_fast;

    uint64_t cycles, frames;
    uint64_t drawn_at;        /* When colour memory was last written, which is the last step of drawing. */
    bool is_changing_picture; /* From the choice of a mode until then. */
    int frame_cycles;
    int idle_polls; /* Reads of the frame counter since anything else happened. */

    struct typed_key keys[KEY_QUEUE_SIZE];
    int key_count;
    uint8_t held_arrows, held_modifiers;
    uint8_t joysticks[2]; /* In ports 2 and 1: a bit for each closed contact. */
    unsigned seed;
};

/* Leaves the machine as BASIC would when it reaches the program's SYS. */
void machine_start(struct machine *machine, const uint8_t *program, size_t size, enum nic_kind kind, bool is_ntsc);
void machine_run_frame(struct machine *machine);
void machine_type(struct machine *machine, struct typed_key key);

/* For the parts of the model. */
uint8_t machine_read_io(struct machine *machine, uint16_t address);
void machine_write(struct machine *machine, uint16_t address, uint8_t value);
void machine_map(struct machine *machine);
_Noreturn void machine_fail(const struct machine *machine, const char *why);
/* Prints a line of the label, then the bytes in hexadecimal. */
void machine_print(const char *label, const uint8_t *bytes, size_t length);

static inline uint8_t machine_read(struct machine *machine, uint16_t address)
{
    return (address & 0xf000) == IO_START ? machine_read_io(machine, address) : machine->ram[address];
}

#endif
