/* The table of the commands of roguectl. */
#ifndef SERVER_CONTROL_OPERATIONS_H
#define SERVER_CONTROL_OPERATIONS_H

#include <stdbool.h>

struct command;
struct control;

struct operation {
    const char *name, *arguments;
    const char *help; /* NULL for one that only roguectl itself asks. */
    int fewest, most; /* Arguments. */
    /* The first argument may name a file to send. */
    enum { NEEDS_DATA, NEEDS_FILE, NEEDS_SERVER } needs;
    void (*start)(struct command *command);
};

/* Ends with one that has no name. */
extern const struct operation operations[];

/* NULL if there is none of that name. */
const struct operation *operations_find(const char *name);

void operations_accept(struct control *control, int socket);

#endif
