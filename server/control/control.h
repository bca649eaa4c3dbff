/* The parts of the server that the operator's commands work on. */
#ifndef SERVER_CONTROL_CONTROL_H
#define SERVER_CONTROL_CONTROL_H

#include "server/base/runtime.h"
#include "server/database/storage.h"

struct control {
    struct runtime *runtime;
    const struct storage *storage;
    struct addresses *addresses;
    struct players *players;
    struct games *games;
    struct waiting_line *line;
    struct sessions *sessions;
    void (*idle)(struct control *control); /* Optional: the last command under way has finished. */

    int commands; /* Under way. */
    bool stopping;
};

#endif
