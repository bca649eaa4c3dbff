/* Tells the operator that a task has met damage: in the log, and in `roguectl status` until a salvage. */
#ifndef SERVER_DATABASE_DAMAGE_H
#define SERVER_DATABASE_DAMAGE_H

#include "scores/set_aside.h"
#include "server/base/worker.h"

/* From any thread. Each text is told once, and these return whether it is new. */
bool damage_report(struct set_aside *aside, const char *format, ...) PRINTF_LIKE(2, 3);
bool damage_report_job(struct set_aside *aside, const struct job *job, const char *error);

#endif
