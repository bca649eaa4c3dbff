#include "clients/mega65/machine/dma.h"

#include "clients/mega65/machine/registers.h"

enum { OPTION_LONG_LIST = 0x0b, OPTION_SOURCE_MEGABYTE = 0x80, OPTION_TARGET_MEGABYTE, OPTION_TARGET_STEP = 0x85 };
enum { COMMAND_COPY = 0, COMMAND_FILL = 3, DEVICE_MEGABYTE = 0xff };

/* As the controller reads it: cc65 pads nothing. */
static struct {
    uint8_t format;
    uint8_t source_option, source_megabyte;
    uint8_t target_option, target_megabyte;
    uint8_t step_option, target_step;
    uint8_t end_of_options, command;
    uint16_t count;
    uint16_t source; /* For a fill, the value. */
    uint8_t source_bank;
    uint16_t target;
    uint8_t target_bank;
    uint8_t unused[3];
} job = {OPTION_LONG_LIST,
         OPTION_SOURCE_MEGABYTE,
         0,
         OPTION_TARGET_MEGABYTE,
         0,
         OPTION_TARGET_STEP,
         1,
         0,
         COMMAND_COPY,
         0,
         0,
         0,
         0,
         0,
         {0}};

void dma_copy(uint8_t bank, uint16_t offset, uint8_t from_bank, uint16_t from_offset, uint16_t count)
{
    uint16_t address = (uintptr_t)&job;

    job.count = count;
    job.source = from_offset;
    job.source_bank = from_bank;
    job.source_megabyte = job.source_bank >= DMA_BANK_COLORS ? DEVICE_MEGABYTE : 0;
    job.target = offset;
    job.target_bank = bank;
    job.target_megabyte = job.target_bank >= DMA_BANK_COLORS ? DEVICE_MEGABYTE : 0;
    DMA_LIST_BANK = 0;
    DMA_LIST_MEGABYTE = 0;
    DMA_LIST_HIGH = address >> 8;
    DMA_LIST_LOW_AND_START = address;
}

void dma_write(uint8_t bank, uint16_t offset, const void *from, uint16_t count)
{
    dma_copy(bank, offset, 0, (uintptr_t)from, count);
}

void dma_read(uint8_t bank, uint16_t offset, void *to, uint16_t count)
{
    dma_copy(0, (uintptr_t)to, bank, offset, count);
}

void dma_fill(uint8_t bank, uint16_t offset, uint8_t value, uint16_t count)
{
    job.command = COMMAND_FILL;
    dma_copy(bank, offset, 0, value, count);
    job.command = COMMAND_COPY;
}

void dma_spread(uint8_t bank, uint16_t offset, const void *from, uint16_t count)
{
    job.target_step = 2;
    dma_copy(bank, offset, 0, (uintptr_t)from, count);
    job.target_step = 1;
}
