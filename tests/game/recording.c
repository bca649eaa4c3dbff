#include "tests/game/recording.h"

#include "tests/game/harness.h"
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void add_keys(struct recording *recording, const char *hex)
{
    for (; isxdigit(hex[0]) && isxdigit(hex[1]) && recording->count < RECORDING_CAPACITY; hex += 2)
        recording->keys[recording->count++] = strtoul((char[]){hex[0], hex[1], '\0'}, NULL, 16);
}

bool recording_load(struct recording *recording, const char *path)
{
    FILE *file = fopen(path, "r");
    bool only_keys_left = false, good = true;
    char *line = NULL, error[ENTRY_TEXT_SIZE];
    size_t size = 0;

    if (!file)
        return false;
    recording->origin = numbered_origin(0, false);
    recording->count = 0;
    while (getline(&line, &size, file) > 0) {
        char *value = line;
        const char *word = strsep(&value, " \n");

        if (only_keys_left)
            add_keys(recording, word);
        else if (!value)
            continue;
        else if (strcmp(word, "dungeon") == 0)
            recording->origin.dungeon = strtoul(value, NULL, 10);
        else if (strcmp(word, "wizard") == 0)
            recording->origin.wizard = true;
        else if (strcmp(word, "options") == 0)
            good = options_parse(&recording->origin.options, value, error, sizeof error);
        else if ((only_keys_left = strcmp(word, "keys") == 0) || strcmp(word, "key") == 0)
            add_keys(recording, value);
    }
    free(line);
    fclose(file);
    return good && recording->count > 0 && recording->count < RECORDING_CAPACITY;
}
