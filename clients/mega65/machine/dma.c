#include "clients/mega65/machine/dma.h"

#include "clients/mega65/machine/registers.h"

enum { OPTION_LONG_LIST = 0x0b, OPTION_SOURCE_MEGABYTE = 0x80, OPTION_TARGET_MEGABYTE = 0x81 };
enum { DEVICE_MEGABYTE = 0xff };

/* As the controller reads it: cc65 pads nothing. What is left at 0 ends the options and asks for a plain copy. */
static struct {
    uint8_t format;
    uint8_t source_option, source_megabyte;
    uint8_t target_option, target_megabyte;
    uint8_t end_of_options, command;
    uint16_t count;
    uint16_t source;
    uint8_t source_bank;
    uint16_t target;
    uint8_t target_bank;
    uint8_t unused[3];
} job;

static void run(uint16_t count)
{
    uint16_t address = (uintptr_t)&job;

    job.format = OPTION_LONG_LIST;
    job.source_option = OPTION_SOURCE_MEGABYTE;
    job.target_option = OPTION_TARGET_MEGABYTE;
    job.count = count;
    DMA_LIST_BANK = 0;
    DMA_LIST_MEGABYTE = 0;
    DMA_LIST_HIGH = address >> 8;
    DMA_LIST_LOW_AND_START = address;
}

void dma_write(uint8_t bank, uint16_t offset, const void *from, uint16_t count)
{
    job.source_megabyte = job.source_bank = 0;
    job.source = (uintptr_t)from;
    job.target_megabyte = DEVICE_MEGABYTE;
    job.target_bank = bank;
    job.target = offset;
    run(count);
}

void dma_read(uint8_t bank, uint16_t offset, void *to, uint16_t count)
{
    job.source_megabyte = DEVICE_MEGABYTE;
    job.source_bank = bank;
    job.source = offset;
    job.target_megabyte = job.target_bank = 0;
    job.target = (uintptr_t)to;
    run(count);
}
