#include "game/programs/sandbox.h"

#include "protocol/channel/channel.h"
#include "protocol/common.h"
#include <errno.h>
#include <grp.h>
#include <linux/seccomp.h>
#include <seccomp.h>
#include <stdbool.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

enum { NOBODY = 65534 };

static bool add_rules(scmp_filter_ctx rules)
{
    struct scmp_arg_cmp on_channel = SCMP_A0(SCMP_CMP_EQ, CHANNEL_FD, 0);

    return seccomp_attr_set(rules, SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_KILL_PROCESS) == 0 &&
           seccomp_rule_add(rules, SCMP_ACT_ALLOW, SCMP_SYS(read), 1, on_channel) == 0 &&
           seccomp_rule_add(rules, SCMP_ACT_ALLOW, SCMP_SYS(write), 1, on_channel) == 0 &&
           seccomp_rule_add(rules, SCMP_ACT_ALLOW, SCMP_SYS(exit_group), 0) == 0;
}

/* libseccomp gives up its compiled filter only to a file. One that fills the buffer may have been cut short. */
static const char *export_filter(scmp_filter_ctx rules, struct sandbox *sandbox)
{
    int file = memfd_create("filter", MFD_CLOEXEC);
    ssize_t size;

    if (file < 0)
        return "memfd_create";
    size = seccomp_export_bpf(rules, file) == 0 ? pread(file, sandbox->filter, sizeof sandbox->filter, 0) : -1;
    close(file);
    if (size <= 0 || (size_t)size == sizeof sandbox->filter)
        return "seccomp_export_bpf";
    sandbox->length = (unsigned short)((size_t)size / sizeof sandbox->filter[0]);
    return NULL;
}

static const char *give_up_root(void)
{
    if (geteuid() != 0)
        return NULL;
    /* A user namespace may have only one user. It is called root there, but is whoever made the namespace. */
    if (setresgid(NOBODY, NOBODY, NOBODY) != 0)
        return errno == EINVAL ? NULL : "setresgid";
    if (setgroups(0, NULL) != 0)
        return "setgroups";
    return setresuid(NOBODY, NOBODY, NOBODY) == 0 ? NULL : "setresuid";
}

const char *sandbox_prepare(struct sandbox *sandbox)
{
    scmp_filter_ctx rules = seccomp_init(SCMP_ACT_KILL_PROCESS);
    const char *failed = "seccomp_init";

    if (rules)
        failed = add_rules(rules) ? export_filter(rules, sandbox) : "seccomp_rule_add";
    seccomp_release(rules);
    return failed ? failed : give_up_root();
}

const char *sandbox_enter(struct sandbox *sandbox)
{
    static const struct {
        int resource;
        rlim_t most;
    } limits[] = {
        {RLIMIT_CORE, 0},
        {RLIMIT_STACK, 512UL * 1024}, /* Without /proc a game keeps the first stack, which grows with no system call. */
        {RLIMIT_CPU, 60},             /* Seconds. Kills a spinning process; an honest game is resumed. */
    };
    struct sock_fprog program = {sandbox->length, sandbox->filter};

    for (int i = 0; i < COUNT_OF(limits); i++)
        if (setrlimit(limits[i].resource, &(struct rlimit){limits[i].most, limits[i].most}) != 0)
            return "setrlimit";
    if (close_range(CHANNEL_FD + 1, ~0U, 0) != 0)
        return "close_range";
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0)
        return "prctl(PR_SET_NO_NEW_PRIVS)";
    return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0 ? NULL : "prctl(PR_SET_SECCOMP)";
}
