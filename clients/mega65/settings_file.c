#include "clients/mega65/settings_file.h"

#include "clients/mega65/machine/clock.h"
#include "clients/mega65/machine/disk.h"
#include "clients/mega65/net/checksum.h"
#include "clients/mega65/settings.h"
#include "protocol/mega65/disk.h"
#include <string.h>

/*
 * After its label the file has two slots, a sector each. A save goes to the one that does not hold the newest record,
 * so that power lost meanwhile costs only that save. The disk may be changed at any time, so every save, like the load,
 * first reads the directory, the label and both slots.
 */
enum { LABEL_BLOCK = 0, FIRST_SLOT_BLOCK = 2, SECOND_SLOT_BLOCK = 4, LAST_BLOCK = 5 };
static enum step { IDLE, READ_DIRECTORY, READ_LABEL, READ_FIRST_SLOT, READ_SECOND_SLOT, WRITE, READ_BACK } step;

/* This is on players' disks: a change to it needs a new MEGA65_FILE_SIGNATURE. */
struct contents {
    struct mega65_settings settings;
    struct typed_network network;
    struct choices choices;
    bool key_is_unused;
};

/* Tells one record from another. All 0 stands for none. */
struct stamp {
    uint16_t checksum;
    uint8_t number, slot_block;
};

static union {
    uint8_t bytes[DISK_BLOCK_SIZE];
    struct mega65_label label;
    struct {
        uint8_t link[D81_LINK_SIZE];
        struct stamp stamp;
        struct contents contents;
        uint8_t inverted_number; /* Written last, so that it is old in a record that was cut short. */
    } record;
} block;

static const char no_notice[] = "", no_disk[] = "Not saved: no Rogue disk", other_disk[] = "Not saved: another disk";

const char *settings_file_notice = no_notice;
bool settings_file_was_loaded;

static struct mega65_settings built_in;
static struct contents kept;
static struct stamp ours, newest; /* The record last loaded or saved, and the one that this pass has found. */
static bool is_loading;
static bool is_behind; /* The disk lacks some of `kept`. */
static bool is_due;    /* A pass is to begin. One that has failed is not repeated until more is kept. */

static void read_block(enum step next, uint8_t number)
{
    step = next;
    disk_read(MEGA65_FILE_TRACK, number);
}

static void end_pass(const char *notice)
{
    disk_stop();
    settings_file_notice = notice;
    is_behind |= notice != no_notice;
    step = IDLE;
}

/* The blocks of a file that was deleted may keep their signature, and yet belong to another. */
static bool directory_lists_file(void)
{
    static const char name[] = MEGA65_FILE_NAME;
    const uint8_t *entry;

    disk_get(block.bytes); /* The directory is its sector's second block. */
    for (entry = block.bytes; entry != block.bytes + DISK_BLOCK_SIZE; entry += D81_ENTRY_SIZE) {
        if (entry[D81_ENTRY_TYPE] != 0 && entry[D81_ENTRY_TRACK] == MEGA65_FILE_TRACK &&
            entry[D81_ENTRY_BLOCK] == LABEL_BLOCK && memcmp(entry + D81_ENTRY_NAME, name, sizeof name - 1) == 0)
            return true;
    }
    return false;
}

/* A program that came over the network, for another server or player, must leave this disk's key alone. */
static void take_label(void)
{
    if (memcmp(block.label.signature, MEGA65_FILE_SIGNATURE, sizeof block.label.signature) != 0)
        end_pass(no_disk);
    else if (built_in.host[0] != '\0' && memcmp(&block.label.built_in, &built_in, sizeof built_in) != 0)
        end_pass(other_disk);
    else
        read_block(READ_FIRST_SLOT, FIRST_SLOT_BLOCK);
}

static uint16_t record_checksum(void)
{
    return checksum(block.record.stamp.number, (const uint8_t *)&block.record.contents, sizeof block.record.contents);
}

static void take_slot(uint8_t slot_block)
{
    uint8_t number = block.record.stamp.number;

    if (block.record.stamp.slot_block != slot_block || (number ^ block.record.inverted_number) != 0xff ||
        block.record.stamp.checksum != record_checksum())
        return;
    if (newest.slot_block != 0 && number != (uint8_t)(newest.number + 1))
        return;
    newest = block.record.stamp;
    if (is_loading)
        kept = block.record.contents;
}

static void write_record(void)
{
    uint8_t slot_block = newest.slot_block == FIRST_SLOT_BLOCK ? SECOND_SLOT_BLOCK : FIRST_SLOT_BLOCK;

    memset(&block, 0, sizeof block);
    block.record.contents = kept;
    block.record.stamp.slot_block = slot_block;
    block.record.stamp.number = newest.number + 1;
    block.record.inverted_number = ~block.record.stamp.number;
    block.record.stamp.checksum = record_checksum();
    newest = block.record.stamp;
    block.bytes[0] = MEGA65_FILE_TRACK;
    block.bytes[1] = slot_block + 1;
    disk_rewind();
    disk_put(block.bytes);

    /* The second block only carries the DOS's chain on, or ends it. */
    memset(&block, 0, sizeof block);
    block.bytes[0] = slot_block + 1 == LAST_BLOCK ? 0 : MEGA65_FILE_TRACK;
    block.bytes[1] = slot_block + 1 == LAST_BLOCK ? 0xff : slot_block + 2;
    disk_put(block.bytes);
    disk_write(MEGA65_FILE_TRACK, slot_block);
    is_behind = false;
    step = WRITE;
}

static void finish_reading(void)
{
    if (is_loading)
        ours = newest;
    if (disk_is_protected())
        end_pass("Not saved: disk protected");
    else if (is_loading)
        end_pass(no_notice);
    else if (newest.slot_block != 0 && memcmp(&newest, &ours, sizeof ours) != 0)
        end_pass(other_disk); /* It holds settings that were never loaded. */
    else
        write_record();
}

static void take_step(bool succeeded)
{
    if (succeeded)
        disk_get(block.bytes);
    else
        memset(&block, 0, sizeof block);

    switch (step) {
    case READ_DIRECTORY:
        if (succeeded && directory_lists_file())
            read_block(READ_LABEL, LABEL_BLOCK);
        else
            end_pass(no_disk);
        break;
    case READ_LABEL:
        take_label();
        break;
    case READ_FIRST_SLOT:
        take_slot(FIRST_SLOT_BLOCK);
        read_block(READ_SECOND_SLOT, SECOND_SLOT_BLOCK);
        break;
    case READ_SECOND_SLOT:
        take_slot(SECOND_SLOT_BLOCK);
        finish_reading();
        break;
    case WRITE:
        read_block(READ_BACK, newest.slot_block);
        break;
    default:
        if (memcmp(&block.record.stamp, &newest, sizeof newest) != 0 || newest.checksum != record_checksum()) {
            end_pass("Not saved: disk error");
            break;
        }
        ours = newest;
        end_pass(no_notice);
    }
}

bool settings_file_poll(void)
{
    enum disk_status status;

    if (step != IDLE) {
        status = disk_poll();
        if (status != DISK_BUSY)
            take_step(status == DISK_DONE);
        return true;
    }
    if (!is_due)
        return false;
    is_due = false;
    memset(&newest, 0, sizeof newest);
    disk_start();
    disk_read(D81_DIRECTORY_TRACK, D81_DIRECTORY_BLOCK);
    step = READ_DIRECTORY;
    return true;
}

void settings_file_finish(void)
{
    do
        clock_poll();
    while (settings_file_poll());
}

void settings_file_load(void)
{
    built_in = settings;
    is_loading = is_due = true;
    settings_file_finish();
    is_loading = false;
    choices = kept.choices;
    settings_file_was_loaded = kept.settings.host[0] != '\0';
    if (settings_file_was_loaded) {
        settings = kept.settings;
        typed_network = kept.network;
    }
}

void settings_file_keep(bool key_is_unused)
{
    if (key_is_unused != kept.key_is_unused || memcmp(&settings, &kept.settings, sizeof settings) != 0 ||
        memcmp(&typed_network, &kept.network, sizeof typed_network) != 0)
        is_behind = true;
    kept.settings = settings;
    kept.network = typed_network;
    kept.key_is_unused = key_is_unused;
    is_due |= is_behind;
}

void settings_file_keep_choices(void)
{
    kept.choices = choices;
    is_behind = is_due = true;
}

bool settings_file_key_is_unused(void)
{
    return kept.key_is_unused && strcmp(settings.play_key, kept.settings.play_key) == 0;
}
