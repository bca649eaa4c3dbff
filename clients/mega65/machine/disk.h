/* The F011 controller's first drive, which is a mounted disk image or the floppy drive. Nothing here waits. */
#ifndef CLIENTS_MEGA65_MACHINE_DISK_H
#define CLIENTS_MEGA65_MACHINE_DISK_H

#include <stdbool.h>
#include <stdint.h>

/* A sector holds two of the DOS's blocks. */
enum { DISK_BLOCK_SIZE = 256 };

enum disk_status { DISK_BUSY, DISK_DONE, DISK_FAILED };

/* The motor runs from one to the other. */
void disk_start(void);
void disk_stop(void);
bool disk_is_protected(void);

/*
 * Each begins on the sector that holds that block, numbered as the DOS does, and below 20. A write takes what the last
 * two calls of disk_put() gave it.
 */
void disk_read(uint8_t track, uint8_t block);
void disk_write(uint8_t track, uint8_t block);
/* To be called until it is not DISK_BUSY. */
enum disk_status disk_poll(void);

/* The controller's buffer, a block at a time. Once a read is done, disk_get() starts at the first. */
void disk_rewind(void);
void disk_get(uint8_t *block);
void disk_put(const uint8_t *block);

#endif
