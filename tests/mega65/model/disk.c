#include "tests/mega65/model/disk.h"

#include "tests/mega65/model/machine.h"
#include <err.h>
#include <stdlib.h>

enum { CONTROL, COMMAND, STATUS, DRIVE_STATUS, TRACK, SECTOR, SIDE, DATA };
enum { MOTOR = 0x20, SECOND_HEAD = 0x08, SWAP_AND_DRIVE = 0x17 };
enum { REWIND = 0x01, READ = 0x40, WRITE = 0x84 };
enum { BUSY = 0x80, NOT_FOUND = 0x10, PROTECTED = 0x02, HAS_DISK = 0x08 };
enum { TRACKS = 80, SECTORS_A_SIDE = 10 };

void disk_mount(struct disk *disk, const char *path)
{
    if (disk->image)
        fclose(disk->image);
    disk->image = *path ? fopen(path, "r+b") : NULL;
    if (*path && !disk->image)
        err(EXIT_FAILURE, "%s", path);
}

static bool is_busy(const struct machine *machine)
{
    return machine->cycles < machine->disk.busy_until;
}

static uint8_t *next_in_buffer(struct machine *machine)
{
    struct disk *disk = &machine->disk;

    if (is_busy(machine))
        machine_fail(machine, "the F011's buffer was used while it was busy");
    disk->position %= DISK_SECTOR_SIZE;
    return &disk->buffer[disk->position++];
}

uint8_t disk_read(struct machine *machine, uint16_t address)
{
    const struct disk *disk = &machine->disk;

    switch (address - DISK_FIRST_REGISTER) {
    case STATUS:
        return (is_busy(machine) ? BUSY : disk->has_failed * NOT_FOUND) | (disk->fault == DISK_PROTECTED) * PROTECTED;
    case DRIVE_STATUS:
        return disk->image || disk->fault == DISK_UNREADABLE ? HAS_DISK : 0;
    case DATA:
        return *next_in_buffer(machine);
    default:
        machine_fail(machine, "read of an F011 register that is not modelled");
    }
}

static void store_sector(struct machine *machine)
{
    struct disk *disk = &machine->disk;
    bool loses_power = disk->fault == DISK_TORN || disk->fault == DISK_GARBLED;

    machine_print("wrote", disk->registers + TRACK, 2);
    if (disk->fault != DISK_FORGETFUL)
        fwrite(disk->buffer, 1, loses_power ? disk->torn_at : DISK_SECTOR_SIZE, disk->image);
    for (int i = disk->torn_at; disk->fault == DISK_GARBLED && i < DISK_SECTOR_SIZE; i++)
        fputc(rand_r(&machine->seed), disk->image);
    fflush(disk->image);
    if (loses_power) {
        puts("off");
        exit(EXIT_SUCCESS);
    }
}

static void transfer(struct machine *machine, uint8_t command)
{
    struct disk *disk = &machine->disk;
    const uint8_t *registers = disk->registers;
    bool is_unreadable = disk->fault == DISK_UNREADABLE;

    if (!(registers[CONTROL] & MOTOR) || (registers[CONTROL] & SWAP_AND_DRIVE) || registers[SIDE] != 0)
        machine_fail(machine, "only the first side of the first drive is modelled, with its motor on");
    if (!(registers[CONTROL] & SECOND_HEAD))
        machine_fail(machine, "on a real floppy, that head would find the other side");
    if (registers[TRACK] >= TRACKS || registers[SECTOR] < 1 || registers[SECTOR] > SECTORS_A_SIDE)
        machine_fail(machine, "no such sector: the core would use another");
    disk->busy_until = machine->cycles + (is_unreadable ? CYCLES_PER_SECOND * 5ULL / 2 : CYCLES_PER_SECOND / 500);
    disk->has_failed = !disk->image || is_unreadable || (command == WRITE && disk->fault == DISK_PROTECTED);
    if (disk->has_failed)
        return;
    fseek(disk->image, (registers[TRACK] * 2L * SECTORS_A_SIDE + registers[SECTOR] - 1) * DISK_SECTOR_SIZE, SEEK_SET);
    if (command == WRITE)
        store_sector(machine);
    else
        disk->has_failed = fread(disk->buffer, DISK_SECTOR_SIZE, 1, disk->image) != 1;
}

void disk_write(struct machine *machine, uint16_t address, uint8_t value)
{
    struct disk *disk = &machine->disk;
    int index = address - DISK_FIRST_REGISTER;

    if (is_busy(machine))
        machine_fail(machine, "the F011 was interrupted");
    disk->registers[index] = value;
    if (index == DATA) {
        *next_in_buffer(machine) = value;
    } else if (index == COMMAND && value == REWIND) {
        disk->position = 0;
        disk->has_failed = false;
    } else if (index == COMMAND && (value == READ || value == WRITE)) {
        transfer(machine, value);
    } else if (index == COMMAND) {
        machine_fail(machine, "an F011 command that is not modelled");
    }
}
