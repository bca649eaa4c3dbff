/* rogue.d81, as the server patches it and the client writes to it. C89. */
#ifndef PROTOCOL_MEGA65_DISK_H
#define PROTOCOL_MEGA65_DISK_H

#include "protocol/mega65/settings.h"

/* A 1581 disk. Tracks count from 1, and each block starts with the track and number of the next. */
enum { D81_LINK_SIZE = 2, D81_DIRECTORY_TRACK = 40, D81_DIRECTORY_BLOCK = 3, D81_ENTRY_SIZE = 32 };
enum { D81_ENTRY_TYPE = 2, D81_ENTRY_TRACK, D81_ENTRY_BLOCK, D81_ENTRY_NAME };

/*
 * The file that the client keeps its settings in is the first six blocks of this track: three of the drive's sectors.
 * The first starts with the label, and the client never writes to it. clients/mega65/CMakeLists.txt makes the file.
 */
enum { MEGA65_FILE_TRACK = 41 };
#define MEGA65_FILE_NAME "ROGUE SETTINGS\240"
#define MEGA65_FILE_SIGNATURE "rogued settings, format 1"

struct mega65_label {
    unsigned char link[D81_LINK_SIZE];
    char signature[sizeof MEGA65_FILE_SIGNATURE - 1];
    struct mega65_settings built_in; /* As in the programs on the same disk, once they have been patched. */
};

#endif
