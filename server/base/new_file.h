/* A file that takes its name only once it is whole. A failure or a kill leaves nothing, and any older one as it was. */
#ifndef SERVER_BASE_NEW_FILE_H
#define SERVER_BASE_NEW_FILE_H

#include <stdbool.h>

struct new_file {
    int descriptor; /* Open for reading too, and private to this user. */
    char *path, *draft;
    bool nameless;
    int lifeline; /* To the process that deletes the draft when this one ends. */
};

/* These set errno if they fail. Close it either way. */
bool new_file_open(struct new_file *file, const char *path);
bool new_file_commit(struct new_file *file);
void new_file_close(struct new_file *file);

#endif
