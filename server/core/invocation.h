/* The command line of rogued or roguectl. It is kept, since a reload must apply it again over the file. */
#ifndef SERVER_CORE_INVOCATION_H
#define SERVER_CORE_INVOCATION_H

#include "server/core/settings.h"
#include <limits.h>

struct invocation {
    char **arguments;
    int first_word; /* After the flags. */
    const char *config;
    bool names_data, help, version, check, sample;
    char system_config[PATH_MAX];
    char folder[PATH_MAX]; /* In which it was typed. */
};

/* These log why, if they fail. */
bool invocation_parse(struct invocation *invocation, int count, char **arguments);

/* The defaults, then the file, then the flags. The caller frees the settings either way. */
bool invocation_load(const struct invocation *invocation, struct settings *settings);

#endif
