#include "tests/bench/keyload/base.h"

#include <stdio.h>
#include <stdlib.h>

_Noreturn void die(const char *what)
{
    perror(what);
    exit(2);
}

void *resize(void *old, size_t count, size_t size)
{
    void *block = reallocarray(old, count, size);

    if (!block)
        die("realloc");
    return block;
}

nanos read_clock(clockid_t id)
{
    struct timespec t;

    return clock_gettime(id, &t) ? 0 : t.tv_sec * SECOND + t.tv_nsec;
}

nanos now(void)
{
    return read_clock(CLOCK_MONOTONIC);
}
int clamp(int v, int lo, int hi)
{
    return v < lo ? lo : v > hi ? hi : v;
}
double per(double total, double count)
{
    return count > 0 ? total / count : 0;
}
