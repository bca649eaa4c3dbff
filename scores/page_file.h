/*
 * Reads rows straight from the pages of a SQLite file, as its "Database File Format" lays them out. SQLite itself stops
 * at the first bad page, and cannot reach the good ones below it. Nothing in the file is trusted.
 */
#ifndef SCORES_PAGE_FILE_H
#define SCORES_PAGE_FILE_H

#include "scores/sql_value.h"

enum { RECORD_MOST_VALUES = 48, SCHEMA_ROOT_PAGE = 1 };

struct page_file;

/* Its text is not ended by a NUL, and like its bytes lasts only for the call that it is passed to. */
struct record {
    bool has_rowid; /* False in an index, and in a table WITHOUT ROWID. */
    int64_t rowid;
    int count;
    struct sql_value values[RECORD_MOST_VALUES];
};

typedef void record_taker(void *taker, const struct record *record);

/* NULL on failure, with errno set. No connection of this process may have the file open. */
struct page_file *page_file_open(const char *path);
void page_file_close(struct page_file *file);

/* SQLite's user_version, or -1 if the header is lost. */
int64_t page_file_version(const struct page_file *file);

/* Passes on each readable row of one table or index. Returns how many pages and rows were not readable. */
int64_t page_file_walk(struct page_file *file, int64_t root, record_taker *take, void *taker);
/* Passes on the rows of each page that is not free, and that no walk has reached so far. */
void page_file_scan_strays(struct page_file *file, record_taker *take, void *taker);

#endif
