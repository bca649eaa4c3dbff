#include "tests/mega65/model/cpu.h"

#include "tests/mega65/model/machine.h"

/*
 * Cycles are the 6502's, with every indexed access paying for a page crossing, and one more for a load, as the
 * MEGA65's guide says of the 45GS02. It also says that others take fewer, so the count should err on the slow side.
 */
enum mode { IMMEDIATE, ZERO_PAGE, ZERO_PAGE_X, ZERO_PAGE_Y, ABSOLUTE, ABSOLUTE_X, ABSOLUTE_Y, INDIRECT_X, INDIRECT_Y };
static const uint8_t mode_cycles[] = {2, 3, 4, 4, 4, 5, 5, 6, 6};

enum { STACK_PAGE = 0x100, NMI_VECTOR = 0xfffa };

static uint8_t fetch(struct machine *machine)
{
    return machine_read(machine, machine->cpu.pc++);
}

static uint16_t read_word(struct machine *machine, uint16_t address)
{
    return machine_read(machine, address) | machine_read(machine, address + 1) << 8;
}

static uint16_t fetch_word(struct machine *machine)
{
    machine->cpu.pc += 2;
    return read_word(machine, machine->cpu.pc - 2);
}

static uint16_t operand_address(struct machine *machine, enum mode mode)
{
    struct cpu *cpu = &machine->cpu;

    machine->cycles += mode_cycles[mode];
    switch (mode) {
    case IMMEDIATE:
        return cpu->pc++;
    case ZERO_PAGE:
        return fetch(machine);
    case ZERO_PAGE_X:
        return (uint8_t)(fetch(machine) + cpu->x);
    case ZERO_PAGE_Y:
        return (uint8_t)(fetch(machine) + cpu->y);
    case ABSOLUTE:
        return fetch_word(machine);
    case ABSOLUTE_X:
        return fetch_word(machine) + cpu->x;
    case ABSOLUTE_Y:
        return fetch_word(machine) + cpu->y;
    case INDIRECT_X:
        return read_word(machine, (uint8_t)(fetch(machine) + cpu->x));
    default:
        return read_word(machine, fetch(machine)) + cpu->y;
    }
}

static uint8_t set_flags(struct cpu *cpu, uint8_t value)
{
    cpu->zero = value == 0;
    cpu->negative = value >> 7;
    return value;
}

static uint8_t load(struct machine *machine, uint16_t address)
{
    machine->cycles++;
    return set_flags(&machine->cpu, machine_read(machine, address));
}

static void add(struct cpu *cpu, uint8_t value)
{
    int sum = cpu->a + value + cpu->carry;

    cpu->overflow = (cpu->a ^ sum) & (value ^ sum) & 0x80;
    cpu->carry = sum >> 8;
    cpu->a = set_flags(cpu, sum);
}

static void compare(struct cpu *cpu, uint8_t left, uint8_t right)
{
    cpu->carry = left >= right;
    set_flags(cpu, left - right);
}

static void push(struct machine *machine, uint8_t value)
{
    machine->cycles++;
    machine_write(machine, STACK_PAGE + machine->cpu.s--, value);
}

static uint8_t pull(struct machine *machine)
{
    machine->cycles += 2;
    return machine_read(machine, STACK_PAGE + ++machine->cpu.s);
}

static void push_word(struct machine *machine, uint16_t value)
{
    push(machine, value >> 8);
    push(machine, value);
}

static uint16_t pull_word(struct machine *machine)
{
    uint8_t low = pull(machine);

    return low | pull(machine) << 8;
}

static void push_status(struct machine *machine)
{
    const struct cpu *cpu = &machine->cpu;

    push(machine, cpu->negative << 7 | cpu->overflow << 6 | cpu->interrupts_off << 2 | cpu->zero << 1 | cpu->carry);
}

static void pull_status(struct machine *machine)
{
    struct cpu *cpu = &machine->cpu;
    uint8_t status = pull(machine);

    cpu->negative = status & 0x80;
    cpu->overflow = status & 0x40;
    cpu->interrupts_off = status & 0x04;
    cpu->zero = status & 0x02;
    cpu->carry = status & 0x01;
}

/* Most opcodes are the bits ooommmgg: an operation, a mode and a group. */
static int operation_of(uint8_t opcode)
{
    return opcode >> 5;
}

static int mode_of(uint8_t opcode)
{
    return opcode >> 2 & 7;
}

static void run_arithmetic(struct machine *machine, uint8_t opcode)
{
    enum { ORA, AND, EOR, ADC, STA, LDA, CMP, SBC };
    static const enum mode modes[] = {INDIRECT_X, ZERO_PAGE,   IMMEDIATE,  ABSOLUTE,
                                      INDIRECT_Y, ZERO_PAGE_X, ABSOLUTE_Y, ABSOLUTE_X};
    struct cpu *cpu = &machine->cpu;
    uint16_t address = operand_address(machine, modes[mode_of(opcode)]);

    switch (operation_of(opcode)) {
    case ORA:
        cpu->a = set_flags(cpu, cpu->a | machine_read(machine, address));
        break;
    case AND:
        cpu->a = set_flags(cpu, cpu->a & machine_read(machine, address));
        break;
    case EOR:
        cpu->a = set_flags(cpu, cpu->a ^ machine_read(machine, address));
        break;
    case ADC:
        add(cpu, machine_read(machine, address));
        break;
    case STA:
        machine_write(machine, address, cpu->a);
        break;
    case LDA:
        cpu->a = load(machine, address);
        break;
    case CMP:
        compare(cpu, cpu->a, machine_read(machine, address));
        break;
    case SBC:
        add(cpu, ~machine_read(machine, address));
    }
}

enum { ASL, ROL, LSR, ROR, STX, LDX, DEC, INC };

static uint8_t modify(struct cpu *cpu, int operation, uint8_t value)
{
    bool carry_in = cpu->carry && (operation == ROL || operation == ROR);

    if (operation == INC || operation == DEC)
        return set_flags(cpu, value + (operation == INC ? 1 : -1));
    cpu->carry = value & (operation <= ROL ? 0x80 : 0x01);
    return set_flags(cpu, operation <= ROL ? value << 1 | carry_in : value >> 1 | carry_in << 7);
}

/* For groups 0 and 2, whose modes in memory have odd numbers. */
static uint16_t memory_operand(struct machine *machine, uint8_t opcode, bool by_y)
{
    static const enum mode modes[2][4] = {{ZERO_PAGE, ABSOLUTE, ZERO_PAGE_X, ABSOLUTE_X},
                                          {ZERO_PAGE, ABSOLUTE, ZERO_PAGE_Y, ABSOLUTE_Y}};

    return operand_address(machine, mode_of(opcode) == 0 ? IMMEDIATE : modes[by_y][mode_of(opcode) / 2]);
}

static void run_modify_or_x(struct machine *machine, uint8_t opcode)
{
    int operation = operation_of(opcode);
    uint16_t address = memory_operand(machine, opcode, operation == STX || operation == LDX);

    if (operation == STX) {
        machine_write(machine, address, machine->cpu.x);
    } else if (operation == LDX) {
        machine->cpu.x = load(machine, address);
    } else {
        machine->cycles += 2;
        machine_write(machine, address, modify(&machine->cpu, operation, machine_read(machine, address)));
    }
}

static void run_test_or_y(struct machine *machine, uint8_t opcode)
{
    enum { BIT = 1, STY = 4, LDY, CPY, CPX };
    struct cpu *cpu = &machine->cpu;
    int operation = operation_of(opcode);
    uint16_t address = memory_operand(machine, opcode, false);

    if (operation == STY) {
        machine_write(machine, address, cpu->y);
    } else if (operation == LDY) {
        cpu->y = load(machine, address);
    } else if (operation == CPY || operation == CPX) {
        compare(cpu, operation == CPY ? cpu->y : cpu->x, machine_read(machine, address));
    } else if (operation == BIT) {
        uint8_t value = set_flags(cpu, machine_read(machine, address));

        cpu->zero = (value & cpu->a) == 0;
        cpu->overflow = value & 0x40;
    } else {
        machine_fail(machine, "unknown instruction");
    }
}

static void run_branch(struct machine *machine, uint8_t opcode)
{
    struct cpu *cpu = &machine->cpu;
    const bool flags[] = {cpu->negative, cpu->overflow, cpu->carry, cpu->zero};
    int8_t distance = (int8_t)fetch(machine);
    bool taken = flags[operation_of(opcode) / 2] == operation_of(opcode) % 2;

    machine->cycles += 2 + taken;
    cpu->pc += taken ? distance : 0;
}

/* Jumps, the stack, LDZ and MAP. This and the next two return false for an opcode that is not theirs. */
static bool run_flow(struct machine *machine, uint8_t opcode)
{
    struct cpu *cpu = &machine->cpu;

    switch (opcode) {
    case 0x20: /* JSR */
        push_word(machine, cpu->pc + 1);
        cpu->pc = fetch_word(machine);
        machine->cycles += 2;
        break;
    case 0x4c: /* JMP */
        cpu->pc = fetch_word(machine);
        machine->cycles += 1;
        break;
    case 0x6c: /* JMP indirect */
        cpu->pc = read_word(machine, fetch_word(machine));
        machine->cycles += 3;
        break;
    case 0x60: /* RTS */
        cpu->pc = pull_word(machine) + 1;
        break;
    case 0x40: /* RTI */
        pull_status(machine);
        cpu->pc = pull_word(machine);
        break;
    case 0x48: /* PHA */
        push(machine, cpu->a);
        break;
    case 0x68: /* PLA */
        cpu->a = set_flags(cpu, pull(machine));
        break;
    case 0x08: /* PHP */
        push_status(machine);
        break;
    case 0x28: /* PLP */
        pull_status(machine);
        break;
    case 0xa3: /* LDZ immediate */
        cpu->z = set_flags(cpu, fetch(machine));
        break;
    case 0x5c: /* MAP */
        machine_map(machine);
        break;
    default:
        return false;
    }
    return true;
}

static bool run_transfer(struct cpu *cpu, uint8_t opcode)
{
    enum { TAX = 0xaa, TAY = 0xa8, TAZ = 0x4b, TXA = 0x8a, TYA = 0x98, TSX = 0xba };

    if (opcode == TAX || opcode == TSX)
        cpu->x = set_flags(cpu, opcode == TAX ? cpu->a : cpu->s);
    else if (opcode == TXA || opcode == TYA)
        cpu->a = set_flags(cpu, opcode == TXA ? cpu->x : cpu->y);
    else if (opcode == TAY || opcode == TAZ)
        *(opcode == TAY ? &cpu->y : &cpu->z) = set_flags(cpu, cpu->a);
    else
        return false;
    return true;
}

static bool run_implied(struct cpu *cpu, uint8_t opcode)
{
    switch (opcode) {
    case 0x0a: /* ASL, ROL, LSR and ROR of A */
    case 0x2a:
    case 0x4a:
    case 0x6a:
        cpu->a = modify(cpu, operation_of(opcode), cpu->a);
        break;
    case 0x18: /* CLC, SEC */
    case 0x38:
        cpu->carry = opcode == 0x38;
        break;
    case 0xe8: /* INX, DEX */
    case 0xca:
        cpu->x = modify(cpu, opcode == 0xe8 ? INC : DEC, cpu->x);
        break;
    case 0xc8: /* INY, DEY */
    case 0x88:
        cpu->y = modify(cpu, opcode == 0xc8 ? INC : DEC, cpu->y);
        break;
    case 0x9a: /* TXS */
        cpu->s = cpu->x;
        break;
    case 0x5b: /* TAB */
        cpu->base_page = cpu->a;
        break;
    case 0x2b: /* TYS */
        cpu->stack_page = cpu->y;
        break;
    case 0x03: /* SEE */
        cpu->has_short_stack = true;
        break;
    case 0x78: /* SEI */
        cpu->interrupts_off = true;
        break;
    case 0xd8: /* CLD */
    case 0xea: /* NOP, which also ends a MAP */
        break;
    default:
        return run_transfer(cpu, opcode);
    }
    return true;
}

void cpu_step(struct machine *machine)
{
    uint8_t opcode = fetch(machine);
    int group = opcode & 3;
    bool has_operand = mode_of(opcode) % 2 == 1 || (mode_of(opcode) == 0 && opcode >= 0xa0);

    if (group == 1)
        run_arithmetic(machine, opcode);
    else if (group == 0 && mode_of(opcode) == 4)
        run_branch(machine, opcode);
    else if (run_flow(machine, opcode) || run_implied(&machine->cpu, opcode))
        machine->cycles += 2;
    else if (group == 2 && has_operand)
        run_modify_or_x(machine, opcode);
    else if (group == 0 && has_operand)
        run_test_or_y(machine, opcode);
    else
        machine_fail(machine, "unknown instruction");
}

void cpu_raise_nmi(struct machine *machine)
{
    push_word(machine, machine->cpu.pc);
    push_status(machine);
    machine->cpu.pc = read_word(machine, NMI_VECTOR);
}
