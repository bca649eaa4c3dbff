#include "protocol/mega65/image.h"

#include "protocol/mega65/disk.h"
#include "protocol/text.h"
#include <stdio.h>
#include <string.h>

#define LETTERS_AND_DIGITS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"

enum { TRACKS = 80, SECTORS = 40, SECTOR_SIZE = 256, DISK_SIZE = TRACKS * SECTORS * SECTOR_SIZE };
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

/* The disk holds the client under two names, and the label of its settings file. */
static bool patch_disk(uint8_t *disk, const struct mega65_settings *settings)
{
    const uint8_t *directory = find_sector(disk, D81_DIRECTORY_TRACK, D81_DIRECTORY_BLOCK);
    struct mega65_label *label = (struct mega65_label *)find_sector(disk, MEGA65_FILE_TRACK, 0);
    bool patched = false;

    if (memcmp(label->signature, MEGA65_FILE_SIGNATURE, sizeof label->signature) != 0)
        return false;
    for (const uint8_t *entry = directory; entry < directory + SECTOR_SIZE; entry += D81_ENTRY_SIZE) {
        int track = entry[D81_ENTRY_TRACK], sector = entry[D81_ENTRY_BLOCK];

        if (entry[D81_ENTRY_TYPE] == TYPE_PROGRAM && track >= 1 && track <= TRACKS && sector < SECTORS)
            patched |=
                patch_program(find_sector(disk, track, sector) + D81_LINK_SIZE, SECTOR_SIZE - D81_LINK_SIZE, settings);
    }
    if (patched)
        label->built_in = *settings;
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
