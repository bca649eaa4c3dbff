#include "server/players/identity.h"

#include "protocol/text.h"
#include "server/base/file_names.h"
#include <errno.h>
#include <fcntl.h>
#include <pwd.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

enum { MACHINE_ID_SIZE = 33, DESCRIPTION_SIZE = 512 };

/* Every description is longer than a play key, so nothing that is typed can hash to the same. */
static struct stored_key key_of(enum key_origin origin, const char *description)
{
    struct stored_key key = {.origin = origin};

    crypto_generichash(key.hash, sizeof key.hash, (const uint8_t *)description, strlen(description), NULL, 0);
    return key;
}

struct identity identity_of_ssh_key(const char *digest)
{
    char description[DESCRIPTION_SIZE];

    snprintf(description, sizeof description, "SSH public key %s", digest);
    return (struct identity){.key = key_of(ORIGIN_SSH_KEY, description)};
}

/* Empty if this machine has none. */
static bool read_machine_id(char id[static MACHINE_ID_SIZE])
{
    FILE *file = fopen("/etc/machine-id", "re");
    bool readable;

    if (!file)
        return errno == ENOENT || errno == EACCES;
    id[fread(id, 1, MACHINE_ID_SIZE - 1, file)] = '\0';
    readable = !ferror(file);
    fclose(file);
    return readable;
}

/* 0 if that cannot be known. */
static int64_t birth_time(const char *path)
{
    struct statx file;

    if (statx(AT_FDCWD, path, 0, STATX_BTIME, &file) != 0 || !(file.stx_mask & STATX_BTIME))
        return 0;
    return file.stx_btime.tv_sec;
}

/* A sandboxed server sees no home folders. Adding a user writes /etc/passwd anew, though so does much else. */
static int64_t user_made_by(const struct passwd *user)
{
    int64_t home_made = user ? birth_time(user->pw_dir) : 0;

    return home_made ? home_made : birth_time("/etc/passwd");
}

bool identity_of_user(uint32_t uid, struct identity *identity)
{
    char strings[4096], machine[MACHINE_ID_SIZE] = "", description[DESCRIPTION_SIZE];
    struct passwd entry, *user = NULL;
    int fault = getpwuid_r(uid, &entry, strings, sizeof strings, &user);
    int64_t user_made = user_made_by(user), database_made = birth_time(DATABASE_FILE);

    if (fault != 0 && fault != ENOENT)
        return false;
    if (!read_machine_id(machine))
        return false;
    snprintf(description, sizeof description, "Unix user %u:%s:%s", uid, machine, user ? user->pw_name : "");
    *identity = (struct identity){key_of(ORIGIN_UNIX_USER, description), uid, .since = MAX(user_made, database_made)};
    if (user && !accounts_name_fault(user->pw_name))
        text_copy(identity->name, sizeof identity->name, user->pw_name);
    return true;
}

/* A player who is not under their login name needs other evidence: a recycled uid or a restore leaves newer files. */
bool identity_predates(const struct identity *identity, const struct account *account)
{
    if (!account->is_local || account->uid_settled || account->uid != identity->uid)
        return false;
    return (identity->name[0] && strcmp(identity->name, account->name) == 0) || identity->since <= account->created;
}
