/* Plays over the cells protocol: connects, draws what arrives, and comes back after a lost link. */
#ifndef CLIENTS_MEGA65_SESSION_H
#define CLIENTS_MEGA65_SESSION_H

#include "clients/mega65/fault.h"
#include <stdbool.h>
#include <stdint.h>

extern enum session_state {
    SESSION_OFFLINE,
    SESSION_PAUSED, /* Before the next try. */
    SESSION_CONNECTING,
    SESSION_GREETING, /* Until the first frame. */
    SESSION_ONLINE
} session_state;

/* From the first frame until the session is offline. It stays on show while the session reconnects. */
extern bool session_has_screen;

/* How the last connection or try ended, and what the server said then. */
extern enum fault session_fault;
extern uint8_t session_failed_step; /* An enum connect_step. A try that gets past it clears the fault. */
extern const char *session_goodbye_text;

/* Keeps trying, for as long as the fault is one that may pass. */
void session_connect(void);
void session_hang_up(void);
/* Goes offline, and leaves the last try's fault on show. */
void session_stop_trying(void);
void session_poll(void);

/* A key typed while not online is dropped: the player could not see what it would answer. */
void session_send_key(uint8_t key);

#endif
