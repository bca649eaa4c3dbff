/* Copies to and from the devices in the last megabyte of the address space, which the CPU's 64 KB cannot reach. */
#ifndef CLIENTS_MEGA65_MACHINE_DMA_H
#define CLIENTS_MEGA65_MACHINE_DMA_H

#include <stdint.h>

/* A device's address is $FF00000 + $10000 * bank + offset. */
enum { DMA_BANK_COLORS = 0x8, DMA_BANK_ETHERNET = 0xd };

/* `count` must not be 0, which means 64 KB to the controller. */
void dma_write(uint8_t bank, uint16_t offset, const void *from, uint16_t count);
void dma_read(uint8_t bank, uint16_t offset, void *to, uint16_t count);

#endif
