/* The tables, as the steps that build them. A step is never edited once a folder may have taken it: add another. */
#ifndef SCORES_SCHEMA_H
#define SCORES_SCHEMA_H

/* Format 1 is version 1. Format 2 is every version after it. */
enum { SCHEMA_VERSION = 9 };

/* Step n takes a database from version n to version n + 1. */
extern const char *const schema_migrations[SCHEMA_VERSION];

#endif
