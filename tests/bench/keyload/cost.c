#include "tests/bench/keyload/cost.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The number after `label` in a "Label: value" file, or 0. */
static long proc_field(pid_t pid, const char *file, const char *label)
{
    char path[64], line[MAX_TEXT];
    long value = 0;

    snprintf(path, sizeof path, "/proc/%d/%s", pid, file);
    FILE *f = fopen(path, "r");
    if (!f)
        return 0;
    while (fgets(line, sizeof line, f))
        if (strncmp(line, label, strlen(label)) == 0) {
            value = strtol(line + strlen(label), NULL, 10);
            break;
        }
    fclose(f);
    return value;
}

/* `root` and its descendants.  A process that daemonises out of it is missed. */
static struct tree tree_find(pid_t root)
{
    struct {
        pid_t pid, parent;
    } *all = NULL;
    size_t total = 0;
    if (!root)
        return (struct tree){0};
    DIR *proc = opendir("/proc");
    if (!proc)
        die("/proc");
    for (struct dirent *entry; (entry = readdir(proc));) {
        pid_t pid = (pid_t)strtol(entry->d_name, NULL, 10);
        if (pid <= 0)
            continue;
        all = resize(all, total + 1, sizeof *all);
        all[total].pid = pid;
        all[total++].parent = (pid_t)proc_field(pid, "status", "PPid:");
    }
    closedir(proc);

    struct tree tree = {resize(NULL, total + 1, sizeof(pid_t)), 0};
    tree.pid[tree.count++] = root;
    for (size_t i = 0; i < tree.count; i++)
        for (size_t j = 0; j < total; j++)
            if (all[j].parent == tree.pid[i] && all[j].pid != root)
                tree.pid[tree.count++] = all[j].pid;
    free(all);
    return tree;
}

struct memory tree_memory(pid_t root)
{
    struct tree tree = tree_find(root);
    struct memory m = {.processes = (long)tree.count};

    for (size_t i = 0; i < tree.count; i++) {
        m.pss_kib += proc_field(tree.pid[i], "smaps_rollup", "Pss:");
        m.page_table_kib += proc_field(tree.pid[i], "status", "VmPTE:");
    }
    free(tree.pid);
    return m;
}

static nanos process_cpu(pid_t pid)
{
    clockid_t id;

    return clock_getcpuclockid(pid, &id) ? 0 : read_clock(id);
}

struct meter meter_start(pid_t root)
{
    struct meter m = {.tree = tree_find(root)};

    m.start = resize(NULL, m.tree.count + 1, sizeof *m.start);
    for (size_t i = 0; i < m.tree.count; i++)
        m.start[i] = process_cpu(m.tree.pid[i]);
    return m;
}

nanos meter_stop(struct meter *m)
{
    nanos used = 0;

    for (size_t i = 0; i < m->tree.count; i++) {
        nanos end = process_cpu(m->tree.pid[i]);
        if (end > m->start[i]) /* one that exited meanwhile counts as nothing */
            used += end - m->start[i];
    }
    free(m->tree.pid);
    free(m->start);
    return used;
}

nanos machine_busy(void)
{
    enum { USER, NICE, SYSTEM, IDLE, IO_WAIT, IRQ, SOFT_IRQ, COLUMN_COUNT };
    char line[MAX_TEXT], *at = line + strlen("cpu");
    long long ticks[COLUMN_COUNT];
    FILE *f = fopen("/proc/stat", "r");

    if (!f || !fgets(line, sizeof line, f))
        die("/proc/stat");
    fclose(f);
    for (int i = 0; i < COLUMN_COUNT; i++)
        ticks[i] = strtoll(at, &at, 10);
    return (ticks[USER] + ticks[NICE] + ticks[SYSTEM] + ticks[IRQ] + ticks[SOFT_IRQ]) * (SECOND / sysconf(_SC_CLK_TCK));
}
