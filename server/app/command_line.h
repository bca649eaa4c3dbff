/* The command line of rogued or roguectl. It is kept, since a reload must apply it again over the file. */
#ifndef SERVER_APP_COMMAND_LINE_H
#define SERVER_APP_COMMAND_LINE_H

#include "server/base/settings.h"
#include <limits.h>

struct command_line {
    int count;
    char **arguments;
    int first_word; /* After the flags. */
    const char *config;
    bool names_data, help, version, check, sample;
    char system_config[PATH_MAX];
    char folder[PATH_MAX]; /* In which it was typed. */
};

/* These log why, if they fail. */
bool command_line_parse(struct command_line *line, int count, char **arguments);

/* The defaults, then the file, then the flags. The caller frees the settings either way. */
bool command_line_load(const struct command_line *line, struct settings *settings);

#endif
