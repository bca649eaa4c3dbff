/* The configuration file: an INI file of settings. */
#ifndef SERVER_CORE_CONFIG_FILE_H
#define SERVER_CORE_CONFIG_FILE_H

#include "server/core/settings.h"

/* `path` is absolute. Logs each mistake with its line. */
bool config_file_read(struct settings *settings, const char *path);

#endif
