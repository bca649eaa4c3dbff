#include "clients/mega65/machine/disk.h"

#include "clients/mega65/machine/clock.h"
#include "clients/mega65/machine/registers.h"

/* A 1581 has its side 0 under the drive's second head. Only a real floppy notices: an image has no heads. */
enum { CONTROL_OFF = 0, CONTROL_MOTOR_AND_LIGHT = 0x60, CONTROL_SECOND_HEAD = 0x08 };
enum { COMMAND_REWIND = 0x01, COMMAND_READ = 0x40, COMMAND_WRITE = 0x84 };
enum { STATUS_BUSY = 0x80, STATUS_NOT_FOUND = 0x10, STATUS_BAD_CRC = 0x08, STATUS_PROTECTED = 0x02 };
enum { DRIVE_HAS_DISK = 0x08 };

/* The controller finds a floppy's track by itself, and gives up after 2.5 s. */
enum { TIMEOUT = SECONDS(4) };

static bool has_begun;
static uint16_t deadline;

void disk_start(void)
{
    DISK_CONTROL = CONTROL_MOTOR_AND_LIGHT | CONTROL_SECOND_HEAD;
}

void disk_stop(void)
{
    DISK_CONTROL = CONTROL_OFF;
}

bool disk_is_protected(void)
{
    return (DISK_STATUS & STATUS_PROTECTED) != 0;
}

void disk_rewind(void)
{
    DISK_COMMAND = COMMAND_REWIND;
}

static void begin(uint8_t track, uint8_t block, uint8_t command)
{
    has_begun = (DISK_DRIVE_STATUS & DRIVE_HAS_DISK) && !(DISK_STATUS & STATUS_BUSY);
    if (!has_begun)
        return;
    DISK_TRACK = track - 1;
    DISK_SECTOR = block / 2 + 1;
    DISK_SIDE = 0;
    disk_rewind();
    deadline = clock_now + TIMEOUT;
    DISK_COMMAND = command;
}

void disk_read(uint8_t track, uint8_t block)
{
    begin(track, block, COMMAND_READ);
}

void disk_write(uint8_t track, uint8_t block)
{
    begin(track, block, COMMAND_WRITE);
}

enum disk_status disk_poll(void)
{
    uint8_t status = DISK_STATUS;

    if (!has_begun)
        return DISK_FAILED;
    /* Any command would now cut an SD card's transfer short. */
    if (status & STATUS_BUSY)
        return CLOCK_REACHED(deadline) ? DISK_FAILED : DISK_BUSY;
    disk_rewind();
    return status & (STATUS_NOT_FOUND | STATUS_BAD_CRC) ? DISK_FAILED : DISK_DONE;
}

void disk_get(uint8_t *block)
{
    uint16_t i;

    for (i = 0; i != DISK_BLOCK_SIZE; ++i)
        block[i] = DISK_DATA;
}

void disk_put(const uint8_t *block)
{
    uint16_t i;

    for (i = 0; i != DISK_BLOCK_SIZE; ++i)
        DISK_DATA = block[i];
}
