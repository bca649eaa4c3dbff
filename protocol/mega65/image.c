#include "protocol/mega65/image.h"

#include "protocol/mega65/settings.h"
#include "protocol/text.h"
#include <stdio.h>
#include <string.h>

#define LETTERS_AND_DIGITS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"

/* A 1581 disk. Tracks count from 1, and each sector starts with the track and sector of the next. */
enum { TRACKS = 80, SECTORS = 40, SECTOR_SIZE = 256, LINK_SIZE = 2, DISK_SIZE = TRACKS * SECTORS * SECTOR_SIZE };
enum { DIRECTORY_TRACK = 40, DIRECTORY_SECTOR = 3, ENTRY_SIZE = 32, ENTRY_TYPE = 2, ENTRY_TRACK, ENTRY_SECTOR };
enum { TYPE_PROGRAM = 0x82 };

static bool patch_program(uint8_t *program, size_t size, const struct mega65_settings *settings)
{
    if (size < MEGA65_SETTINGS_OFFSET + sizeof *settings ||
        memcmp(program + MEGA65_SETTINGS_OFFSET, settings->mark, sizeof settings->mark) != 0)
        return false;
    memcpy(program + MEGA65_SETTINGS_OFFSET, settings, sizeof *settings);
    return true;
}

static uint8_t *find_sector(uint8_t *disk, int track, int sector)
{
    return disk + ((track - 1) * SECTORS + sector) * SECTOR_SIZE;
}

/* The disk holds the client under two names. */
static bool patch_disk(uint8_t *disk, const struct mega65_settings *settings)
{
    const uint8_t *directory = find_sector(disk, DIRECTORY_TRACK, DIRECTORY_SECTOR);
    bool patched = false;

    for (const uint8_t *entry = directory; entry < directory + SECTOR_SIZE; entry += ENTRY_SIZE) {
        int track = entry[ENTRY_TRACK], sector = entry[ENTRY_SECTOR];

        if (entry[ENTRY_TYPE] == TYPE_PROGRAM && track >= 1 && track <= TRACKS && sector < SECTORS)
            patched |= patch_program(find_sector(disk, track, sector) + LINK_SIZE, SECTOR_SIZE - LINK_SIZE, settings);
    }
    return patched;
}

static bool consists_of(const char *text, const char *characters)
{
    return text[strspn(text, characters)] == '\0';
}

const char *mega65_patch_image(uint8_t *image, size_t size, const char *host, int port, const char *play_key)
{
    struct mega65_settings settings = {.mark = MEGA65_SETTINGS_MARK};

    if (!play_key)
        play_key = "";
    if (strlen(host) > MEGA65_HOST_MAX)
        return "the server's name is longer than 63 characters";
    if (*host == '\0' || !consists_of(host, LETTERS_AND_DIGITS "-._"))
        return "the server must be a host name or an IPv4 address";
    if (port < 1 || port > UINT16_MAX)
        return "the port must be from 1 to 65535";
    if (strlen(play_key) > CELLS_PLAY_KEY_MAX || !consists_of(play_key, LETTERS_AND_DIGITS "-"))
        return "that is not a play key";

    text_copy(settings.host, sizeof settings.host, host);
    snprintf(settings.port, sizeof settings.port, "%d", port);
    text_copy(settings.play_key, sizeof settings.play_key, play_key);
    if (size == DISK_SIZE ? patch_disk(image, &settings) : patch_program(image, size, &settings))
        return NULL;
    return "the file is not this version's rogue.prg or rogue.d81";
}
