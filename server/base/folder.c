#include "server/base/folder.h"

#include "protocol/locations.h"
#include "server/base/file_names.h"
#include "server/base/log.h"
#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <limits.h>
#include <pwd.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static bool make_path(const char *path)
{
    char parent[PATH_MAX];

    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        snprintf(parent, sizeof parent, "%.*s/", (int)(slash - path), path);
        mkdir(parent, 0700);
    }
    return mkdir(path, 0700) == 0 || errno == EEXIST;
}

bool folder_enter(const char *path, bool create)
{
    umask(0077);
    if ((create && !make_path(path)) || chdir(path) != 0)
        return log_failure("cannot use the data folder %s: %s", path, strerror(errno));
    return true;
}

bool folder_lock(const char *path)
{
    /* The folder itself, since a lock file could be deleted from under its holder. */
    int folder = access(".", W_OK) == 0 ? open(".", O_RDONLY | O_CLOEXEC) : -1;

    if (folder < 0)
        return log_failure("cannot write to the data folder %s: %s", path, strerror(errno));
    if (flock(folder, LOCK_EX | LOCK_NB) != 0)
        return log_failure("the data folder %s is already in use by another rogued or roguectl", path);
    return true;
}

static bool become(uid_t uid, gid_t gid)
{
    int status = setgroups(0, NULL);

    if (status == 0)
        status = setgid(gid);
    if (status == 0)
        status = setuid(uid);
    if (status != 0)
        return log_failure("cannot become user %u: %s", uid, strerror(errno));
    return true;
}

bool folder_knows_user(const char *user)
{
    return !user[0] || getpwnam(user) || log_failure("server.user: there is no user \"%s\"", user);
}

bool folder_hand_over(const char *user)
{
    static const char *const ours[] = {
        ".",          DATABASE_FILE,    LOG_FILE,         LOG_INDEX_FILE, JOURNAL_FILE,  SET_ASIDE_FILE,
        RESERVE_FILE, CERTIFICATE_FILE, ISSUED_KEYS_FILE, CONTROL_SOCKET, SOCKET_IN_DATA};
    const struct passwd *entry = folder_knows_user(user) ? getpwnam(user) : NULL;
    struct stat file;

    if (!entry)
        return false;
    if (geteuid() == entry->pw_uid)
        return true;
    if (geteuid() != 0)
        return log_failure("server.user: only root can become \"%s\"", user);
    /* That user may have left links here, to have root give them some other file. */
    for (int i = 0; i < COUNT_OF(ours); i++)
        if (lstat(ours[i], &file) == 0 && (S_ISDIR(file.st_mode) || file.st_nlink == 1) &&
            lchown(ours[i], entry->pw_uid, entry->pw_gid) != 0)
            return log_failure("cannot give the data folder to \"%s\": %s", user, strerror(errno));
    return become(entry->pw_uid, entry->pw_gid);
}

bool folder_become_owner(void)
{
    struct stat folder;

    if (geteuid() != 0 || stat(".", &folder) != 0 || folder.st_uid == 0)
        return true;
    return become(folder.st_uid, folder.st_gid);
}

bool folder_run_as_owner(bool (*work)(void *argument), void *argument)
{
    pid_t child = fork();
    int status;

    if (child < 0)
        return log_failure("cannot start a process: %s", strerror(errno));
    if (child == 0) {
        bool succeeded = folder_become_owner();

        prctl(PR_SET_PDEATHSIG, SIGKILL); /* A change of user would clear it. */
        if (succeeded)
            succeeded = work(argument);
        _Exit(succeeded ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    if (waitpid(child, &status, 0) != child || WIFSIGNALED(status))
        return log_failure("the process that did the work was killed");
    return status == 0;
}
