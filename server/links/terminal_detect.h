/* Works out what a client's terminal is: from its names, from how it types, and from what the player says. */
#ifndef SERVER_LINKS_TERMINAL_DETECT_H
#define SERVER_LINKS_TERMINAL_DETECT_H

#include "protocol/terminal/telnet.h"
#include <stddef.h>

struct terminal;

struct terminal_detect {
    const struct terminal *terminal;
    int columns, rows; /* 0 for the terminal's usual. */
    bool changed;      /* One of those three has. For the owner to clear. */
    bool mud_client;   /* It edits and folds its own lines, and speaks telnet. */
    bool type_settled; /* No more names are wanted. */
    bool chosen;       /* No name can change the terminal. */
    uint8_t names;     /* Given so far. */
    char last_name[TELNET_TYPE_SIZE];
};

void terminal_detect_choose(struct terminal_detect *detect, const struct terminal *terminal);
void terminal_detect_resize(struct terminal_detect *detect, int columns, int rows);

/* Returns whether the name should be looked up, and the result given to terminal_detect_take_named(). */
bool terminal_detect_take_name(struct terminal_detect *detect, const char *name);
/* `terminal` is NULL if the name is unknown. Returns whether to ask the client for its next name. */
bool terminal_detect_take_named(struct terminal_detect *detect, const struct terminal *terminal);

/* A client that edits its own lines, such as plain nc, shows itself by its first typing. Returns whether this is one.
 */
bool terminal_detect_take_first_typing(struct terminal_detect *detect, const uint8_t *typed, size_t count);

#endif
