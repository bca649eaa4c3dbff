#include "clients/mega65/machine/dma.h"

#include "clients/mega65/machine/registers.h"

enum { OPTION_LONG_LIST = 0x0b, OPTION_SOURCE_MEGABYTE = 0x80, OPTION_TARGET_MEGABYTE, OPTION_TARGET_STEP = 0x85 };
enum { OPTION_SOURCE_FRACTION = 0x82, OPTION_SOURCE_STEP, QUARTER = 0x40 };
enum { COMMAND_COPY = 0, COMMAND_FILL = 3, DEVICE_MEGABYTE = 0xff };

/* As the controller reads it: cc65 pads nothing. */
static struct {
    uint8_t format;
    uint8_t source_option, source_megabyte;
    uint8_t target_option, target_megabyte;
    uint8_t target_step_option, target_step;
    uint8_t fraction_option, source_fraction;
    uint8_t source_step_option, source_step;
    uint8_t end_of_options, command;
    uint16_t count;
    uint16_t source; /* For a fill, the value. */
    uint8_t source_bank;
    uint16_t target;
    uint8_t target_bank;
    uint8_t unused[3];
} job;

/* What is left at 0 ends the options and asks for a copy. */
void dma_start(void)
{
    job.format = OPTION_LONG_LIST;
    job.source_option = OPTION_SOURCE_MEGABYTE;
    job.target_option = OPTION_TARGET_MEGABYTE;
    job.target_step_option = OPTION_TARGET_STEP;
    job.fraction_option = OPTION_SOURCE_FRACTION;
    job.source_step_option = OPTION_SOURCE_STEP;
    job.target_step = job.source_step = 1;
}

static void run(void)
{
    uint16_t address = (uintptr_t)&job;

    job.source_megabyte = job.source_bank & DMA_BANK_COLORS ? DEVICE_MEGABYTE : 0;
    job.target_megabyte = job.target_bank & DMA_BANK_COLORS ? DEVICE_MEGABYTE : 0;
    DMA_LIST_BANK = 0;
    DMA_LIST_MEGABYTE = 0;
    DMA_LIST_HIGH = address >> 8;
    DMA_LIST_LOW_AND_START = address;
    job.source_bank = job.target_bank = 0;
}

/* A macro, since passing the arguments on would take cc65 longer than most of these jobs take. */
#define RUN_JOB(to, from, length) \
    do { \
        job.target = (uintptr_t)(to); \
        job.source = (uintptr_t)(from); \
        job.count = (length); \
        run(); \
    } while (0)

void dma_copy(uint8_t bank, uint16_t offset, uint8_t from_bank, uint16_t from_offset, uint16_t count)
{
    job.target_bank = bank;
    job.source_bank = from_bank;
    RUN_JOB(offset, from_offset, count);
}

void dma_write(uint8_t bank, uint16_t offset, const void *from, uint16_t count)
{
    job.target_bank = bank;
    RUN_JOB(offset, from, count);
}

void dma_read(uint8_t bank, uint16_t offset, void *to, uint16_t count)
{
    job.source_bank = bank;
    RUN_JOB(to, offset, count);
}

void dma_fill(uint8_t bank, uint16_t offset, uint8_t value, uint16_t count)
{
    job.command = COMMAND_FILL;
    job.target_bank = bank;
    RUN_JOB(offset, value, count);
    job.command = COMMAND_COPY;
}

void dma_spread(uint8_t bank, uint16_t offset, const void *from, uint16_t count)
{
    job.target_step = 2;
    job.target_bank = bank;
    RUN_JOB(offset, from, count);
    job.target_step = 1;
}

void dma_spread_fourfold(uint8_t bank, uint16_t offset, const void *from, uint16_t count)
{
    job.source_step = 0;
    job.source_fraction = QUARTER;
    dma_spread(bank, offset, from, count);
    job.source_step = 1;
    job.source_fraction = 0;
}
