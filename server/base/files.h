/* Whole small files, and those that are installed with the programs. */
#ifndef SERVER_BASE_FILES_H
#define SERVER_BASE_FILES_H

#include "scores/database.h"
#include <limits.h>

/* From the folder of the programs, in the build as when installed. */
#define SHARED_FILES "../share/rogued"

enum { MEGA65_MOST_BYTES = 1024 * 1024 };

/* Reads no more than `most` bytes; if it reads fewer, a NUL follows them. Logs a failure. */
bool files_read(const char *path, size_t most, struct blob *content);

/* Logs a failure. */
bool files_write(const char *path, const struct blob *content);

/* `relative` is from the folder that holds this program. Returns `path`. */
const char *files_installed(const char *relative, char path[static PATH_MAX]);

/* The program that a shell would run for that name, with no links in its path. False if there is none. */
bool files_find_command(const char *name, char path[static PATH_MAX]);

#endif
