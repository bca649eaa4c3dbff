/* The compressed forms in which finished games are stored. Each gives back exactly the bytes that it was given. */
#ifndef SCORES_COMPRESSION_H
#define SCORES_COMPRESSION_H

#include "scores/database.h"

enum compression { COMPRESS_INPUTS, COMPRESS_OUTCOME, COMPRESS_XLOG_LINE };

enum { PLAIN_MAX_SIZE = 16 * 1024 };

/* Room for the most that can be compressed at once, even if that makes it larger. */
struct buffer {
    size_t size;
    uint8_t bytes[PLAIN_MAX_SIZE + 128];
};

/* Returns `packed` as a value for a statement. Fails the database if memory runs out or there is too much. */
struct sql_value compression_pack(struct database *database, enum compression kind, const void *plain, size_t size,
                                  struct buffer *packed);

/* Leaves `plain` empty if the column is empty or garbled. */
void compression_unpack(struct database *database, enum compression kind, sqlite3_stmt *row, int column,
                        struct buffer *plain);

#endif
