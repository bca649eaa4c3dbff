/* The tables, as the steps that build them. A step that has been released is never edited: add another. */
#ifndef SCORES_SCHEMA_H
#define SCORES_SCHEMA_H

enum { SCHEMA_VERSION = 1 };

/* Step n takes a database from version n to version n + 1. */
extern const char *const schema_migrations[SCHEMA_VERSION];

#endif
