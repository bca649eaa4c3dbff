/*
 * What damage has kept out of the database, and a report of each task that it has failed. They go to a file of their
 * own, since the database may be unable to take even that, and stay there until a salvage puts them back.
 *
 * One thread adds and syncs. Any may ask, and report.
 */
#ifndef SCORES_SET_ASIDE_H
#define SCORES_SET_ASIDE_H

#include "scores/notes.h"

enum { SET_ASIDE_REPORT_SIZE = 256, SET_ASIDE_LATEST = 10 };

struct set_aside;

struct set_aside_summary {
    int64_t last_account, last_save; /* The highest ids, which must not be given out again. */
    int accounts, saves, reports;
    struct set_aside_report {
        int64_t when;
        char text[SET_ASIDE_REPORT_SIZE];
    } latest[SET_ASIDE_LATEST]; /* The newest first. */
};

/* The file is made only when something is added. NULL on failure, with errno set. */
struct set_aside *set_aside_open(const char *path);
void set_aside_close(struct set_aside *aside);

/* From now on this note is set aside, and so is each later one that builds on it. False if memory runs out. */
bool set_aside_claim(struct set_aside *aside, const struct note *note);
bool set_aside_holds(struct set_aside *aside, const struct note *note);
bool set_aside_holds_save(struct set_aside *aside, int64_t save);
/* Claims it and appends it. It is on the disk after the next sync. Both set errno if they fail. */
bool set_aside_add(struct set_aside *aside, const struct note *note);
bool set_aside_sync(struct set_aside *aside);

/* Returns whether it is news. A report that cannot be written lasts only until the process ends. */
bool set_aside_report(struct set_aside *aside, const char *text, int64_t now);
struct set_aside_summary set_aside_summarize(struct set_aside *aside);

/* The whole file, which is empty if there is none. False on failure, with errno set; free `notes` either way. */
bool set_aside_read(const char *path, struct notes *notes);

#endif
