/* The configuration file: an INI file of settings. */
#ifndef SERVER_BASE_CONFIG_FILE_H
#define SERVER_BASE_CONFIG_FILE_H

#include "server/base/settings.h"

/* `path` is absolute. Logs each mistake with its line. */
bool config_file_read(struct settings *settings, const char *path);

#endif
