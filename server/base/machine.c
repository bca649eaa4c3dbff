#include "server/base/machine.h"

#include "protocol/common.h"
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* `line` is left empty if it cannot be read. */
static void read_line(const char *path, char *line, int size)
{
    FILE *file = fopen(path, "re");

    if (!file || !fgets(line, size, file))
        line[0] = '\0';
    if (file)
        fclose(file);
}

/* A container is told of only its own cores as "online", but of all as "present", in a list such as 0-63. */
int machine_cores(void)
{
    char list[1024];
    long count = 0;

    read_line("/sys/devices/system/cpu/present", list, sizeof list);
    for (char *rest = list; *rest >= '0' && *rest <= '9'; rest += *rest == ',') {
        long first = strtol(rest, &rest, 10), last = *rest == '-' ? strtol(rest + 1, &rest, 10) : first;

        count += last - first + 1;
    }
    return (int)MAX(count, sysconf(_SC_NPROCESSORS_ONLN));
}

/* The lowest limit of a group and of all those above it. Cuts `group` short. */
static int64_t group_limit(const char *mount, char *group, const char *file)
{
    int64_t least = INT64_MAX;

    for (char *end = group + strcspn(group, "\n"); end; end = strrchr(group, '/')) {
        char path[2 * PATH_MAX], line[32];
        int64_t limit;

        *end = '\0';
        snprintf(path, sizeof path, "%s%s/%s", mount, group, file);
        read_line(path, line, sizeof line);
        limit = strtoimax(line, NULL, 10); /* 0 for "max". */
        if (limit > 0)
            least = MIN(least, limit);
    }
    return least;
}

int64_t machine_memory(void)
{
    static const char unified[] = "0::", version_1[] = ":memory:";
    int64_t least = (int64_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
    FILE *groups = fopen("/proc/self/cgroup", "re");
    char line[PATH_MAX];

    while (groups && fgets(line, sizeof line, groups)) {
        char *named = strstr(line, version_1);
        int64_t limit = INT64_MAX;

        if (strncmp(line, unified, strlen(unified)) == 0)
            limit = group_limit("/sys/fs/cgroup", line + strlen(unified), "memory.max");
        else if (named)
            limit = group_limit("/sys/fs/cgroup/memory", named + strlen(version_1), "memory.limit_in_bytes");
        least = MIN(least, limit);
    }
    if (groups)
        fclose(groups);
    return least;
}
