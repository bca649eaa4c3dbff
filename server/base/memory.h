/* Allocation of small, bounded amounts. If it fails the server exits, which is safe: every key is on record. */
#ifndef SERVER_BASE_MEMORY_H
#define SERVER_BASE_MEMORY_H

#include "protocol/common.h"

/* Zeroed. */
void *allocate(size_t size) __attribute__((returns_nonnull));
/* Returns its argument, which is another allocator's result, or exits if that is NULL. */
void *require(void *allocated) __attribute__((returns_nonnull));
char *format_text(const char *format, ...) PRINTF_LIKE(1, 2) __attribute__((returns_nonnull));

#endif
