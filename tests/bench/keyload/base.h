/* Time, memory and arithmetic for the rest of keyload. */
#ifndef TESTS_BENCH_KEYLOAD_BASE_H
#define TESTS_BENCH_KEYLOAD_BASE_H

#include <stddef.h>
#include <stdint.h>
#include <time.h>

typedef int64_t nanos;
#define MS ((nanos)1000000)
#define SECOND (1000 * MS)
#define NEVER INT64_MAX

enum { ROWS = 24, COLS = 80, MAX_TEXT = 256 };

_Noreturn void die(const char *what);
void *resize(void *old, size_t count, size_t size);
nanos read_clock(clockid_t id);
nanos now(void);
int clamp(int v, int lo, int hi);
double per(double total, double count);

#endif
