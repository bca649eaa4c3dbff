/* What a tree of processes costs in memory and CPU, from /proc. */
#ifndef TESTS_BENCH_KEYLOAD_COST_H
#define TESTS_BENCH_KEYLOAD_COST_H

#include "tests/bench/keyload/base.h"
#include <sys/types.h>

struct tree {
    pid_t *pid;
    size_t count;
};

struct memory {
    long processes, pss_kib, page_table_kib;
};

struct meter {
    struct tree tree;
    nanos *start;
};

struct memory tree_memory(pid_t root);
/* Measures the CPU that a tree uses until meter_stop. */
struct meter meter_start(pid_t root);
nanos meter_stop(struct meter *m);
nanos machine_busy(void);

#endif
