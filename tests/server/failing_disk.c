/*
 * Preloaded into rogued and roguectl, it counts each call that changes the disk, and fails the ones that it is told to.
 * The file named by FAILING_DISK holds a struct plan, so that the count runs on across threads and processes.
 */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

struct plan {
    atomic_int calls;
    int first, count; /* The calls to fail, from 1. */
    int error;        /* 0 to kill the process group instead. */
};

static bool is_on_disk(int descriptor)
{
    struct stat file;

    return descriptor > STDERR_FILENO && fstat(descriptor, &file) == 0 &&
           (S_ISREG(file.st_mode) || S_ISDIR(file.st_mode));
}

static bool must_fail(void)
{
    const char *path = getenv("FAILING_DISK");
    int file = open(path ? path : "", O_RDWR | O_CLOEXEC);
    struct plan *plan = mmap(NULL, sizeof *plan, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    int call = ++plan->calls, error = plan->error;
    bool fails = call >= plan->first && call < plan->first + plan->count;

    munmap(plan, sizeof *plan);
    close(file);
    if (fails && error == 0)
        kill(0, SIGKILL);
    errno = error;
    return fails;
}

#define WRAP(type, name, parameters, arguments, applies) \
    type name parameters \
    { \
        __typeof__(name) *real = dlsym(RTLD_NEXT, #name); \
\
        return (applies) && must_fail() ? -1 : real arguments; \
    }

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
WRAP(ssize_t, write, (int file, const void *bytes, size_t size), (file, bytes, size), is_on_disk(file))
WRAP(ssize_t, pwrite64, (int file, const void *bytes, size_t size, off64_t at), (file, bytes, size, at), true)
WRAP(ssize_t, sendfile64, (int to, int from, off64_t *at, size_t size), (to, from, at, size), is_on_disk(to))
WRAP(int, ftruncate64, (int file, off64_t size), (file, size), true)
WRAP(int, fsync, (int file), (file), true)
WRAP(int, fdatasync, (int file), (file), true)
WRAP(int, rename, (const char *from, const char *to), (from, to), true)
WRAP(int, renameat, (int a, const char *from, int b, const char *to), (a, from, b, to), true)
WRAP(int, linkat, (int a, const char *from, int b, const char *to, int flags), (a, from, b, to, flags), true)
WRAP(int, rmdir, (const char *path), (path), true)

/* FAILING_DISK_LIKE_OLD_LINUX takes away the advice that tells of a SIGBUS to come. */
int madvise(void *start, size_t size, int advice)
{
    __typeof__(madvise) *real = dlsym(RTLD_NEXT, "madvise");

    return real(start, size, advice == MADV_POPULATE_WRITE && getenv("FAILING_DISK_LIKE_OLD_LINUX") ? -1 : advice);
}

/* FAILING_DISK_LIKE_NFS takes away files that have no name. */
int open(const char *path, int flags, ...)
{
    bool nameless = (flags & O_TMPFILE) == O_TMPFILE;
    va_list arguments;
    mode_t mode;

    va_start(arguments, flags);
    mode = nameless || flags & O_CREAT ? va_arg(arguments, mode_t) : 0;
    va_end(arguments);
    errno = EOPNOTSUPP;
    return nameless && getenv("FAILING_DISK_LIKE_NFS") ? -1 : openat(AT_FDCWD, path, flags, mode);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
