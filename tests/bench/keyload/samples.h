/* A growing list of times, and its percentiles. */
#ifndef TESTS_BENCH_KEYLOAD_SAMPLES_H
#define TESTS_BENCH_KEYLOAD_SAMPLES_H

#include "tests/bench/keyload/base.h"

struct samples {
    nanos *value;
    size_t count, capacity;
};

void samples_add(struct samples *s, nanos value);
/* Prints "name":{p50,p90,p99,max,mean} in the given unit. */
void samples_print(struct samples *s, const char *name, double unit);

#endif
