/* Keys on their way from a link to the page. They are taken one at a time, each when the last has been answered. */
#ifndef SERVER_SESSION_INPUT_H
#define SERVER_SESSION_INPUT_H

#include "server/base/rate.h"
#include <stdbool.h>

struct session;

enum { TYPEAHEAD_SIZE = 256 };

struct session_input {
    uint16_t typeahead[TYPEAHEAD_SIZE]; /* A ring. */
    int first_key, key_count;
    struct rate rate;
    int64_t active_at;
    int last_key;
    bool is_repeat; /* The last key came hard on the heels of the same one, as if held down. */
    bool pasting, flush_pending;
    bool hung_up; /* What it sent before that is still played. */
    int ticks_since_hang_up;
};

/*
 * Only these two read and parse a client's bytes, which can end the session, so only the session's own events call
 * them. The first reads no more than there is room to keep, so a client that sends faster is made to wait.
 */
void input_read(struct session *session);
void input_finish_flush(struct session *session);

/* For links. */
void input_add_key(struct session *session, int key);
/* Hands on as many as can be taken now. */
void input_pump(struct session *session);
/* Ends a session that has sent far more than it may, or has gone and left more than can soon be played. */
void input_tick(struct session *session);

/* Forgets the keys that have been read. */
void input_drop_typeahead(struct session *session);
/* Forgets those still in the socket too, once the loop comes round. Until then nothing is shown and no key is taken. */
void input_flush(struct session *session);

#endif
