/*
 * The F011 with one drive, whose disk is a D81 file. What the core would punish in silence ends the model with a
 * message. Each sector that is written is printed.
 */
#ifndef TESTS_MEGA65_MODEL_DISK_H
#define TESTS_MEGA65_MODEL_DISK_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

struct machine;

enum { DISK_FIRST_REGISTER = 0xd080, DISK_REGISTER_COUNT = 8, DISK_SECTOR_SIZE = 512 };

enum disk_fault {
    DISK_SOUND,
    DISK_PROTECTED,
    DISK_TORN,       /* The power fails after `torn_at` bytes of the next write, and the model ends. */
    DISK_GARBLED,    /* The same, and the rest of the sector is left as noise. */
    DISK_FORGETFUL,  /* A write seems to succeed, as on a failing SD card. */
    DISK_UNREADABLE, /* As the floppy drive is when empty: it claims to have a disk, and searches for 2.5 s. */
};

struct disk {
    FILE *image; /* NULL if none is mounted. */
    enum disk_fault fault;
    int torn_at;
    uint8_t registers[DISK_REGISTER_COUNT], buffer[DISK_SECTOR_SIZE];
    int position;
    bool has_failed;
    uint64_t busy_until;
};

/* An empty path takes the disk out. */
void disk_mount(struct disk *disk, const char *path);

uint8_t disk_read(struct machine *machine, uint16_t address);
void disk_write(struct machine *machine, uint16_t address, uint8_t value);

#endif
