/* Reaches the memory and the devices that lie beyond the CPU's 64 KB. */
#ifndef CLIENTS_MEGA65_MACHINE_DMA_H
#define CLIENTS_MEGA65_MACHINE_DMA_H

#include <stdint.h>

/* An address is $10000 * bank + offset. Banks 0 to 5 are memory; those from 8 are devices, and add $FF00000. */
enum { DMA_BANK_COLORS = 0x8, DMA_BANK_ETHERNET = 0xd };

void dma_start(void);

/* `count` must not be 0, which means 64 KB to the controller. */
void dma_write(uint8_t bank, uint16_t offset, const void *from, uint16_t count);
void dma_read(uint8_t bank, uint16_t offset, void *to, uint16_t count);
void dma_copy(uint8_t bank, uint16_t offset, uint8_t from_bank, uint16_t from_offset, uint16_t count);
void dma_fill(uint8_t bank, uint16_t offset, uint8_t value, uint16_t count);

/* These write `count` times, to every second byte. The second writes each byte of its source four times. */
void dma_spread(uint8_t bank, uint16_t offset, const void *from, uint16_t count);
void dma_spread_fourfold(uint8_t bank, uint16_t offset, const void *from, uint16_t count);

#endif
