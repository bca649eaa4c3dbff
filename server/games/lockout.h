/* Rogue's courtesy to a busy machine: no new games while the load is high, and fair warning for those under way. */
#ifndef SERVER_GAMES_LOCKOUT_H
#define SERVER_GAMES_LOCKOUT_H

#include <stdbool.h>

struct lockout;
struct server;
struct session;
struct settings;

/* Works out the automatic limits. Logs why, if the load cannot be read. */
bool lockout_resolve_settings(struct settings *settings);

struct lockout *lockout_new(struct server *server);
void lockout_free(struct lockout *lockout);

/* The settings have changed. */
void lockout_reschedule(struct lockout *lockout);

/* Whether someone who asks now must wait. */
bool lockout_is_closed(struct lockout *lockout);
bool lockout_exempts(const struct session *session);

void lockout_join_line(struct lockout *lockout, struct session *session);
void lockout_leave_line(struct lockout *lockout, struct session *session);
/* Lets in as many as there is room for, and tells the rest their places. */
void lockout_admit_waiting(struct lockout *lockout);

#endif
