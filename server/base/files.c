#include "server/base/files.h"

#include "server/base/log.h"
#include "server/base/memory.h"
#include <errno.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool files_read(const char *path, size_t most, struct blob *content)
{
    FILE *file = fopen(path, "rbe");
    int fault = errno;

    if (file) {
        content->bytes = allocate(most);
        content->size = fread(content->bytes, 1, most, file);
        fault = ferror(file) ? errno : 0;
        fclose(file);
    }
    return fault == 0 ? true : log_failure("cannot read %s: %s", path, strerror(fault));
}

bool files_write(const char *path, const struct blob *content)
{
    FILE *file = fopen(path, "wbe");
    bool written = file && fwrite(content->bytes, 1, content->size, file) == content->size;

    if (file && fclose(file) != 0)
        written = false;
    return written ? true : log_failure("cannot write %s: %s", path, strerror(errno));
}

const char *files_installed(const char *relative, char path[static PATH_MAX])
{
    char program[PATH_MAX] = "";

    if (readlink("/proc/self/exe", program, sizeof program - 1) < 0)
        program[0] = '\0';
    snprintf(path, PATH_MAX, "%s/%s", dirname(program), relative);
    return path;
}

bool files_find_command(const char *name, char path[static PATH_MAX])
{
    const char *folder = getenv("PATH");
    char candidate[PATH_MAX];

    while (folder && *folder) {
        int length = (int)strcspn(folder, ":");

        snprintf(candidate, sizeof candidate, "%.*s/%s", length, folder, name);
        if (access(candidate, X_OK) == 0)
            return realpath(candidate, path) != NULL;
        folder += length + (folder[length] == ':');
    }
    return false;
}
