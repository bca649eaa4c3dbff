#include "tests/mega65/model/machine.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Stated here again, and not taken from the client, so that a wrong address there is noticed. */
enum {
    VIC_KEY = 0xd02f,
    VIC_CELL_MODE = 0xd054,
    VIC_STANDARD = 0xd06f,
    SID = 0xd400,
    SID_CONTROL = 0xd404,
    KEY_EXTRA_LINES = 0xd607,
    KEY_MODIFIERS = 0xd60a,
    KEY_ARROWS = 0xd60f,
    KEY_CODE = 0xd610,
    KEY_HELD_MODIFIERS = 0xd611,
    HYPERVISOR_TRAP = 0xd640,
    NIC_FIRST = 0xd6e0,
    NIC_LAST = 0xd6ee,
    DMA_HIGH = 0xd701,
    DMA_START = 0xd705,
    RANDOM = 0xd7ef,
    FRAME_COUNT = 0xd7fa,
    RANDOM_NOT_READY = 0xd7fe,
    JOYSTICK = 0xdc00,
    JOYSTICK_DIRECTION = 0xdc02,
};
enum { COLOR_MEMORY = 0xff80000, NIC_BUFFER = 0xffde800 };
enum { DOS_START = 0x10000, DOS_SIZE = 0x2000, ROM_START = 0x20000, ROM_SIZE = 0x20000 };
enum { LOAD_ADDRESS = 0x2001, BASIC_END = 0xf700, TOKEN_SYS = 0x9e, POLLS_WHEN_IDLE = 12 };

#define IO(machine, address) ((machine)->io[(address)-IO_START])

void machine_fail(const struct machine *machine, const char *why)
{
    fprintf(stderr, "model: %s, near $%04X\n", why, machine->cpu.pc);
    exit(EXIT_FAILURE);
}

void machine_print(const char *label, const uint8_t *bytes, size_t length)
{
    printf("%s ", label);
    for (size_t i = 0; i < length; i++) {
        putchar_unlocked("0123456789abcdef"[bytes[i] >> 4]);
        putchar_unlocked("0123456789abcdef"[bytes[i] & 15]);
    }
    putchar('\n');
}

static uint16_t word_at(const uint8_t *bytes)
{
    return bytes[0] | bytes[1] << 8;
}

void machine_start(struct machine *machine, const uint8_t *program, size_t size, enum nic_kind kind, bool is_ntsc)
{
    /* No memory starts as zero. Running into it meets an unknown instruction. */
    memset(machine->ram, 0xff, sizeof machine->ram);
    memset(machine->colors, 0xff, sizeof machine->colors);
    machine->ram_size = RAM_SIZE;
    memset(machine->io, 0xff, sizeof machine->io);
    IO(machine, VIC_STANDARD) = is_ntsc ? 0x80 : 0;
    machine->frame_cycles = CYCLES_PER_SECOND / (is_ntsc ? 60 : 50);
    nic_start(&machine->nic, kind);
    machine_type(machine, (struct typed_key){'\r', 0});
    IO(machine, KEY_EXTRA_LINES) = 0;
    machine->cpu.base_page = machine->cpu.stack_page = 0xff;

    const uint8_t *sys = memchr(program, TOKEN_SYS, size);

    if (!sys || size < 2 || word_at(program) != LOAD_ADDRESS || size - 2 > BASIC_END - LOAD_ADDRESS)
        machine_fail(machine, "that is not a MEGA65 program");
    memcpy(machine->ram + LOAD_ADDRESS, program + 2, size - 2);
    machine->cpu.pc = strtol((const char *)sys + 1, NULL, 10);
}

void machine_map(struct machine *machine)
{
    const struct cpu *cpu = &machine->cpu;

    if (!cpu->interrupts_off)
        machine_fail(machine, "the ROM was mapped out with its interrupts on");
    if (cpu->base_page != 0 || cpu->stack_page != 1 || !cpu->has_short_stack)
        machine_fail(machine, "the base page or the stack is still where the ROM had it");
    machine->is_unmapped = (cpu->a | cpu->x | cpu->y | cpu->z) == 0;
}

void machine_run_frame(struct machine *machine)
{
    uint64_t end = ++machine->frames * machine->frame_cycles;

    /* A program that only polls has nothing to do until the next frame, so its waiting is skipped. */
    for (machine->idle_polls = 0; machine->cycles < end && machine->idle_polls < POLLS_WHEN_IDLE;)
        cpu_step(machine);
    /* A test sees only whole pictures. It takes some 17,000 cycles to put one up. */
    while (machine->is_changing_picture && machine->cycles < end + machine->frame_cycles)
        cpu_step(machine);
    if (machine->cycles < end)
        machine->cycles = end;
}

void machine_type(struct machine *machine, struct typed_key key)
{
    if (machine->key_count < KEY_QUEUE_SIZE)
        machine->keys[machine->key_count++] = key;
}

static uint8_t *far_byte(struct machine *machine, uint32_t address, bool is_written)
{
    if (address - ROM_START < ROM_SIZE || (address - DOS_START < DOS_SIZE && is_written))
        machine_fail(machine, "DMA reached memory that is the ROM's");
    if (address < machine->ram_size)
        return &machine->ram[address];
    if (address < RAM_SIZE)
        return memset(&machine->ram[address], 0xff, 1);
    if (address - NIC_BUFFER < NIC_BUFFER_SIZE)
        return (is_written ? machine->nic.to_send : machine->nic.received) + (address - NIC_BUFFER);
    if (address - COLOR_MEMORY >= COLOR_MEMORY_SIZE)
        machine_fail(machine, "DMA reached memory that is not modelled");
    machine->drawn_at = machine->cycles;
    machine->is_changing_picture = false;
    return &machine->colors[address - COLOR_MEMORY];
}

static void run_dma(struct machine *machine, uint16_t list_address)
{
    enum { COPY = 0, FILL = 3 };
    static const uint8_t options[] = {0x0b, 0x80, 0x81, 0x85, 0x82, 0x83, 0x00};
    const uint8_t *list = machine->ram + list_address, *job = list + 12;

    if (list_address >= IO_START ||
        memcmp((uint8_t[]){list[0], list[1], list[3], list[5], list[7], list[9], list[11]}, options, sizeof options) !=
            0 ||
        (job[0] != COPY && job[0] != FILL) || IO(machine, DMA_HIGH + 1) != 0 || IO(machine, DMA_START - 1) != 0)
        machine_fail(machine, "a DMA job that is not modelled");

    uint32_t count = word_at(job + 1) ? word_at(job + 1) : 0x10000;
    uint32_t source = (uint32_t)list[2] << 20 | job[5] << 16 | word_at(job + 3);
    uint32_t target = (uint32_t)list[4] << 20 | job[8] << 16 | word_at(job + 6);
    uint32_t source_step = list[10] << 8 | list[8]; /* In 256ths. */

    machine->cycles += 30 + 2 * count;
    for (uint32_t i = 0; i < count; i++)
        *far_byte(machine, target + i * list[6], true) =
            job[0] == FILL ? job[3] : *far_byte(machine, source + i * source_step / 256, false);
}

static void require_io(const struct machine *machine, uint16_t address)
{
    if (!machine->is_unmapped || machine->ram[1] != 0x35 || (!machine->is_unlocked && address != VIC_KEY))
        machine_fail(machine, "I/O was used before it was mapped in and unlocked");
}

static bool is_disk_register(uint16_t address)
{
    return address >= DISK_FIRST_REGISTER && address < DISK_FIRST_REGISTER + DISK_REGISTER_COUNT;
}

uint8_t machine_read_io(struct machine *machine, uint16_t address)
{
    require_io(machine, address);
    if (address >= NIC_FIRST && address <= NIC_LAST)
        return nic_read(machine, address);
    if (is_disk_register(address))
        return disk_read(machine, address);
    switch (address) {
    case KEY_CODE:
        return machine->key_count > 0 ? machine->keys[0].code : 0;
    case KEY_MODIFIERS:
        return machine->key_count > 0 ? 0x80 | machine->keys[0].modifiers : 0;
    case KEY_ARROWS:
        return 0x20 | machine->held_arrows;
    case KEY_HELD_MODIFIERS:
        return machine->held_modifiers;
    case RANDOM:
        return rand_r(&machine->seed);
    case RANDOM_NOT_READY:
        return rand_r(&machine->seed) & 0x80;
    case FRAME_COUNT:
        machine->idle_polls++;
        return machine->cycles / machine->frame_cycles;
    case JOYSTICK:
        return ~machine->joysticks[0] & ~IO(machine, JOYSTICK_DIRECTION);
    case JOYSTICK + 1:
        if (IO(machine, JOYSTICK_DIRECTION) != 0 || !(IO(machine, KEY_EXTRA_LINES) & 0x02))
            machine_fail(machine, "port 1 was read with a column of keys selected");
        return ~machine->joysticks[1] & ~IO(machine, JOYSTICK_DIRECTION + 1);
    default:
        return IO(machine, address);
    }
}

static void call_hypervisor(struct machine *machine, uint8_t service)
{
    if (service != 0x7e)
        machine_fail(machine, "a hypervisor call that is not modelled");
    puts("reset");
    exit(EXIT_SUCCESS);
}

static void write_io(struct machine *machine, uint16_t address, uint8_t value)
{
    require_io(machine, address);
    machine->idle_polls = 0;
    if (address >= NIC_FIRST && address <= NIC_LAST)
        nic_write(machine, address, value);
    else if (is_disk_register(address))
        disk_write(machine, address, value);
    else if (address == VIC_KEY)
        machine->is_unlocked = IO(machine, VIC_KEY) == 0x47 && value == 0x53;
    else if (address == HYPERVISOR_TRAP)
        call_hypervisor(machine, value);
    else if (address == VIC_CELL_MODE)
        machine->is_changing_picture = true;
    else if (address == DMA_START)
        run_dma(machine, IO(machine, DMA_HIGH) << 8 | value);
    else if (address == KEY_CODE && machine->key_count > 0)
        memmove(machine->keys, machine->keys + 1, --machine->key_count * sizeof *machine->keys);
    else if (address == SID_CONTROL)
        machine_print("voice", (uint8_t[]){value, IO(machine, SID + 1), IO(machine, SID + 24)}, 3);
    IO(machine, address) = value;
}

void machine_write(struct machine *machine, uint16_t address, uint8_t value)
{
    if ((address & 0xf000) == IO_START)
        write_io(machine, address, value);
    else if (address == 0 && value == 65)
        machine->is_fast = true;
    else
        machine->ram[address] = value;
}
