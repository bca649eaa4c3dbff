#include "game/programs/small_process.h"

#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

/* The guard is larger than any function's frame, so that an overflow cannot step over it. */
enum { STACK_SIZE = 384 * 1024, GUARD_SIZE = 128 * 1024 };

/* Without /proc, the forks are only larger. */
static void keep_heap_and_stack_from_forks(void)
{
    FILE *maps = fopen("/proc/self/maps", "re");
    char line[256], *start, *end;

    if (!maps)
        return;
    while (fgets(line, sizeof line, maps)) {
        if (!strstr(line, " [heap]\n") && !strstr(line, " [stack]\n"))
            continue;
        if (sscanf(line, "%p-%p", (void **)&start, (void **)&end) == 2)
            madvise(start, (size_t)(end - start), MADV_DONTFORK);
    }
    fclose(maps);
}

const char *small_process_run(void *(*run)(void *), void *argument)
{
    pthread_attr_t attributes;
    pthread_t thread;

    keep_heap_and_stack_from_forks();
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    pthread_attr_setguardsize(&attributes, GUARD_SIZE);
    errno = pthread_create(&thread, &attributes, run, argument);
    if (errno == 0)
        errno = pthread_join(thread, NULL);
    return "pthread_create";
}
