/* Memory for small, fixed needs. With none for those the server exits, which loses nothing. */
#ifndef SERVER_BASE_MEMORY_H
#define SERVER_BASE_MEMORY_H

#include "protocol/common.h"

/* Zeroed. */
void *allocate(size_t size) __attribute__((returns_nonnull));
/* Returns what another allocator gave. */
void *require(void *allocated) __attribute__((returns_nonnull));
char *format_text(const char *format, ...) PRINTF_LIKE(1, 2) __attribute__((returns_nonnull));

#endif
