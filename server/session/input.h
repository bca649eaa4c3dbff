/* Keys on their way from a link to the page. They are taken one at a time, each when the last has been answered. */
#ifndef SERVER_SESSION_INPUT_H
#define SERVER_SESSION_INPUT_H

#include "server/base/rate.h"
#include <stdbool.h>
#include <stdint.h>

struct session;

enum { TYPEAHEAD_SIZE = 256 };

/* What else can wait among the keys. So can a key with KEY_CHOSEN, which goes round any menu. */
enum {
    INPUT_DROPPED = 0x1000, /* It only counts as a key. */
    INPUT_CHOICE = 0x2000,  /* Plus the key of an entry that was pointed at. */
    INPUT_WALK = 0x4000,    /* Plus the place to go to: its row times SCREEN_COLUMNS, and its column. */
};

struct session_input {
    uint16_t typeahead[TYPEAHEAD_SIZE]; /* A ring. */
    int first_key, key_count;
    int64_t received; /* From the client, in all. */
    int64_t finished; /* Of those, from the first on. */
    bool is_in_play;  /* The page may not have finished with those that were taken. */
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
/* For a key that the client did not send. */
void input_add_own_key(struct session *session, int key);
/* How many of the client's keys have been dealt with, or dropped. */
int64_t input_count_answered(struct session *session);
/* Hands on as many as can be taken now. */
void input_pump(struct session *session);
/* Ends a session that has sent far more than it may, or has gone and left more than can soon be played. */
void input_tick(struct session *session);

/* Drops each INPUT_CHOICE, or each INPUT_WALK, that is waiting. */
void input_drop_waiting(struct session *session, int kind);
/* Forgets the keys that have been read, and ends any walk. */
void input_drop_typeahead(struct session *session);
/* Forgets those still in the socket too, once the loop comes round. Until then nothing is shown and no key is taken. */
void input_flush(struct session *session);

#endif
